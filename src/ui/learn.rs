//! Learn: every game's path of lessons, or one of them.

use noughts_app::art::{self, Place};
use noughts_app::screens::learn::{Learn, Path};
use noughts_app::{say, words};
use noughts_game::address::{Address, BadAddress};
use noughts_game::lessons::LessonId;
use noughts_game::rules::Game;
use yew::prelude::*;

use super::controls::{artwork, labelled, text};
use super::host::use_screen;
use super::icons::{self, icon};
use super::places::top;
use crate::platform::page;

#[derive(PartialEq, Properties)]
pub(super) struct Props {
    pub game: Option<Game>,
    pub problem: Option<BadAddress>,
}

#[function_component]
pub(super) fn LearnScreen(&Props { game, ref problem }: &Props) -> Html {
    let host = use_screen(|_| Learn::default());
    use_effect_with((), |()| page::reveal_current(".learn .strip"));
    let learn = host.screen();
    let chip = |to: Option<Game>, name: String, is_done: bool| {
        html! {
            <a class="button" href={Address::Learn(to).text()} aria-current={(to == game).then_some("page")}>
                { text(name) }
                if is_done { { tick() } }
            </a>
        }
    };
    let chips = learn
        .paths
        .iter()
        .map(|path| chip(Some(path.game), words::game_name(path.game), path.next().is_none()));
    let shown = learn.paths.iter().filter(|path| game.is_none_or(|game| game == path.game));
    let (under_way, others): (Vec<&Path>, Vec<&Path>) = shown.partition(|path| path.is_under_way());
    html! {
        <main class="page place learn">
            { top(say!("places.learn"), Place::Learn, &learn.friends) }
            if let Some(why) = problem { <p class="problem" role="alert">{ text(words::bad_address(why)) }</p> }
            <nav class="strip" aria-label={say!("learn.paths")}>{ chip(None, say!("learn.all"), false) }{ for chips }</nav>
            <div class="paths">{ for under_way.into_iter().chain(others).map(path) }</div>
        </main>
    }
}

fn tick() -> Html {
    html! { <span role="img" aria-label={say!("learn.done")}>{ icon(icons::TICK) }</span> }
}

fn path(path: &Path) -> Html {
    let (done, all, next) = (path.done(), path.lessons.len(), path.next());
    let lessons = path.lessons.iter().map(|&(lesson, is_done)| stop(lesson, is_done, next == Some(lesson)));
    let is_challenge_next = next.is_none() && !path.challenge.is_met;
    html! {
        <section class="path">
            <header>
                { artwork(art::picture_of(path.game)) }
                <h2>{ text(words::game_name(path.game)) }</h2>
                <small>{ text(say!("learn.progress", done = done, all = all)) }</small>
                <span class="track"><i class="fill" style={format!("--left:{done};--all:{all}")} /></span>
            </header>
            <ol>
                { for lessons }
                <li>
                    <a class="challenge" href={path.challenge.address()} aria-current={is_challenge_next.then_some("step")}>
                        <i>if path.challenge.is_met { { tick() } } else { <span aria-hidden="true">{ "★" }</span> }</i>
                        <b>{ text(words::challenge(path.challenge)) }</b>
                        if is_challenge_next { { start() } }
                    </a>
                </li>
            </ol>
        </section>
    }
}

fn stop(lesson: LessonId, is_done: bool, is_next: bool) -> Html {
    html! {
        <li>
            <a href={Address::Lesson(lesson).text()} data-lesson={format!("{}/{}", lesson.game.id(), lesson.number)}
                data-done={is_done.then_some("")} aria-current={is_next.then_some("step")}>
                <i>if is_done { { tick() } } else { { lesson.number } }</i>
                <b>{ text(words::lesson_title(lesson)) }</b>
                if is_next { { start() } }
            </a>
        </li>
    }
}

fn start() -> Html {
    html! { <span class="button primary">{ labelled(icons::PLAY, say!("learn.start")) }</span> }
}
