//! The browser, behind small functions that never throw. It carries out what the screens command.

mod aim;
pub(crate) mod copy;
mod database;
mod entries;
pub(crate) mod files;
pub(crate) mod focus;
pub(crate) mod friends;
pub(crate) mod history;
mod http;
pub(crate) mod input;
pub(crate) mod lessons;
pub(crate) mod live;
pub(crate) mod page;
pub(crate) mod persistence;
mod presses;
pub(crate) mod push;
pub(crate) mod runner;
pub(crate) mod share;
pub(crate) mod sound;
pub(crate) mod storage;
pub(crate) mod theme;
mod thinker;
pub(crate) mod time;
mod tunes;
mod two_digits;
pub(crate) mod voice;
pub(crate) mod words;
pub(crate) mod world;

use gloo_events::{EventListener, EventListenerOptions, EventListenerPhase};
use wasm_bindgen::UnwrapThrowExt;
use web_sys::{Document, Event, EventTarget, Window};
use yew::Callback;

pub(crate) fn window() -> Window {
    web_sys::window().unwrap_throw()
}

pub(crate) fn document() -> Document {
    window().document().unwrap_throw()
}

/// Listens until dropped.
pub(crate) fn listen(target: &EventTarget, name: &'static str, callback: Callback<Event>) -> EventListener {
    let options = EventListenerOptions { phase: EventListenerPhase::Capture, passive: false };
    EventListener::new_with_options(target, name, options, move |event| callback.emit(event.clone()))
}

/// Whether `navigator` has a member. Calling one that is missing would throw.
fn navigator_has(member: &str) -> bool {
    js_sys::Reflect::get(&window().navigator(), &member.into()).is_ok_and(|value| value.is_truthy())
}

/// Random bits. A browser with no source of entropy still gets a game, if a predictable one.
fn entropy() -> u64 {
    getrandom::u64().unwrap_or_else(|_| js_sys::Date::now() as u64)
}
