//! The keyboard, on every screen.

use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, KeyboardEvent};

use crate::platform::page::{find, set_flag};
use crate::platform::{focus, sound};

pub(super) fn handle(event: &KeyboardEvent) {
    if event.ctrl_key() || event.meta_key() || event.alt_key() {
        return;
    }
    set_flag("data-keys", "");
    let key = event.key();
    // Escape does not count as a gesture that lets audio start.
    if key != "Escape" {
        sound::note_gesture();
    }
    // A control names its keys in `aria-keyshortcuts`, which also tells assistive technology about them.
    let is_plain = key.bytes().all(|byte| byte.is_ascii_alphanumeric());
    let selector = match key.as_str() {
        "Enter" if find(".choices input:focus").is_some() => ".choices .start".into(),
        key => format!("[aria-keyshortcuts='{key}']"),
    };
    let target = if is_plain && find("dialog[open]").is_none() { find(&selector) } else { None };
    let handled = match (target, key.as_str()) {
        (Some(control), _) => {
            focus::focus(Some(control.clone()));
            control.unchecked_into::<HtmlElement>().click();
            true
        }
        (None, "ArrowLeft") => focus::step((-1.0, 0.0)),
        (None, "ArrowRight") => focus::step((1.0, 0.0)),
        (None, "ArrowUp") => focus::step((0.0, -1.0)),
        (None, "ArrowDown") => focus::step((0.0, 1.0)),
        _ => false,
    };
    if handled {
        event.prevent_default();
    }
}
