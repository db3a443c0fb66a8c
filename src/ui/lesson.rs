//! A lesson's screen.

use noughts_app::screens::lesson::{Act, Course, Lesson};
use noughts_app::{say, words};
use noughts_game::lessons::LessonId;
use noughts_game::record::Record;
use noughts_game::rules::Options;
use yew::prelude::*;

use super::board::{Decor, board, dimensions};
use super::controls::{Button, header, text};
use super::host::{Host, use_screen};
use super::icons;
use super::play::confetti;
use super::task::{dots, sign, task};
use crate::platform::lessons;

#[derive(PartialEq, Properties)]
pub(super) struct Props {
    pub id: LessonId,
}

#[function_component]
pub(super) fn LessonScreen(&Props { id }: &Props) -> Html {
    let host = use_screen(|world| Lesson::new(id, world));
    let (lesson, on_load) = (host.screen(), host.act.reform(Act::Loaded));
    use_effect_with(lesson.is_loading(), |&is_loading| {
        if is_loading {
            lessons::load(on_load);
        }
    });
    let course = lesson.course.as_ref();
    let repeat = html! {
        if lesson.is_read_aloud {
            <Button class="round" icon={icons::SPEAKER} label={say!("aids.repeat")} on_press={host.on(Act::Repeat)} />
        }
    };
    html! {
        <main class="play puzzling lesson" style={dimensions(id.game.shape())}>
            { header(words::lesson_title(id), host.on(Act::Back), repeat) }
            { course.map(exercise).unwrap_or_default() }
            { lesson_board(&lesson, &host) }
            if let Some(course) = course {
                { message(course) }
                { controls(&lesson, course, &host) }
                if course.is_finished() { { confetti() } }
            } else if lesson.has_failed {
                <div class="status said">
                    <p role="alert">{ text(say!("learn.failed")) }</p>
                    <Button class="primary" icon={icons::RESTART} label={say!("common.try-again")} on_press={host.on(Act::Reload)} />
                </div>
            }
        </main>
    }
}

/// The pupil's mark, what is asked, and a dot for each position.
fn exercise(course: &Course) -> Html {
    let (exercise, all) = (&course.attempt.exercise, course.exercises.len());
    let place = html! {
        <span role="img" aria-label={say!("learn.position", number = course.index + 1, all = all)}>
            { dots(course.solved(), Some(course.index), all) }
        </span>
    };
    task(exercise.start.position().to_move(), course.words.task(exercise), None, place)
}

fn lesson_board(lesson: &Lesson, host: &Host<Lesson>) -> Html {
    let on_press = Some(host.act.reform(Act::Press));
    let Some(Course { attempt, .. }) = &lesson.course else {
        return board(&Record::new(lesson.id.game, Options::default()), 0, Decor::default(), false, on_press);
    };
    let shown = attempt.shown();
    let decor = Decor {
        highlighted: attempt.marked(),
        suggested: attempt.suggested().and_then(|chosen| shown.position().target(chosen).ok()),
        refusal: attempt.refusal,
        moves: Some(shown.moves_text()),
        ..Decor::default()
    };
    board(shown, shown.len(), decor, attempt.awaits_move(), on_press)
}

fn message(course: &Course) -> Html {
    let grade = course.attempt.answer.filter(|_| course.attempt.refusal.is_none()).map(|answer| answer.grade);
    html! {
        <div class="status said" data-answer={grade.map(|grade| grade.id())}>
            { sign(grade) }
            <p>{ text(words::remark(&course.remark())) }</p>
        </div>
    }
}

fn controls(lesson: &Lesson, course: &Course, host: &Host<Lesson>) -> Html {
    let is_solved = course.attempt.is_solved();
    let next = match lesson.id.next() {
        _ if !course.is_finished() => say!("learn.next"),
        Some(_) => say!("learn.next-lesson"),
        None => words::challenge(lesson.challenge),
    };
    html! {
        <div class="controls">
            <Button icon={icons::HINT} label={say!("play.hint")} on_press={host.on(Act::Hint)} is_unavailable={is_solved} />
            <Button icon={icons::RESTART} label={say!("puzzle.again")} on_press={host.on(Act::Again)} />
            <Button class={if is_solved { "primary" } else { "" }} icon={icons::FORWARD} label={next}
                on_press={host.on(Act::Next)} is_unavailable={!is_solved} />
        </div>
    }
}
