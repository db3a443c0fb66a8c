//! What a hint adds to a screen with a board.

use noughts_app::say;
use noughts_app::screens::hints::{Hints, Stage};
use noughts_game::messages::Reason;
use noughts_game::rules::{Move, Position};
use yew::prelude::*;

use super::board::Decor;
use super::controls::Button;

/// The squares that the hint speaks of.
pub(super) fn decor(hints: &Hints, position: &Position) -> Decor {
    let Some(advice) = hints.marked() else { return Decor::default() };
    let is_warning = matches!(advice.reason, Reason::NotUnder | Reason::SavesThreat | Reason::AvoidsLine);
    Decor {
        highlighted: advice.cells,
        suggested: position.target(advice.chosen).ok(),
        barred: position.target(Move(advice.number)).ok().filter(|_| is_warning),
        ..Decor::default()
    }
}

/// The button for the hint's next step, once there has been a first. It stays put, so that it keeps the focus.
pub(super) fn next_step(hints: &Hints, ask: Callback<()>, stop: Callback<()>) -> Option<Html> {
    let (label, on_press) = match hints.stage() {
        Stage::Unasked => return None,
        Stage::Nudge => (say!("hint.tell"), ask),
        _ if hints.demonstration().is_some() => (say!("hint.stop"), stop),
        Stage::Move | Stage::Line => (say!("hint.show"), ask),
    };
    Some(html! { <Button class="primary" {label} {on_press} /> })
}
