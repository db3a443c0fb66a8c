//! A game put into a player's words, for the status line, the dialogs and screen readers.

use super::{Effect, Session};
use crate::protocol::Forecast;
use crate::record::Record;
use crate::record::setup::Setup;
use crate::rules::{Action, Cell, Illegal, Mark, Move, Outcome, Position};
use crate::words::{count_of, sentence_case};

/// "cell 5", or "column 4, row 1" with rows counted from the bottom.
pub(crate) fn place_name(position: &Position, cell: Cell) -> String {
    let shape = position.shape();
    let (row, column) = shape.place(cell);
    if shape.falls {
        format!("column {}, row {}", column + 1, shape.rows - row)
    } else {
        format!("cell {}", cell.0)
    }
}

/// A move's place and what it holds: the name of its button.
pub(crate) fn move_label(position: &Position, chosen: Move) -> String {
    let shape = position.shape();
    if !shape.falls {
        let cell = Cell(chosen.0);
        let (row, column) = shape.place(cell);
        let content = position.mark_at(cell).map_or("empty", Mark::name);
        let leaving = position.mark_at(cell).and_then(|mark| position.next_to_go(mark)) == Some(cell);
        let note = if leaving { ", goes next" } else { "" };
        return format!("Cell {}, row {}, column {}: {content}{note}", cell.0, row + 1, column + 1);
    }
    let upwards = (0..shape.rows).rev().map(|row| Cell(row * shape.columns + chosen.0));
    let pile: Vec<&str> = upwards.filter_map(|cell| position.mark_at(cell)).map(Mark::name).collect();
    match pile.len() {
        0 => format!("Column {}: empty", chosen.0),
        height => {
            let room = if height == usize::from(shape.rows) { ", full" } else { "" };
            format!("Column {}: {} from the bottom{room}", chosen.0, pile.join(", "))
        }
    }
}

/// What an action does in a position.
pub(crate) fn action_report(before: &Position, action: Action) -> String {
    let mover = before.to_move();
    let vanishes = |cell: Cell| format!("{mover}’s mark in cell {} vanishes.", cell.0);
    match action {
        Action::Place(chosen) => {
            let place = before.target(chosen).map(|cell| place_name(before, cell)).unwrap_or_default();
            let mut text = format!("{mover} plays {place}.");
            if let Some(cell) = before.next_to_go(mover) {
                text.extend([" ", &vanishes(cell)]);
            }
            let scored = |after: &Position| after.lines(mover).len() > before.lines(mover).len();
            if let Some(after) = before.play(action).ok().filter(|after| keeps_score(after) && scored(after))
            {
                text.extend([" ", &score(&after), "."]);
            }
            text
        }
        Action::TimeOut => {
            let lost = before.oldest(mover).map_or(0, |cell| cell.0);
            format!(
                "{mover} loses the oldest mark, in cell {lost}, and the turn passes to {}.",
                mover.other()
            )
        }
        Action::AgreeDraw => "A draw is agreed.".into(),
    }
}

pub(crate) fn last_action_report(record: &Record) -> Option<String> {
    let last = record.len().checked_sub(1)?;
    Some(action_report(&record.positions()[last], record.actions()[last]))
}

fn keeps_score(position: &Position) -> bool {
    position.game().rules().keeps_score()
}

fn score(position: &Position) -> String {
    format!(
        "X has {}, O has {}",
        count_of(position.lines(Mark::X).len(), "three"),
        position.lines(Mark::O).len()
    )
}

pub(crate) fn refusal(why: Illegal) -> String {
    sentence_case(&why.to_string())
}

pub(crate) fn player_name(mark: Mark, setup: Setup) -> &'static str {
    match setup.opponent.level() {
        None => ["Player X", "Player O"][mark as usize],
        Some(_) if mark == setup.you => "You",
        Some(_) => setup.opponent.name(),
    }
}

/// The heading of the result dialog.
pub(crate) fn result_title(outcome: Outcome, setup: Setup) -> String {
    match (outcome, setup.opponent.level()) {
        (Outcome::Draw, _) => "It’s a draw".into(),
        (Outcome::Won(mark), None) => format!("{mark} wins. Congratulations!"),
        (Outcome::Won(mark), Some(_)) if mark == setup.you => "You win. Congratulations!".into(),
        (Outcome::Won(_), Some(_)) => "The computer wins".into(),
    }
}

/// How a finished game was decided.
pub(crate) fn result_detail(position: &Position, setup: Setup) -> String {
    let winning_line = Mark::BOTH.into_iter().find_map(|mark| position.lines(mark).pop());
    let mut text = match winning_line {
        _ if keeps_score(position) => score(position),
        Some(line) => {
            let places: Vec<_> = line.iter().map(|cell| position.shape().place(cell)).collect();
            let direction = match (places[0].0 == places[1].0, places[0].1 == places[1].1) {
                (true, _) => "across",
                (_, true) => "in a column",
                _ => "on the diagonal",
            };
            let length = ["Three", "Four"].get(line.len().wrapping_sub(3)).unwrap_or(&"A line");
            format!("{length} {direction}")
        }
        None if position.vacant().is_empty() => "The board is full".into(),
        None => "Agreed after the position kept repeating".into(),
    };
    // After a loss or a draw, it would read as if the computer had been the one playing against a level.
    let is_your_line = !keeps_score(position) && position.outcome() == Some(Outcome::Won(setup.you));
    if is_your_line && setup.opponent.level().is_some() {
        text.extend([", against ", setup.opponent.name()]);
    }
    text
}

/// What should happen next, for the status line.
pub(crate) fn prompt(session: &Session) -> String {
    let (position, setup) = (session.position(), session.setup());
    let mover = position.to_move();
    if let Some(outcome) = position.outcome() {
        return result_title(outcome, setup);
    }
    if session.computer_to_move().is_some() {
        return format!("{} is thinking…", setup.opponent.name());
    }
    let task = match position.game().rules().mark_limit() {
        Some(_) if position.next_to_go(mover).is_some() => "pick a square. Your faint mark will go",
        Some(_) if position.marks(mover).len() == 2 => "place your third mark",
        _ if position.shape().falls => "pick a column",
        _ => "pick a square",
    };
    if setup.opponent.level().is_some() { sentence_case(task) } else { format!("{mover}, {task}") }
}

/// What a screen reader should say about an effect.
pub(crate) fn announcement(effect: Effect, session: &Session) -> Option<String> {
    Some(match effect {
        // The "Time's up" dialog reads itself out.
        Effect::Played(_, Action::TimeOut) if session.times_up => return None,
        Effect::Played(before, action) => action_report(&before, action),
        Effect::Refused(why) => refusal(why) + ".",
        Effect::TookBack => format!("Taken back. {} to move.", session.position().to_move()),
        Effect::Restarted => "New game. X to move.".into(),
        Effect::ClockStarted(seconds) => format!("Clock started: {}.", count_of(seconds as usize, "second")),
        Effect::Tick(seconds, true) => format!("{} left.", count_of(seconds as usize, "second")),
        Effect::Ended(outcome) => result_title(outcome, session.setup()),
        Effect::Tick(_, false) | Effect::Count(_) => return None,
    })
}

/// A forecast as a verb phrase: "wins in 3".
pub(crate) fn forecast_phrase(forecast: Forecast) -> String {
    match forecast {
        Forecast::Win(Some(moves)) => format!("wins in {moves}"),
        Forecast::Loss(Some(moves)) => format!("loses in {moves}"),
        Forecast::Win(None) => "wins".into(),
        Forecast::Loss(None) => "loses".into(),
        Forecast::Draw | Forecast::Lead(0) => "draws".into(),
        Forecast::Lead(lead @ 1..) => format!("wins by {lead}"),
        Forecast::Lead(lead) => format!("loses by {}", -lead),
    }
}

/// A forecast short enough for a cell: "▲3".
pub(crate) fn forecast_symbol(forecast: Forecast) -> String {
    match forecast {
        Forecast::Win(Some(moves)) => format!("▲{moves}"),
        Forecast::Loss(Some(moves)) => format!("▼{moves}"),
        Forecast::Win(None) => "▲".into(),
        Forecast::Loss(None) => "▼".into(),
        Forecast::Draw => "=".into(),
        Forecast::Lead(0) => "0".into(),
        Forecast::Lead(lead @ 1..) => format!("+{lead}"),
        Forecast::Lead(lead) => format!("−{}", -lead),
    }
}
