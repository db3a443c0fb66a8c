//! Elapsed time, the date, and timers.

use gloo_timers::callback::Timeout;
use js_sys::{JSON, Object};
use noughts_app::round::Date;
use noughts_game::calendar;
use noughts_game::referee::Millis;
use wasm_bindgen::JsCast;

/// Unaffected by changes to the system clock.
pub(crate) fn now() -> Millis {
    super::window().performance().map_or(0, |performance| performance.now() as Millis)
}

/// The date, and the number of the puzzle for that day of the player's own calendar.
pub(super) fn date() -> (Date, u32) {
    let date = js_sys::Date::new_0();
    let local_minutes = date.get_time() / 60_000.0 - date.get_timezone_offset();
    ((date.get_time() / 1000.0) as Date, calendar::puzzle_number((local_minutes / (24.0 * 60.0)) as u32))
}

/// A day as the page's language writes it.
pub(crate) fn date_text(date: Date) -> String {
    let style =
        JSON::parse(r#"{"dateStyle":"medium"}"#).map_or_else(|_| Object::new(), JsCast::unchecked_into);
    let date = js_sys::Date::new(&(f64::from(date) * 1000.0).into());
    date.to_locale_date_string(&super::page::flag("lang"), &style).into()
}

/// A timer that is cancelled when dropped. Boxed, so that one copy of gloo's generic code serves every caller.
pub(crate) fn after(millis: u32, then: Box<dyn FnOnce()>) -> Timeout {
    Timeout::new(millis, then)
}
