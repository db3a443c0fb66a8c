//! Your mistakes.

use noughts_app::screens::mistakes::{Act, Mistakes};
use noughts_app::screens::quiz;
use noughts_app::screens::review::{self, Review};
use noughts_app::{say, words};
use yew::prelude::*;

use super::board::dimensions;
use super::controls::{Button, back_to_menu, empty_state, header, text};
use super::dialog::thinker_failed;
use super::host::{Host, use_screen};
use super::icons;
use super::menu::emblem;
use super::puzzle::task_card;
use super::quiz::{quiz_board, quiz_status};

#[function_component]
pub(super) fn MistakesScreen() -> Html {
    let host = use_screen(Mistakes::new);
    let mistakes = host.screen();
    let shown = mistakes.on_show();
    let has_failed = mistakes.current.as_ref().is_some_and(|current| current.0.thinking.has_failed());
    html! {
        <main class={if shown.is_some() { "play puzzling" } else { "page" }}
            style={shown.map(|review| dimensions(review.record().position().shape()))}>
            { header(say!("mistakes.name"), back_to_menu(), Html::default()) }
            if let Some(review) = shown {
                { exercise(review, &host) }
            } else if mistakes.current.is_some() {
                <div class="empty"><p class="muted" role="status">{ text(say!("mistakes.looking")) }</p></div>
            } else if mistakes.has_unsolved {
                { empty_state(emblem(), say!("mistakes.done"), say!("mistakes.done-why")) }
            } else {
                { empty_state(emblem(), say!("mistakes.empty"), say!("mistakes.empty-why")) }
            }
            if has_failed { { thinker_failed(host.on(Act::Review(review::Act::RetryThinking)), back_to_menu()) } }
        </main>
    }
}

fn exercise(review: &Review, host: &Host<Mistakes>) -> Html {
    let (act, record) = (host.act.reform(|act| Act::Review(review::Act::Quiz(act))), review.record());
    let Some(quiz) = &review.quiz else { return Html::default() };
    let reveal = html! {
        if quiz.is_open() { <Button class="primary" label={say!("hint.show")} on_press={act.reform(|()| quiz::Act::Reveal)} /> }
    };
    let ply = review.current();
    let mark = noughts_app::screens::moments::mover_at(ply);
    html! {
        <>
            { task_card(mark, say!("mistakes.title", game = words::game_name(record.game()), number = ply), say!("mistakes.returns")) }
            { quiz_board(quiz, act.reform(quiz::Act::Press)) }
            { quiz_status(quiz, reveal) }
            <div class="controls">
                <Button icon={icons::REVIEW} label={say!("review.name")} on_press={host.on(Act::OpenGame)} />
                <Button icon={icons::FORWARD} label={say!("mistakes.next")} on_press={host.on(Act::Next)} />
            </div>
        </>
    }
}
