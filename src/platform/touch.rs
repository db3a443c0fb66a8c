//! Telling a tap from other touches as the finger lifts, which is sooner than the click that it would become.

use std::cell::Cell;

use wasm_bindgen::JsCast;
use web_sys::{Event, PointerEvent};

use super::document;

thread_local! {
    /// Whether the touch that is ending stayed where it began.
    static LIFTED_IN_PLACE: Cell<bool> = const { Cell::new(false) };
}

/// To be called on `pointerup` and `pointercancel`. A browser cancels a touch that becomes a scroll or a pinch.
pub(crate) fn note_lift(event: &Event) {
    let event: &PointerEvent = event.unchecked_ref();
    let is_in_place = || {
        let under = document().element_from_point(event.client_x() as f32, event.client_y() as f32);
        under.map(Into::into) == event.target()
    };
    LIFTED_IN_PLACE.set(event.type_() == "pointerup" && event.is_primary() && is_in_place());
}

/// Whether a `touchend` ends a tap, in which case no click will follow. One that stops a scroll is not cancelable.
pub(crate) fn claim_tap(event: &Event) -> bool {
    let is_tap = LIFTED_IN_PLACE.take() && event.cancelable();
    if is_tap {
        event.prevent_default();
    }
    is_tap
}
