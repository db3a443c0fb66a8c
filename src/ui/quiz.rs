//! The board and the message of a position in which a better move is wanted.

use noughts_app::screens::Remark;
use noughts_app::screens::commentary::{Commentary, Detail, Headline};
use noughts_app::screens::quiz::Quiz;
use noughts_app::{say, words};
use noughts_game::address::Address;
use noughts_game::lessons::LessonId;
use noughts_game::messages::{Fault, Grade};
use noughts_game::rules::{Game, Move};
use yew::prelude::*;

use super::board::{Decor, board};
use super::controls::{labelled, text};
use super::icons;
use super::play::status;
use super::task::sign;

pub(super) fn quiz_board(quiz: &Quiz, on_press: Callback<Move>) -> Html {
    let (record, marks) = quiz.scene();
    let decor = Decor { refusal: quiz.refusal, at: Some(quiz.ply()), ..marks.into() };
    board(&record, record.len(), decor, quiz.is_open(), Some(on_press))
}

/// `more` is a link or buttons to go with the words.
pub(super) fn quiz_status(quiz: &Quiz, more: Html) -> Html {
    match quiz.refusal {
        Some(refusal) => status(&Remark::Refused(refusal.why), more),
        None => message(&quiz.commentary(), more),
    }
}

pub(super) fn message(commentary: &Commentary, more: Html) -> Html {
    let grade = if let Headline::Answered { grade, .. } = commentary.headline { Some(grade) } else { None };
    let reason = match commentary.detail {
        Detail::Reason(advice) | Detail::Reply(advice) => Some(advice.reason.id()),
        _ => None,
    };
    html! {
        <div class="status said coached" data-answer={grade.map(Grade::id)} data-reason={reason}>
            <p><strong>{ sign(grade) }{ text(words::headline(commentary)) }</strong>{ " " }{ text(words::explanation(commentary)) }</p>
            { more }
        </div>
    }
}

/// To the lesson on a fault's idea, if there is one.
pub(super) fn lesson_link(game: Game, fault: Option<Fault>) -> Html {
    let Some(lesson) = fault.and_then(|fault| LessonId::on(game, fault.idea?)) else {
        return Html::default();
    };
    html! {
        <a class="to-lesson" href={Address::Lesson(lesson).text()}>
            { labelled(icons::LEARN, say!("review.lesson", title = words::lesson_title(lesson))) }
        </a>
    }
}
