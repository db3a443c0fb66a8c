//! The browser, behind small functions that never throw.

pub(crate) mod files;
pub(crate) mod focus;
pub(crate) mod history;
pub(crate) mod page;
pub(crate) mod share;
pub(crate) mod sound;
pub(crate) mod storage;
pub(crate) mod thinker;
pub(crate) mod time;

use wasm_bindgen::UnwrapThrowExt;
use web_sys::{Document, Window};

pub(crate) fn window() -> Window {
    web_sys::window().unwrap_throw()
}

pub(crate) fn document() -> Document {
    window().document().unwrap_throw()
}

/// A random number. A browser with no source of entropy still gets a game, if a predictable one.
pub(crate) fn entropy() -> u32 {
    getrandom::u32().unwrap_or(0)
}

/// Whether `navigator` has a member. Calling one that is missing would throw.
fn navigator_has(member: &str) -> bool {
    js_sys::Reflect::get(&window().navigator(), &member.into()).is_ok_and(|value| value.is_truthy())
}
