//! What a screen is told of the browser: the saves, the time and some randomness.

use noughts_app::screens::World;

use super::{document, storage, time};

/// The world as it is now, for a screen to see.
pub(crate) fn world() -> World<'static> {
    let (date, today) = time::date();
    World {
        saves: storage::saves(),
        now: time::now(),
        date,
        today,
        is_hidden: document().hidden(),
        entropy: entropy(),
    }
}

/// Random bits. A browser with no source of entropy still gets a game, if a predictable one.
pub(super) fn entropy() -> u64 {
    getrandom::u64().unwrap_or_else(|_| js_sys::Date::now() as u64)
}
