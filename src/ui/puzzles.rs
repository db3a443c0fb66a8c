//! The puzzles' home.

use noughts_app::art::{self, Place};
use noughts_app::screens::puzzle::home::{Home, MOST_COUNTED, Progress};
use noughts_app::{say, words};
use noughts_game::address::{Address, BadAddress};
use noughts_game::calendar::PuzzleId;
use yew::prelude::*;

use super::controls::{artwork, class_list, text};
use super::host::use_screen;
use super::icons::{self, icon};
use super::places::top;
use super::statistics::week;
use crate::platform::history;

pub(super) fn back_to_puzzles() -> Callback<()> {
    Callback::from(|()| history::up(&Address::Puzzles.text()))
}

#[derive(PartialEq, Properties)]
pub(super) struct Props {
    pub problem: Option<BadAddress>,
}

#[function_component]
pub(super) fn PuzzlesScreen(Props { problem }: &Props) -> Html {
    let host = use_screen(Home::new);
    let home = host.screen();
    html! {
        <main class="page place puzzles">
            { top(say!("places.puzzles"), Place::Puzzles, &home.friends) }
            if let Some(why) = problem { <p class="problem" role="alert">{ text(words::bad_address(why)) }</p> }
            <div class="stack">{ today(&home) }{ mistakes(&home) }</div>
            <section>
                <h2>{ text(say!("stream.list")) }</h2>
                <ul class="streams">{ for home.streams.iter().map(stream) }</ul>
            </section>
        </main>
    }
}

fn today(home: &Home) -> Html {
    let id = PuzzleId::Daily(home.today);
    let picture = art::miniature(&home.picture.unwrap_or_else(|| art::sample(id.game(), &[])));
    let streak = match home.days.streak {
        days if home.days.has(home.today) => Some(say!("puzzle.solved-streak", count = days)),
        0 => None,
        days => Some(say!("puzzle.streak", count = days)),
    };
    html! {
        <a class="todays" href={Address::Puzzle(None).text()}>
            <span class="about">
                <small>{ text(say!("puzzle.today")) }</small>{ " " }
                <b>{ text(say!("puzzle.win-in", moves = id.moves())) }</b>{ " " }
                <small>{ text(words::game_name(id.game())) }</small>{ " " }
                <small>{ streak.map(text) }</small>
            </span>
            { artwork(picture) }
            { week(&home.days, home.today) }
        </a>
    }
}

fn mistakes(home: &Home) -> Html {
    let (count, is_counted) = (home.mistakes(), home.sifter.is_finished());
    let note = match home.sifter.next_return(home.today) {
        _ if count > 0 => say!("mistakes.ready"),
        _ if !is_counted && !home.thinking.has_failed() => say!("mistakes.looking"),
        Some(days) if is_counted => say!("mistakes.next-return", count = days),
        _ => say!("mistakes.will-wait"),
    };
    let shown =
        if count >= MOST_COUNTED && !is_counted { format!("{MOST_COUNTED}+") } else { count.to_string() };
    html! {
        <a class="row" href={Address::Mistakes(None).text()} data-mistakes={(is_counted || count > 0).then(|| count.to_string())}>
            <b class={class_list(&[("due-count", true), ("some", count > 0)])} dir="ltr">{ text(shown) }</b>{ " " }
            <span class="about"><b>{ text(say!("mistakes.name")) }</b>{ " " }<small>{ text(note) }</small></span>
            { icon(icons::FORWARD) }
        </a>
    }
}

fn stream(progress: &Progress) -> Html {
    let note = match (progress.rating, progress.gain_this_week) {
        _ if !progress.is_begun => say!("stream.start"),
        (Some(_), Some(gain @ 1..)) => say!("stream.up", number = gain),
        _ => say!("stream.solved", number = progress.solved),
    };
    let label = progress.rating.map(|rating| say!("stream.your-rating", number = rating));
    html! {
        <li>
            <a class="row" href={Address::Stream(progress.game).text()}>
                { artwork(art::picture_of(progress.game)) }
                <span class="about"><b>{ text(words::game_name(progress.game)) }</b>{ " " }<small>{ text(note) }</small></span>{ " " }
                <strong class={if progress.rating.is_some() { "" } else { "new" }} role={label.is_some().then_some("img")} aria-label={label}>
                    { text(progress.rating.map_or_else(|| say!("stream.new"), |rating| rating.to_string())) }
                </strong>
            </a>
        </li>
    }
}
