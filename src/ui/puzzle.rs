//! The puzzle screen.

use noughts_app::screens::puzzle::{Act, Overlay, Puzzle, Standing};
use noughts_app::screens::{Narration, Remark};
use noughts_app::{say, words};
use noughts_game::calendar;
use noughts_game::record::Record;
use noughts_game::rules::{Mark, Options};
use yew::prelude::*;

use super::board::{Decor, board, dimensions};
use super::controls::{Button, back_to_menu, header, text};
use super::deferred::deferred_code;
use super::dialog::{self, Kind, close_button, how_to_play, thinker_failed, unsent_link};
use super::host::{Host, use_screen};
use super::icons;
use super::play::{confetti, narration, status};
use super::statistics::week;

#[derive(PartialEq, Properties)]
pub(super) struct Props {
    /// The number of a practice puzzle, or none for today's.
    pub practice: Option<u32>,
}

#[function_component]
pub(super) fn PuzzleScreen(props: &Props) -> Html {
    deferred_code();
    let host = use_screen(|world| Puzzle::new(props.practice, world));
    let puzzle = host.screen();
    let blank = Record::new(calendar::theme(puzzle.number).0, Options::default());
    let record = puzzle.attempt.as_ref().map_or(&blank, |attempt| &attempt.record);
    let is_inviting = puzzle.attempt.as_ref().is_some_and(|attempt| attempt.awaits_move());
    let decor = Decor { refusal: puzzle.refusal, ..Decor::default() };
    let title = if puzzle.daily().is_some() { say!("puzzle.today") } else { say!("puzzle.practice") };
    let (icon, label, act) = match puzzle.standing() {
        Standing::Refuted(_) => (icons::UNDO, say!("common.try-again"), Act::TryAgain),
        _ if puzzle.daily().is_some_and(|today| today.is_solved) => {
            (icons::SHARE, say!("puzzle.share"), Act::Share)
        }
        _ => (icons::HELP, say!("choices.how"), Act::ShowHelp),
    };
    html! {
        <main class="play puzzling" style={dimensions(record.position().shape())}>
            { header(title, back_to_menu(), Html::default()) }
            <div class="players">
                <div class="player far x current">
                    <span class="side">{ icons::mark("mark", Mark::X) }</span>
                    <span class="who"><b>{ text(words::puzzle_title(puzzle.number)) }</b><small>{ text(standing(&puzzle)) }</small></span>
                </div>
                if puzzle.daily().is_some() { <div class="near">{ week(&puzzle.progress, puzzle.number) }</div> }
            </div>
            { board(record, record.len(), decor, is_inviting, Some(host.act.reform(Act::Press))) }
            if let Some(refusal) = puzzle.refusal {
                { status(&Remark::Refused(refusal.why), Html::default()) }
            } else {
                { narration(Narration::Puzzle(puzzle.standing())) }
            }
            <div class="controls">
                <Button class={if matches!(act, Act::TryAgain) { "primary" } else { "" }} {icon} {label} on_press={host.on(act)} />
                <Button icon={icons::FORWARD} label={say!("puzzle.another")} on_press={host.on(Act::Another)} />
            </div>
            if puzzle.standing() == Standing::Solved { { confetti() } }
            { dialog(&puzzle, &host).unwrap_or_default() }
        </main>
    }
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
        Overlay::Help => how_to_play(calendar::theme(puzzle.number).0, close),
        Overlay::Link(unsent) => unsent_link(unsent, close),
        Overlay::Solved => {
            dialog::dialog(Kind::Result, say!("puzzle.solved-name"), close, solved(puzzle, host))
        }
    })
}

fn solved(puzzle: &Puzzle, host: &Host<Puzzle>) -> Html {
    let is_daily = puzzle.daily().is_some();
    html! {
        <>
            if is_daily { { week(&puzzle.progress, puzzle.number) } }
            <h2>{ text(say!("puzzle.found")) }</h2>
            <p>{ text(if is_daily { standing(puzzle) } else { words::puzzle_title(puzzle.number) }) }</p>
            <div class="actions">
                if is_daily { <Button class="primary wide" label={say!("puzzle.share")} on_press={host.on(Act::Share)} /> }
                <Button class={if is_daily { "half" } else { "primary half" }} label={say!("puzzle.another")} on_press={host.on(Act::Another)} />
                <Button class="half" label={say!("common.menu")} on_press={back_to_menu()} />
            </div>
            { close_button(host.on(Act::Close)) }
        </>
    }
}
