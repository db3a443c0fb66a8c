//! What the hub's tasks know together.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::clock::SharedClock;
use crate::health::Health;

pub struct Shared {
    pub clock: SharedClock,
    pub(super) health: Health,
    /// As last counted, with those made here since.
    pub(super) stored_rooms: AtomicU64,
}

impl Shared {
    /// Why moves cannot be saved, in words that anyone may read.
    pub fn health(&self) -> Result<(), &'static str> {
        self.health.check()
    }

    pub(super) fn stored_rooms(&self) -> u64 {
        self.stored_rooms.load(Relaxed)
    }
}
