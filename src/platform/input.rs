//! Every press and key, on every screen and dialog, passes here first: one gesture does one thing.

use std::cell::RefCell;

use gloo_events::EventListener;
use noughts_app::gestures::{self, Tap};
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, HtmlElement, KeyboardEvent, MouseEvent};
use yew::Callback;

use super::page::{find, set_flag};
use super::presses::{admit, press};
use super::{aim, focus, listen, sound, two_digits, window};

thread_local! {
    static LAST_PRESSED: RefCell<Option<Element>> = const { RefCell::new(None) };
}

/// Watches for as long as the listeners are kept.
pub(crate) fn watch() -> Vec<EventListener> {
    let mut listeners = aim::watch();
    listeners.extend([
        listen(&window(), "click", Callback::from(|event: Event| event.dyn_ref().map_or((), on_click))),
        listen(&window(), "keydown", Callback::from(|event: Event| event.dyn_ref().map_or((), on_key))),
        // A press that is ignored must not take the focus from the dialog's first button either.
        listen(
            &window(),
            "mousedown",
            Callback::from(|event| {
                if is_settling() {
                    swallow(&event)
                }
            }),
        ),
        listen(&window(), "focusout", Callback::from(|_| two_digits::forget())),
    ]);
    listeners
}

/// Whether a dialog has just opened by itself, or changed its buttons.
fn is_settling() -> bool {
    find("dialog[open][data-settling]").is_some()
}

fn swallow(event: &Event) {
    event.prevent_default();
    event.stop_propagation();
}

fn on_click(event: &MouseEvent) {
    sound::note_gesture();
    two_digits::forget();
    // Undo and arrows that step are meant to be drummed on.
    let stepper = event
        .target()
        .and_then(|target| target.dyn_into::<Element>().ok()?.closest("[data-repeats]").ok()?);
    let is_drumming = LAST_PRESSED.replace(stepper.clone()) == stepper && stepper.is_some();
    let tap = Tap { x: event.client_x().into(), y: event.client_y().into(), millis: event.time_stamp() };
    // A click that a key or a lifted finger made has no place.
    let is_echo = event.detail() > 0 && !admit(tap, aim::small_square(event).as_ref()) && !is_drumming;
    if is_echo || is_settling() {
        swallow(event);
    }
}

fn on_key(event: &KeyboardEvent) {
    let (key, code) = (event.key(), event.code());
    let is_typing = find("input[type=text]:focus:not([readonly])").is_some();
    if !is_typing && obey_shortcut(event) {
        return event.prevent_default();
    }
    let is_for_field = is_typing && !matches!(key.as_str(), "Enter" | "Escape" | "ArrowUp" | "ArrowDown");
    if event.ctrl_key() || event.meta_key() || event.alt_key() || event.is_composing() || is_for_field {
        return;
    }
    let acts = matches!(key.as_str(), "Enter" | " " | "Escape") || gestures::digit(&key, &code).is_some();
    if acts && (event.repeat() || is_settling()) {
        return swallow(event);
    }
    if !is_typing {
        set_flag("data-keys", "");
    }
    // Escape does not count as a gesture that lets audio start.
    if key != "Escape" {
        sound::note_gesture();
    }
    if obey(gestures::digit(&key, &code).unwrap_or(&key)) {
        event.prevent_default();
    }
}

/// Whether it was a letter with Ctrl or Cmd that a control has named. The focus stays where it is.
fn obey_shortcut(event: &KeyboardEvent) -> bool {
    let Some(letter) = gestures::letter(&event.key(), &event.code()) else { return false };
    // Cmd+Y is the browser's history.
    let is_held = event.ctrl_key() || (event.meta_key() && letter != 'Y');
    if !is_held || event.alt_key() || find("dialog[open]").is_some() {
        return false;
    }
    let shift = if event.shift_key() { "Shift+" } else { "" };
    let control = find(&format!("[aria-keyshortcuts~='Control+{shift}{letter}']"));
    control.map(|control| control.unchecked_into::<HtmlElement>().click()).is_some()
}

/// Whether the key was ours.
fn obey(key: &str) -> bool {
    // A control names its keys in `aria-keyshortcuts`, which also tells assistive technology about them.
    let selector = format!("[aria-keyshortcuts='{key}']");
    let is_plain = key.bytes().all(|byte| byte.is_ascii_alphanumeric());
    let is_covered = find("dialog[open]").is_some();
    // In a review's quiz, arrows must not step on to the answer.
    let is_in_quiz =
        key.starts_with("Arrow") && find(".inviting :focus, :not(.stepping) > .moments :focus").is_some();
    let target = if is_plain && !is_covered && !is_in_quiz { find(&selector) } else { None };
    match (target, key) {
        _ if !is_covered && two_digits::obey(key) => true,
        (Some(control), _) => {
            press(control);
            true
        }
        (None, "ArrowLeft") => focus::step((-1.0, 0.0)),
        (None, "ArrowRight") => focus::step((1.0, 0.0)),
        (None, "ArrowUp") => focus::step((0.0, -1.0)),
        (None, "ArrowDown") => focus::step((0.0, 1.0)),
        _ => false,
    }
}
