//! Your mistakes.

use noughts_app::screens::mistakes::{Act, Exercise, Mistakes};
use noughts_app::screens::quiz;
use noughts_app::{say, words};
use yew::prelude::*;

use super::board::dimensions;
use super::controls::{Button, empty_state, header, text};
use super::dialog::thinker_failed;
use super::host::{Host, use_screen};
use super::icons;
use super::menu::emblem;
use super::puzzles::back_to_puzzles;
use super::quiz::{lesson_link, quiz_board, quiz_status};
use super::task::task;

#[derive(PartialEq, Properties)]
pub(super) struct Props {
    /// The key of the position to begin at.
    pub from: Option<String>,
}

#[function_component]
pub(super) fn MistakesScreen(props: &Props) -> Html {
    let host = use_screen(|world| Mistakes::new(props.from.clone(), world));
    let mistakes = host.screen();
    let shown = mistakes.current.as_ref();
    html! {
        <main class={if shown.is_some() { "play puzzling" } else { "page" }}
            style={shown.map(|shown| dimensions(shown.quiz.before.position().shape()))}>
            { header(say!("mistakes.name"), back_to_puzzles(), Html::default()) }
            if let Some(shown) = shown {
                { exercise(shown, &host) }
            } else if !mistakes.sifter.is_finished() {
                <div class="empty"><p class="muted" role="status">{ text(say!("mistakes.looking")) }</p></div>
            } else if mistakes.has_unsolved() {
                { empty_state(emblem(), say!("mistakes.done"), say!("mistakes.done-why")) }
            } else if let Some(days) = mistakes.sifter.next_return(mistakes.today) {
                { empty_state(emblem(), say!("mistakes.empty"), say!("mistakes.next-return", count = days)) }
            } else {
                { empty_state(emblem(), say!("mistakes.empty"), say!("mistakes.empty-why")) }
            }
            if mistakes.thinking.has_failed() { { thinker_failed(host.on(Act::RetryThinking), back_to_puzzles()) } }
        </main>
    }
}

fn exercise(exercise: &Exercise, host: &Host<Mistakes>) -> Html {
    let (Exercise { quiz, mistake, .. }, position) = (exercise, exercise.quiz.before.position());
    let title = say!("mistakes.title", game = words::game_name(position.game()), number = mistake.ply);
    let note = match mistake.learnt.rest() {
        Some(days) if exercise.is_solved => say!("mistakes.returns-in", count = days),
        None => say!("mistakes.retired"),
        _ if exercise.is_mirrored => say!("mistakes.mirrored"),
        _ => say!("mistakes.returns"),
    };
    html! {
        <>
            { task(position.to_move(), title, Some(note), Html::default()) }
            { quiz_board(quiz, host.act.reform(|chosen| Act::Quiz(quiz::Act::Press(chosen)))) }
            { quiz_status(quiz, lesson_link(position.game(), quiz.fault().filter(|_| !quiz.is_open()))) }
            <div class="controls">
                <Button icon={icons::EYE} label={say!("hint.show")} on_press={host.on(Act::Quiz(quiz::Act::Reveal))} is_unavailable={!quiz.is_open()} />
                <Button icon={icons::REVIEW} label={say!("review.name")} on_press={host.on(Act::OpenGame)} />
                <Button class={if quiz.is_open() { "" } else { "primary" }} icon={icons::FORWARD} label={say!("mistakes.next")} on_press={host.on(Act::Next)} />
            </div>
        </>
    }
}
