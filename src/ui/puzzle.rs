//! The screen of a day's puzzle or a numbered one.

use noughts_app::screens::puzzle::{Act, Overlay, Puzzle, solving};
use noughts_app::{say, words};
use noughts_game::calendar::PuzzleId;
use noughts_game::puzzle::Standing;
use noughts_game::rules::Mark;
use yew::prelude::*;

use super::board::dimensions;
use super::controls::{Button, back_to_menu, header, text};
use super::dialog::{self, Kind, close_button, how_to_play, thinker_failed, unsent_link};
use super::host::{Host, use_screen};
use super::icons;
use super::play::confetti;
use super::puzzle_shelf::shelf;
use super::solving::{help_buttons, puzzle_board, puzzle_status, score};
use super::statistics::week;
use super::task::task;
use crate::platform::{self, history};

#[derive(PartialEq, Properties)]
pub(super) struct Props {
    /// With no id, today's.
    pub id: Option<PuzzleId>,
}

#[function_component]
pub(super) fn PuzzleScreen(&Props { id }: &Props) -> Html {
    let host = use_screen(|world| Puzzle::new(id, world));
    let puzzle = host.screen();
    let (solving, solve) = (&puzzle.solving, host.act.reform(Act::Solve));
    let more = html! {
        <Button class="round" icon={icons::CALENDAR} label={say!("puzzle.more")} on_press={host.on(Act::Open(Overlay::Shelf(puzzle.today)))} />
    };
    let title = match puzzle.id.day() {
        Some(day) if day == puzzle.today => say!("puzzle.today"),
        Some(day) => platform::words::puzzle_day(day),
        None => say!("puzzle.practice"),
    };
    let (next_label, next) = onward(&puzzle);
    let (icon, label, act) = match solving.standing() {
        Standing::Refuted(_) => (icons::UNDO, say!("common.try-again"), Act::Solve(solving::Act::TryAgain)),
        _ if puzzle.daily().is_some_and(|today| today.is_solved) => {
            (icons::SHARE, say!("puzzle.share"), Act::Share)
        }
        _ => (icons::HELP, say!("choices.how"), Act::Open(Overlay::Help)),
    };
    html! {
        <main class="play puzzling" style={dimensions(puzzle.id.game().shape())}>
            { header(title, Callback::from(|()| history::up_or_to_menu()), more) }
            { task(Mark::X, words::puzzle_title(puzzle.id), score(solving).or_else(|| Some(standing(&puzzle))), Html::default()) }
            { puzzle_board(solving, puzzle.id.game(), &solve) }
            { puzzle_status(solving, &solve) }
            <div class="controls">
                { help_buttons(solving, &solve) }
                <Button class={if matches!(act, Act::Solve(_)) { "primary" } else { "" }} {icon} {label} on_press={host.on(act)} />
                <Button icon={icons::FORWARD} label={next_label} on_press={host.on(next)} />
            </div>
            if solving.standing() == Standing::Solved { { confetti() } }
            { dialog(&puzzle, &host).unwrap_or_default() }
        </main>
    }
}

fn onward(puzzle: &Puzzle) -> (String, Act) {
    if puzzle.is_behind() {
        (say!("puzzle.today"), Act::OpenToday)
    } else {
        (say!("puzzle.another"), Act::Another)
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
    if puzzle.solving.thinking.has_failed() {
        return Some(thinker_failed(host.on(Act::Solve(solving::Act::RetryThinking)), back_to_menu()));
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
    let idea = puzzle.solving.idea().map(words::puzzles::idea);
    html! {
        <>
            if is_daily { { week(&puzzle.days, puzzle.today) } }
            <h2>{ text(say!("puzzle.found")) }</h2>
            <p>{ text(if is_daily { standing(puzzle) } else { idea.unwrap_or_else(|| words::puzzle_title(puzzle.id)) }) }</p>
            <div class="actions">
                if is_daily { <Button class="primary wide" icon={icons::SHARE} label={say!("puzzle.share")} on_press={host.on(Act::Share)} /> }
                <Button class={if is_daily { "" } else { "primary" }} icon={icons::FORWARD} label={next_label} on_press={host.on(next)} />
                <Button icon={icons::GRID} label={say!("common.menu")} on_press={back_to_menu()} />
            </div>
            { close_button(host.on(Act::Close)) }
        </>
    }
}
