//! What a screen is told of the browser: the saves, the time and some randomness.

use noughts_app::screens::World;

use super::{document, entropy, storage, time};

/// The world as it is now, for a screen to see.
pub(crate) fn with_world<T>(look: impl FnOnce(&World<'_>) -> T) -> T {
    let (date, today) = time::date();
    look(&World {
        saves: &storage::saves(),
        now: time::now(),
        date,
        today,
        is_hidden: document().hidden(),
        entropy: entropy(),
    })
}
