//! The puzzle screen.

use noughts_app::screens::Remark;
use noughts_app::screens::puzzle::{Act, Overlay, Puzzle, Standing};
use noughts_app::{say, words};
use noughts_game::calendar::PuzzleId;
use noughts_game::record::Record;
use noughts_game::rules::{Mark, Options, Score};
use yew::prelude::*;

use super::board::{Decor, board, dimensions};
use super::controls::{Button, back_to_menu, header, text};
use super::dialog::{self, Kind, close_button, how_to_play, thinker_failed, unsent_link};
use super::host::{Host, use_screen};
use super::play::{confetti, status};
use super::puzzle_shelf::shelf;
use super::statistics::week;
use super::{coach, icons};
use crate::platform;

#[derive(PartialEq, Properties)]
pub(super) struct Props {
    /// With no id, today's.
    pub id: Option<PuzzleId>,
}

#[function_component]
pub(super) fn PuzzleScreen(&Props { id }: &Props) -> Html {
    let host = use_screen(|world| Puzzle::new(id, world));
    let puzzle = host.screen();
    let blank = Record::new(puzzle.id.game(), Options::default());
    let demonstration = puzzle.hints.demonstration();
    let record = demonstration.or(puzzle.attempt.as_ref().map(|attempt| &attempt.record)).unwrap_or(&blank);
    let is_inviting =
        demonstration.is_none() && puzzle.attempt.as_ref().is_some_and(|attempt| attempt.awaits_move());
    let is_unavailable =
        matches!(puzzle.standing(), Standing::Loading | Standing::Defending | Standing::Solved);
    let decor = Decor { refusal: puzzle.refusal, ..coach::decor(&puzzle.hints, record.position()) };
    let next_step = coach::next_step(&puzzle.hints, host.on(Act::Hint), host.on(Act::StopShowing));
    let more = html! {
        <Button class="round" icon={icons::CALENDAR} label={say!("puzzle.more")} on_press={host.on(Act::Open(Overlay::Shelf(puzzle.today)))} />
    };
    let title = match puzzle.id.day() {
        Some(day) if day == puzzle.today => say!("puzzle.today"),
        Some(day) => platform::words::puzzle_day(day),
        None => say!("puzzle.practice"),
    };
    let (next_label, next) = onward(&puzzle);
    let (icon, label, act) = match puzzle.standing() {
        Standing::Refuted(_) => (icons::UNDO, say!("common.try-again"), Act::TryAgain),
        _ if puzzle.daily().is_some_and(|today| today.is_solved) => {
            (icons::SHARE, say!("puzzle.share"), Act::Share)
        }
        _ => (icons::HELP, say!("choices.how"), Act::Open(Overlay::Help)),
    };
    html! {
        <main class="play puzzling" style={dimensions(record.position().shape())}>
            { header(title, back_to_menu(), more) }
            { task_card(Mark::X, words::puzzle_title(puzzle.id), score(record).unwrap_or_else(|| standing(&puzzle))) }
            { board(record, record.len(), decor, is_inviting, Some(host.act.reform(Act::Press))) }
            if let Some(remark) = puzzle.remark() {
                { status(&remark, next_step.unwrap_or_default()) }
            } else {
                { status(&Remark::Puzzle(puzzle.standing()), Html::default()) }
            }
            <div class="controls">
                <Button icon={icons::HINT} label={say!("play.hint")} on_press={host.on(Act::Hint)} {is_unavailable} />
                <Button icon={icons::EYE} label={say!("puzzle.solution")} on_press={host.on(Act::ShowSolution)} {is_unavailable} />
                <Button class={if matches!(act, Act::TryAgain) { "primary" } else { "" }} {icon} {label} on_press={host.on(act)} />
                <Button icon={icons::FORWARD} label={next_label} on_press={host.on(next)} />
            </div>
            if puzzle.standing() == Standing::Solved { { confetti() } }
            { dialog(&puzzle, &host).unwrap_or_default() }
        </main>
    }
}

fn onward(puzzle: &Puzzle) -> (String, Act) {
    if puzzle.is_behind() {
        (say!("puzzle.open-today"), Act::OpenToday)
    } else {
        (say!("puzzle.another"), Act::Another)
    }
}

/// Where points decide, the puzzle turns on them.
fn score(record: &Record) -> Option<String> {
    let Score { points: [x, o], moves_left } = record.position().view().score?;
    Some(say!("puzzle.score", x = x, o = o, left = moves_left))
}

fn standing(puzzle: &Puzzle) -> String {
    match puzzle.daily() {
        None => say!("puzzle.for-practice"),
        Some(today) if today.is_solved => say!("puzzle.solved-streak", count = today.streak),
        Some(today) => say!("puzzle.streak", count = today.streak),
    }
}

fn dialog(puzzle: &Puzzle, host: &Host<Puzzle>) -> Option<Html> {
    let close = host.on(Act::Close);
    if puzzle.thinking.has_failed() {
        return Some(thinker_failed(host.on(Act::RetryThinking), back_to_menu()));
    }
    Some(match puzzle.overlay.as_ref()? {
        Overlay::Help => how_to_play(puzzle.id.game(), close),
        Overlay::Shelf(day) => shelf(puzzle, *day, host),
        Overlay::Link(unsent) => unsent_link(unsent, close),
        Overlay::Solved => {
            dialog::dialog(Kind::Result, say!("puzzle.solved-name"), close, solved(puzzle, host))
        }
    })
}

fn solved(puzzle: &Puzzle, host: &Host<Puzzle>) -> Html {
    let (is_daily, (next_label, next)) = (puzzle.daily().is_some(), onward(puzzle));
    html! {
        <>
            if is_daily { { week(&puzzle.days, puzzle.today) } }
            <h2>{ text(say!("puzzle.found")) }</h2>
            <p>{ text(if is_daily { standing(puzzle) } else { words::puzzle_title(puzzle.id) }) }</p>
            <div class="actions">
                if is_daily { <Button class="primary wide" label={say!("puzzle.share")} on_press={host.on(Act::Share)} /> }
                <Button class={if is_daily { "half" } else { "primary half" }} label={next_label} on_press={host.on(next)} />
                <Button class="half" label={say!("common.menu")} on_press={back_to_menu()} />
            </div>
            { close_button(host.on(Act::Close)) }
        </>
    }
}

/// In place of the players' cards: the side to play, and what is asked.
pub(super) fn task_card(mark: Mark, title: String, note: String) -> Html {
    html! {
        <div class="players">
            <div class={["player far current ", mark.id()].concat()}>
                <span class="side">{ icons::mark("mark", mark) }</span>
                <span class="who"><b>{ text(title) }</b><small>{ text(note) }</small></span>
            </div>
        </div>
    }
}
