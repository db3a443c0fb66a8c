//! The address bar and the Back button.
//!
//! The screen never waits on the address bar: browsers limit how often that may be written, and a refused write is
//! only tried again later.
//!
//! So that Back closes a dialog, opening one adds an entry, a "cover", over the screen's own. The cover is never
//! removed, which would race with other navigation. It simply stands for the screen from then on, and Back passes
//! through the entry beneath.

use std::cell::{Cell, RefCell};

use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use js_sys::Array;
use noughts_game::address::Address;
use noughts_game::referee::Millis;
use wasm_bindgen::{JsCast, JsValue};
use yew::Callback;

use super::{entropy, listen, time, window};

const DOUBLE_TAP_MS: Millis = 1000;
const RETRY_MS: u32 = 1000;

/// What each entry that we have shown holds as its state.
#[derive(Clone, Copy)]
struct Entry {
    /// How many steps back the menu is or, if the visit began elsewhere, -1 for its first entry, -2 for the next and so on.
    depth: i32,
    /// Positive for a cover, and minus the same for the entry beneath it.
    pair: i32,
}

/// An address to show, and whether this tab has shown it before.
pub(crate) type Visit = (String, bool);

thread_local! {
    static ENTRY: Cell<Entry> = const { Cell::new(Entry { depth: -1, pair: 0 }) };
    /// The address of what the screen shows.
    static SHOWN: RefCell<String> = const { RefCell::new(String::new()) };
    /// The address bar as we last saw it.
    static BAR: RefCell<String> = const { RefCell::new(String::new()) };
    static RETRY: RefCell<Option<Timeout>> = const { RefCell::new(None) };
    /// When we last asked to go back, if the browser has yet to do it.
    static WENT_BACK_AT: Cell<Option<Millis>> = const { Cell::new(None) };
    static ON_VISIT: RefCell<Option<Callback<Visit>>> = const { RefCell::new(None) };
    static CLOSE_DIALOG: RefCell<Option<Callback<()>>> = const { RefCell::new(None) };
}

impl Entry {
    fn stored() -> Option<Self> {
        let state: Array = window().history().ok()?.state().ok()?.dyn_into().ok()?;
        Some(Self { depth: state.get(0).as_f64()? as i32, pair: state.get(1).as_f64()? as i32 })
    }

    fn state(self) -> JsValue {
        Array::of2(&self.depth.into(), &self.pair.into()).into()
    }

    fn next(self) -> Self {
        Self { depth: if self.depth < 0 { self.depth - 1 } else { self.depth + 1 }, pair: 0 }
    }
}

pub(crate) fn fragment() -> String {
    window().location().hash().unwrap_or_default()
}

/// Gives the first address, and reports each later one for as long as the listeners are kept.
pub(crate) fn start(on_visit: Callback<Visit>) -> (Visit, [EventListener; 2]) {
    let stored = Entry::stored();
    enter(&fragment(), stored.unwrap_or(ENTRY.get()));
    ON_VISIT.set(Some(on_visit));
    let listeners =
        ["popstate", "hashchange"].map(|name| listen(&window(), name, Callback::from(|_| notice_change())));
    ((fragment(), stored.is_some()), listeners)
}

fn notice_change() {
    let (stored, left) = (Entry::stored(), ENTRY.get());
    let is_our_doing = WENT_BACK_AT.take().is_some();
    match stored {
        Some(beneath) if left.pair > 0 && beneath.pair == -left.pair && !is_our_doing => {
            ENTRY.set(beneath);
            write();
            match CLOSE_DIALOG.take() {
                Some(close) => close.emit(()),
                None => _ = window().history().and_then(|history| history.back()),
            }
        }
        // Two entries may have the same address, and both events report one change.
        _ if BAR.with_borrow(|bar| *bar == fragment())
            && (stored.is_some() || RETRY.with_borrow(Option::is_some)) =>
        {
            ENTRY.set(stored.unwrap_or(left));
        }
        _ => show(fragment(), stored.unwrap_or(left.next()), stored.is_some()),
    }
}

fn enter(address: &str, entry: Entry) {
    let is_menu = Address::parse(address) == Ok(Address::Menu);
    ENTRY.set(Entry { depth: if is_menu { 0 } else { entry.depth }, ..entry });
    SHOWN.set(address.to_owned());
    write();
}

fn show(address: String, entry: Entry, is_revisit: bool) {
    enter(&address, entry);
    if let Some(on_visit) = ON_VISIT.with_borrow(Clone::clone) {
        on_visit.emit((address, is_revisit));
    }
}

fn write() {
    let shown = SHOWN.with_borrow(Clone::clone);
    let address = Some(shown.as_str()).filter(|&shown| shown != fragment());
    let written = window()
        .history()
        .and_then(|history| history.replace_state_with_url(&ENTRY.get().state(), "", address));
    BAR.set(fragment());
    // WebKit throws when it refuses, and Chromium does nothing.
    let is_refused =
        written.is_err() || Entry::stored().is_none() || address.is_some_and(|address| address != fragment());
    RETRY.set(is_refused.then(|| time::after(RETRY_MS, Box::new(write))));
}

/// Whether a new entry was added.
fn add_entry(entry: Entry) -> bool {
    window().history().and_then(|history| history.push_state(&entry.state(), "")).is_ok()
}

/// Keeps the address in step with the screen, without navigating.
pub(super) fn follow(address: &str) {
    // If the bar has changed, the player has just navigated and the event is on its way.
    if BAR.with_borrow(|bar| *bar == fragment()) && SHOWN.with_borrow(|shown| shown != address) {
        SHOWN.set(address.to_owned());
        write();
    }
}

pub(super) fn push(address: &str) {
    let entry = Some(ENTRY.get().next()).filter(|&next| add_entry(next));
    show(address.to_owned(), entry.unwrap_or(ENTRY.get()), false);
}

/// Goes to an address in place of this one, and shows it afresh even if it is the same.
pub(super) fn replace(address: &str) {
    show(address.to_owned(), ENTRY.get(), false);
}

/// Shows the same screen afresh, as a reload would.
pub(crate) fn revisit() {
    show(SHOWN.with_borrow(Clone::clone), ENTRY.get(), true);
}

/// Has Back close a dialog, until this is called with `None`.
pub(crate) fn close_on_back(close: Option<Callback<()>>) {
    let entry = ENTRY.get();
    if close.is_some() && entry.pair <= 0 {
        let pair = (entropy() >> 34) as i32 + 1;
        ENTRY.set(Entry { pair: -pair, ..entry });
        write();
        let cover = Entry { pair, ..entry.next() };
        if add_entry(cover) {
            ENTRY.set(cover);
        }
    }
    CLOSE_DIALOG.set(close);
}

/// Goes back to the menu, through history if it is there, so that the browser's Back does not return here.
pub(crate) fn to_menu() {
    back(ENTRY.get().depth, &Address::Menu.text());
}

/// Goes back one screen if that is ours and not the menu, else to `otherwise`.
pub(crate) fn up(otherwise: &str) {
    back(steps_up().unwrap_or(0), otherwise);
}

/// Goes back one screen if that is ours, else to the menu.
pub(crate) fn up_or_to_menu() {
    back(steps_up().unwrap_or(ENTRY.get().depth), &Address::Menu.text());
}

fn steps_up() -> Option<i32> {
    let Entry { depth, pair } = ENTRY.get();
    Some(1 + i32::from(pair > 0)).filter(|&steps| depth.abs() > steps)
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

/// The full URL of one of our addresses, unless it is one already.
pub(super) fn url_of(address: &str) -> String {
    if address.starts_with("http") {
        return address.to_owned();
    }
    let here = window().location().href().unwrap_or_default();
    [here.split(['#', '?']).next().unwrap_or(""), address].concat()
}
