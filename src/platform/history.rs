//! The address bar and the Back button.
//!
//! Each entry that we have shown holds a number as its state: how many steps back the menu is or, if the visit
//! began elsewhere, -1 for its first entry, -2 for the next and so on.

use std::cell::{Cell, RefCell};

use wasm_bindgen::JsValue;

use super::window;

const NO_ENTRY_YET: i32 = i32::MIN;

thread_local! {
    /// The fragment that the screen shows.
    static SHOWN: RefCell<String> = const { RefCell::new(String::new()) };
    static DEPTH: Cell<i32> = const { Cell::new(NO_ENTRY_YET) };
    /// Whether the navigation under way is our own [`replace`].
    static REPLACING: Cell<bool> = const { Cell::new(false) };
}

pub(crate) fn fragment() -> String {
    window().location().hash().unwrap_or_default()
}

/// Notes that the current entry is now on screen. Returns whether it had been before.
pub(crate) fn arrive(at_menu: bool) -> bool {
    let stored = window().history().and_then(|history| history.state()).ok().and_then(|state| state.as_f64());
    let replaced = REPLACING.take();
    DEPTH.set(match stored {
        _ if at_menu => 0,
        Some(depth) => depth as i32,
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
    // History holds a limited number of entries, and going further back than it reaches does nothing.
    let history = window()
        .history()
        .ok()
        .filter(|history| (1..history.length().unwrap_or(0).min(10) as i32).contains(&steps));
    if history.is_none_or(|history| history.go_with_delta(-steps).is_err()) {
        replace(otherwise);
    }
}

/// The full URL of one of our addresses.
pub(crate) fn url_of(address: &str) -> String {
    let here = window().location().href().unwrap_or_default();
    [here.split(['#', '?']).next().unwrap_or(""), address].concat()
}
