//! Elapsed time, the date, and timers.

use gloo_timers::callback::Timeout;
use noughts_app::round::Date;
use noughts_game::calendar;
use noughts_game::referee::Millis;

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

/// A timer that is cancelled when dropped. Boxed, so that one copy of gloo's generic code serves every caller.
pub(crate) fn after(millis: u32, then: Box<dyn FnOnce()>) -> Timeout {
    Timeout::new(millis, then)
}
