//! A game's stream of puzzles.

use noughts_app::screens::puzzle::solving;
use noughts_app::screens::puzzle::stream::{Act, Stream, TRIES_TO_RATE};
use noughts_app::{art, say, words};
use noughts_game::address::Address;
use noughts_game::puzzle::Standing;
use noughts_game::rules::Game;
use yew::prelude::*;

use super::board::dimensions;
use super::controls::{Button, artwork, header, text};
use super::dialog::{how_to_play, thinker_failed};
use super::host::{Host, use_screen};
use super::icons;
use super::play::confetti;
use super::puzzles::back_to_puzzles;
use super::solving::{help_buttons, puzzle_board, puzzle_status, score};
use super::task::{dots, task};

#[derive(PartialEq, Properties)]
pub(super) struct Props {
    pub game: Game,
}

#[function_component]
pub(super) fn StreamScreen(&Props { game }: &Props) -> Html {
    let host = use_screen(|world| Stream::new(game, world));
    let stream = host.screen();
    html! {
        <main class={if stream.misses_left.is_some() { "page" } else { "play puzzling" }} style={dimensions(game.shape())}>
            { header(say!("places.puzzles"), back_to_puzzles(), Html::default()) }
            { stream.misses_left.map_or_else(|| puzzle(&stream, &host), |misses| run_out(game, misses, &host)) }
            if stream.solving.thinking.has_failed() {
                { thinker_failed(host.on(Act::Solve(solving::Act::RetryThinking)), back_to_puzzles()) }
            } else if stream.is_showing_help {
                { how_to_play(game, host.on(Act::ShowHelp(false))) }
            }
        </main>
    }
}

fn puzzle(stream: &Stream, host: &Host<Stream>) -> Html {
    let (solving, act) = (&stream.solving, host.act.reform(Act::Solve));
    let standing = solving.standing();
    let title = |aim| words::puzzles::title(stream.game, aim);
    let title =
        stream.puzzle.as_ref().map_or_else(|| words::game_name(stream.game), |puzzle| title(puzzle.aim));
    let note = match (stream.result, &stream.puzzle) {
        // How hard it is would be a hint.
        (Some(_), Some(puzzle)) => say!("stream.difficulty", number = puzzle.difficulty),
        _ if stream.is_repeat => say!("stream.repeat"),
        _ => say!("stream.rule"),
    };
    let (class, icon, label, third) = match standing {
        Standing::Refuted(_) => {
            ("primary", icons::UNDO, say!("common.try-again"), Act::Solve(solving::Act::TryAgain))
        }
        _ => ("", icons::HELP, say!("choices.how"), Act::ShowHelp(true)),
    };
    html! {
        <>
            { task(solving.mark(), title, score(solving).or(Some(note)), rating(stream)) }
            { puzzle_board(solving, stream.game, &act) }
            { puzzle_status(solving, &act) }
            <div class="controls">
                { help_buttons(solving, &act) }
                <Button {class} {icon} {label} on_press={host.on(third)} />
                <Button class={if standing == Standing::Solved { "primary" } else { "" }} icon={icons::FORWARD}
                    label={say!("mistakes.next")} on_press={host.on(Act::Next)} is_unavailable={stream.result.is_none()} />
            </div>
            if standing == Standing::Solved { { confetti() } }
        </>
    }
}

/// With what this puzzle has done to it. Until there is one, a dot for each of the tries that it takes.
fn rating(stream: &Stream) -> Html {
    if stream.tried < TRIES_TO_RATE {
        return html! {
            <span class="rating" role="img" aria-label={say!("stream.unrated", number = TRIES_TO_RATE - stream.tried)}>
                <b>{ text(say!("stream.new")) }</b>{ dots(stream.tried, None, TRIES_TO_RATE) }
            </span>
        };
    }
    let had_one = stream.puzzle.is_some() && stream.tried > TRIES_TO_RATE;
    let change = if had_one { stream.rating - stream.rating_before } else { 0 };
    let (class, unit) = match change {
        0 => ("", say!("stream.rating")),
        1.. => ("up", format!("▲{change}")),
        _ => ("down", format!("▼{}", -change)),
    };
    html! {
        <span class="rating" role="img" aria-label={say!("stream.your-rating", number = stream.rating)} data-rating={stream.rating.to_string()}>
            <b>{ text(stream.rating.to_string()) }</b><small {class}>{ text(unit) }</small>
        </span>
    }
}

fn run_out(game: Game, misses: usize, host: &Host<Stream>) -> Html {
    html! {
        <div class="empty">
            { artwork(art::picture_of(game)) }
            <h2 role="status">{ text(say!("stream.run-out", game = words::game_name(game))) }</h2>
            if misses > 0 {
                <p class="muted">{ text(say!("stream.misses", number = misses)) }</p>
                <Button class="primary" icon={icons::RESTART} label={say!("stream.repeat-misses")} on_press={host.on(Act::RepeatMisses)} />
            } else {
                <p class="muted">{ text(say!("stream.no-misses")) }</p>
            }
            <a class={if misses > 0 { "button quiet" } else { "button primary" }} href={Address::Puzzles.text()}>{ text(say!("puzzle.more")) }</a>
        </div>
    }
}
