//! The address bar and the Back button.
//!
//! Each entry that we have shown holds a number as its state: how many steps back the menu is or, if the visit
//! began elsewhere, -1 for its first entry, -2 for the next and so on.

use std::cell::{Cell, RefCell};

use wasm_bindgen::JsValue;

use super::{time, window};
use crate::session::Millis;

const DOUBLE_TAP_MS: Millis = 1000;
const NO_ENTRY_YET: i32 = i32::MIN;

thread_local! {
    /// The fragment that the screen shows.
    static SHOWN: RefCell<String> = const { RefCell::new(String::new()) };
    static DEPTH: Cell<i32> = const { Cell::new(NO_ENTRY_YET) };
    /// When we last asked to go back, if the browser has yet to do it.
    static WENT_BACK_AT: Cell<Option<Millis>> = const { Cell::new(None) };
    /// Whether the navigation under way is our own [`replace`].
    static REPLACING: Cell<bool> = const { Cell::new(false) };
}

pub(crate) fn fragment() -> String {
    window().location().hash().unwrap_or_default()
}

fn stored_depth() -> Option<i32> {
    Some(window().history().ok()?.state().ok()?.as_f64()? as i32)
}

/// To be called on `popstate`: moving between two entries with the same address changes no screen, only the depth.
pub(crate) fn note_traversal() {
    DEPTH.set(stored_depth().unwrap_or(DEPTH.get()));
    WENT_BACK_AT.set(None);
}

/// Notes that the current entry is now on screen. Returns whether it had been before.
pub(crate) fn arrive(at_menu: bool) -> bool {
    let stored = stored_depth();
    let replaced = REPLACING.take();
    DEPTH.set(match stored {
        _ if at_menu => 0,
        Some(depth) => depth,
        None if DEPTH.get() == NO_ENTRY_YET => -1,
        None if replaced => DEPTH.get(),
        None if DEPTH.get() < 0 => DEPTH.get() - 1,
        None => DEPTH.get() + 1,
    });
    SHOWN.set(fragment());
    write(None);
    stored.is_some() && !replaced
}

/// Keeps the address in step with the screen, without navigating.
pub(crate) fn follow(address: &str) {
    // If the two differ, the player has just navigated and the event is on its way.
    if SHOWN.with_borrow(|shown| *shown == fragment() && shown != address) {
        write(Some(address));
        SHOWN.set(fragment());
    }
}

fn write(address: Option<&str>) {
    // Browsers limit how often this may be called. The save is what a reload trusts, so a miss does no harm.
    let _ = window()
        .history()
        .and_then(|history| history.replace_state_with_url(&JsValue::from(DEPTH.get()), "", address));
}

pub(crate) fn push(address: &str) {
    let _ = window().location().set_hash(address);
}

/// Goes to an address in place of this one, and shows it afresh even if it is the same.
pub(crate) fn replace(address: &str) {
    write(Some(address));
    REPLACING.set(true);
    let _ = web_sys::Event::new("hashchange").and_then(|event| window().dispatch_event(&event));
}

/// Goes back to the menu, through history if it is there, so that the browser's Back does not return here.
pub(crate) fn to_menu() {
    back(DEPTH.get(), "#/");
}

/// Goes back one screen if that is ours and not the menu, else to `otherwise`.
pub(crate) fn up(otherwise: &str) {
    back(i32::from(DEPTH.get().abs() > 1), otherwise);
}

fn back(steps: i32, otherwise: &str) {
    // A second request would add its steps to the first, and leave the site.
    if WENT_BACK_AT.get().is_some_and(|then| time::now() < then + DOUBLE_TAP_MS) {
        return;
    }
    // History holds a limited number of entries, and going further back than it reaches does nothing.
    let history = window()
        .history()
        .ok()
        .filter(|history| (1..history.length().unwrap_or(0).min(10) as i32).contains(&steps));
    if history.is_none_or(|history| history.go_with_delta(-steps).is_err()) {
        replace(otherwise);
    } else {
        WENT_BACK_AT.set(Some(time::now()));
    }
}

/// The full URL of one of our addresses.
pub(crate) fn url_of(address: &str) -> String {
    let here = window().location().href().unwrap_or_default();
    [here.split(['#', '?']).next().unwrap_or(""), address].concat()
}
