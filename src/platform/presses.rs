//! What keys, clicks and lifted fingers share: whether a tap counts, and pressing a control.

use std::cell::RefCell;

use noughts_app::gestures::{Tap, Taps};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};

use super::focus::focus;

thread_local! {
    static TAPS: RefCell<Taps> = RefCell::default();
}

/// Whether a tap counts. `small_square` is the one that it is on, if any.
pub(super) fn admit(tap: Tap, small_square: Option<&Element>) -> bool {
    let square = small_square.and_then(|square| square.get_attribute("data-move"));
    TAPS.with_borrow_mut(|taps| taps.admit(tap, square))
}

pub(super) fn press(control: Element) {
    focus(Some(control.clone()));
    control.unchecked_into::<HtmlElement>().click();
}
