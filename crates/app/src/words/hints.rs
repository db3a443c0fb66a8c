//! Hints, in words.

use noughts_game::messages::{Advice, Assessment, Forecast, Gift, Idea, Reason};
use noughts_game::rules::{Move, Position};

use super::board::place;
use super::nudges::nudge;
use super::points::{later_points, points_after};
use super::{capitalised, paragraph, rival};
use crate::say;
use crate::screens::hints::Hint;

pub(super) fn hint(hint: &Hint) -> String {
    let other = match hint.against {
        Some(level) => rival(level, hint.position.game()),
        None => hint.position.to_move().other().to_string(),
    };
    if hint.is_nudge {
        return in_sentences(&nudge(&hint.position, &hint.advice, &other));
    }
    let reason = reason_and_cost(&hint.position, &hint.advice, &other);
    in_sentences(&paragraph(&[Some(reason), outlook(hint, &other)]))
}

/// What the symbols on the squares mean. It promises numbers only where there are some.
pub(super) fn values_key(values: &[(Move, Assessment)]) -> String {
    let counts = || {
        values.iter().filter_map(|value| match value.1 {
            Assessment::Proved(Forecast::Win(moves) | Forecast::Loss(moves)) => Some(moves),
            _ => None,
        })
    };
    match (counts().any(|moves| moves.is_some()), counts().any(|moves| moves.is_none())) {
        (_, false) => say!("value.key"),
        (true, true) => say!("value.key-some"),
        (false, true) => say!("value.key-far"),
    }
}

/// Any of a hint's sentences may begin with a slot.
pub(super) fn in_sentences(text: &str) -> String {
    text.split_inclusive(' ').fold(String::new(), |said, word| {
        let is_first = said.is_empty() || said.trim_end().ends_with(['.', '?', '!']);
        said + &if is_first { capitalised(word.into()) } else { word.into() }
    })
}

/// What a move gains, and then what it gives away, or else that the gain is not the whole story.
pub(super) fn reason_and_cost(position: &Position, advice: &Advice, other: &str) -> String {
    let is_moot = matches!(
        advice.reason,
        Reason::NoSafeMove | Reason::LeavesNoDefence | Reason::NoBoardsInLine | Reason::GivesLoneBoard
    );
    let cost = match position.after(advice.chosen).filter(|_| !is_moot).map(|after| Gift::to_mover(&after)) {
        Some(Gift { is_free_move: true, .. }) => Some(say!("hint.costs-free-move", other = other)),
        Some(Gift { board: Some(board), .. }) => Some(say!("hint.costs-board", other = other, board = board)),
        _ => None,
    };
    let scores_too = advice.reason != Reason::Scores
        && points_after(position, advice.chosen) > position.points(position.to_move());
    let caveat = later_points(position, advice.chosen)
        .or_else(|| advice.needs_looking_ahead().then(|| say!("hint.shared")));
    paragraph(&[
        Some(reason(position, advice, other)),
        scores_too.then(|| say!("hint.scores-too")),
        cost.or(caveat),
    ])
}

/// A deed is told with no "you", since it may be anyone's.
pub(super) fn reason(position: &Position, advice: &Advice, other: &str) -> String {
    let is_open_three = advice.idea(position) == Some(Idea::OpenThree);
    // A lone threat can be unanswerable only where marks fall or leave. It marks its line, and at most one square more.
    let has_two_lines = !(position.shape().marks_fall || position.can_repeat())
        || position.shape().lines.first().is_some_and(|line| advice.cells.len() > line.len() + 1);
    let (number, named) = (advice.number, place(position, Move(advice.number)));
    let place = place(position, advice.chosen);
    match advice.reason {
        Reason::WinsNow => say!("hint.wins-now", place = place),
        Reason::TwoThreats if is_open_three => say!("hint.open-three", place = place, other = other),
        Reason::TwoThreats => say!("hint.two-threats", place = place, other = other),
        Reason::Vanishing => say!("hint.vanishing", place = place, other = other),
        Reason::ForcingRun => say!("hint.forcing-run", place = place, other = other, count = number),
        Reason::Corners => say!("hint.corners", place = place, other = other),
        Reason::Blocks => say!("hint.blocks", place = place, other = other),
        Reason::TooManyThreats => say!("hint.too-many-threats", place = place, other = other),
        Reason::NoSafeMove => say!("hint.no-safe-move", place = place, other = other),
        Reason::StopsFork if is_open_three => say!("hint.stops-open-three", place = place, other = other),
        Reason::StopsFork if has_two_lines => say!("hint.stops-two-threats", place = place, other = other),
        Reason::StopsFork => say!("hint.stops-fork", place = place, other = other),
        Reason::StopsRun => say!("hint.stops-run", place = place, other = other),
        Reason::FacesRun => say!("hint.faces-run", place = place, other = other, named = named),
        Reason::Forces if number == advice.chosen.0 => {
            say!("hint.forces-on-top", place = place, other = other)
        }
        Reason::Forces => say!("hint.forces", place = place, other = other, named = named),
        Reason::Diverts => say!("hint.diverts", place = place, other = other, named = named),
        Reason::Prepares => say!("hint.prepares", place = place, other = other),
        Reason::Sidesteps => say!("hint.sidesteps", place = place, other = other, named = named),
        Reason::Stacked => say!("hint.stacked", place = place, named = named),
        Reason::GivesWay => say!("hint.gives-way", place = place, other = other, named = named),
        Reason::LaysThreat => say!("hint.lays-threat", place = place, other = other, named = named),
        Reason::NotUnder => say!("hint.not-under", place = place, other = other, named = named),
        Reason::SavesThreat => say!("hint.saves-threat", place = place, other = other, named = named),
        Reason::FalseAlarm => say!("hint.false-alarm", place = place, other = other),
        Reason::Scores => say!("hint.scores", place = place, count = number),
        Reason::Denies => say!("hint.denies", place = place, other = other, count = number),
        Reason::Opens => say!("hint.opens", place = place, count = number),
        Reason::Closes => say!("hint.closes", place = place, other = other, squares = number),
        Reason::Mirrors => say!("hint.mirrors", place = place),
        Reason::AvoidsLine => say!("hint.avoids-line", place = place, named = named),
        Reason::LeavesTrap => say!("hint.leaves-trap", place = place, other = other, named = named),
        Reason::KeepsApart => say!("hint.keeps-apart", place = place),
        Reason::FewestLines if number == 0 => say!("hint.on-no-line", place = place),
        Reason::FewestLines => say!("hint.fewest-lines", place = place),
        Reason::Cornered => say!("hint.cornered", place = place),
        Reason::NoLinesLeft => say!("hint.no-lines-left", place = place),
        Reason::LastSquare => say!("hint.last-square", place = place),
        Reason::Centre => say!("hint.centre", place = place),
        Reason::Builds => say!("hint.builds", place = place, count = number),
        Reason::Spoils => say!("hint.spoils", place = place, other = other, count = number),
        Reason::MostLines => say!("hint.most-lines", place = place, count = number),
        Reason::DoublesUp => say!("hint.doubles-up", place = place, other = other),
        Reason::KeepsSafeSquares => say!("hint.keeps-safe-squares", place = place, count = number),
        Reason::Waits => say!("hint.waits", place = place, other = other),
        Reason::FirstToGo => say!("hint.first-to-go", place = place),
        Reason::StaysOff => say!("hint.stays-off", place = place, other = other),
        Reason::ForksLater => say!("hint.forks-later", place = place),
        Reason::WinsLater => wins_later(position, &place, other),
        Reason::LosesLater => say!("hint.loses-later", place = place, other = other),
        Reason::Holds => say!("hint.holds", place = place, named = named),
        Reason::Verdict => say!("hint.plain", place = place),
        Reason::CompletesLine => say!("hint.completes-line", place = place),
        Reason::LeavesNoDefence => say!("hint.leaves-no-defence", place = place, other = other),
        Reason::LinesUpBoards => say!("hint.lines-up-boards", place = place, board = number),
        Reason::TakesBoard => say!("hint.takes-board", place = place),
        Reason::GuardsGame => say!("hint.guards-game", place = place, other = other, board = number),
        Reason::SavesBoard => say!("hint.saves-board", place = place, other = other),
        Reason::ThreatensBoard => say!("hint.threatens-board", place = place),
        Reason::ThreatensGame => say!("hint.threatens-game", place = place),
        Reason::KeepsFromBoard => say!("hint.keeps-from-board", place = place, other = other, board = number),
        Reason::DeniesFreeMove => say!("hint.denies-free-move", place = place, other = other),
        Reason::GivesLoneBoard => say!("hint.gives-lone-board", place = place, other = other, board = number),
        // The move to be bettered took the board too, but a gain must still come before its cost.
        Reason::Sends if position.group_taken_by(advice.chosen).is_some() => {
            say!("hint.takes-board", place = place)
        }
        Reason::Sends => say!("hint.sends", place = place, other = other, board = number),
        Reason::NoBoardsInLine => say!("hint.no-boards-in-line", place = place),
        Reason::SendsToQuietBoard => {
            say!("hint.sends-to-quiet-board", place = place, other = other, board = number)
        }
    }
}

/// Each kind of game has its own way of leaving the loser no safe move.
fn wins_later(position: &Position, place: &str, other: &str) -> String {
    if !position.lines_win() {
        say!("hint.traps-later", place = place, other = other)
    } else if position.can_repeat() {
        say!("hint.outlasts", place = place, other = other)
    } else if position.shape().marks_fall {
        say!("hint.under-later", place = place, other = other)
    } else {
        say!("hint.wins-later", place = place)
    }
}

/// Who wins, as a sentence apart, so that what goes with a move is not taken for its cause.
fn outlook(Hint { position, advice, warns_of_estimates, .. }: &Hint, other: &str) -> Option<String> {
    let tells_outcome = matches!(
        advice.reason,
        Reason::WinsNow
            | Reason::Vanishing
            | Reason::Corners
            | Reason::TooManyThreats
            | Reason::NoSafeMove
            | Reason::FacesRun
            | Reason::LosesLater
            | Reason::Cornered
            | Reason::CompletesLine
            | Reason::LeavesNoDefence
    );
    Some(match advice.outlook {
        Assessment::Estimated(_) if *warns_of_estimates => say!("hint.then-estimate"),
        _ if tells_outcome => return None,
        // Where a line loses, the count is of the loser's moves.
        Assessment::Proved(Forecast::Win(Some(moves))) if position.lines_win() => {
            say!("hint.then-wins-in", moves = moves)
        }
        Assessment::Proved(Forecast::Win(_)) => say!("hint.then-wins"),
        Assessment::Proved(Forecast::Lead(lead @ 1..)) => say!("hint.then-wins-by", lead = lead),
        Assessment::Proved(Forecast::Loss(_) | Forecast::Lead(..=-1)) => {
            say!("hint.then-loses", other = other)
        }
        _ => return None,
    })
}
