//! What a hint adds to a screen with a board.

use noughts_app::say;
use noughts_app::screens::commentary::Marks;
use noughts_app::screens::hints::{Hints, Stage};
use noughts_game::rules::Position;
use yew::prelude::*;

use super::board::Decor;
use super::controls::Button;
use super::icons;

/// The squares that the hint speaks of.
pub(super) fn decor(hints: &Hints, position: &Position) -> Decor {
    hints.marked().map(|advice| Marks::of_advice(&advice, position).into()).unwrap_or_default()
}

impl From<Marks> for Decor {
    fn from(Marks { highlighted, suggested, foreseen, barred }: Marks) -> Self {
        Self { highlighted, suggested, foreseen, barred, ..Self::default() }
    }
}

/// The button for the hint's next step, once there has been a first. It stays put, so that it keeps the focus.
pub(super) fn next_step(hints: &Hints, ask: Callback<()>, stop: Callback<()>) -> Option<Html> {
    let (icon, label, on_press) = match hints.stage() {
        Stage::Unasked => return None,
        Stage::Nudge => (icons::HINT, say!("hint.tell"), ask),
        _ if hints.demonstration().is_some() => (icons::CLOSE, say!("hint.stop"), stop),
        Stage::Move | Stage::Line => (icons::EYE, say!("hint.show"), ask),
    };
    Some(html! { <Button class="primary" {icon} {label} {on_press} /> })
}
