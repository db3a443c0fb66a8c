//! Games in progress, as plain data: `(state, event, now) -> (state, effects)`. No browser, timer or storage here.

mod clock;
pub(crate) mod narration;
mod play;
pub(crate) mod puzzle;
pub(crate) mod review;
#[cfg(test)]
mod tests;

pub(crate) use clock::{Clock, Millis};
pub(crate) use play::{Counted, Effect, Event, Session};
