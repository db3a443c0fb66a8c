//! The database's time, so that servers whose own clocks differ still agree on a deadline.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use noughts_game::referee::Millis;
use tokio::time::Instant;

pub struct SharedClock {
    started: Instant,
    /// What the database's clock read when we started.
    origin: AtomicU64,
}

impl SharedClock {
    pub fn new(now: Millis) -> Self {
        Self { started: Instant::now(), origin: AtomicU64::new(now) }
    }

    pub fn now(&self) -> Millis {
        self.origin.load(Relaxed) + self.elapsed()
    }

    pub fn set(&self, now: Millis) {
        self.origin.store(now.saturating_sub(self.elapsed()), Relaxed);
    }

    fn elapsed(&self) -> Millis {
        self.started.elapsed().as_millis() as Millis
    }
}
