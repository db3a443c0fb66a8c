//! A review's board and words, which may be asking for a better move. Your mistakes shows them too.

use noughts_app::say;
use noughts_app::screens::Remark;
use noughts_app::screens::moments::Guess;
use noughts_app::screens::review::{Act, Review};
use noughts_game::rules::Action;
use yew::prelude::*;

use super::board::{Decor, board};
use super::controls::Button;
use super::play::status;

pub(super) fn review_board(review: &Review, act: &Callback<Act>) -> Html {
    let record = review.record();
    let Some(quiz) = review.quiz else {
        return board(record, review.shown, fault_decor(review), false, None);
    };
    let on_press = Some(act.reform(Act::Guess));
    if let Guess::Right { chosen: found, .. } = quiz.guess {
        let mut mended = record.truncated(review.shown);
        let suggested = mended.position().target(found).ok();
        let _ = mended.push(Action::Place(found));
        return board(&mended, mended.len(), Decor { suggested, ..Decor::default() }, false, on_press);
    }
    let target = |chosen| record.positions()[review.shown].target(chosen).ok();
    let played =
        if let Action::Place(played) = record.actions()[review.shown] { target(played) } else { None };
    let barred = if let Guess::Wrong(guess) = quiz.guess { target(guess) } else { None };
    let decor = Decor { foreseen: played, barred, refusal: review.refusal, ..Decor::default() };
    board(record, review.shown, decor, true, on_press)
}

/// After a fault, the better move is starred and the punishment is foreshadowed.
fn fault_decor(review: &Review) -> Decor {
    let Some(fault) = review.fault(review.shown) else { return Decor::default() };
    let positions = review.record().positions();
    Decor {
        highlighted: fault.cells,
        suggested: positions[review.shown - 1].target(fault.better).ok(),
        foreseen: fault.reply.and_then(|reply| positions[review.shown].target(reply).ok()),
        ..Decor::default()
    }
}

pub(super) fn review_status(review: &Review, act: &Callback<Act>) -> Html {
    let is_asking = review.quiz.is_some_and(|quiz| !matches!(quiz.guess, Guess::Right { .. }));
    let offer = html! {
        if is_asking { <Button class="primary" label={say!("hint.show")} on_press={act.reform(|()| Act::Reveal)} /> }
    };
    match review.refusal {
        Some(refusal) => status(&Remark::Refused(refusal.why), offer),
        None => status(&Remark::Review(review.commentary()), offer),
    }
}
