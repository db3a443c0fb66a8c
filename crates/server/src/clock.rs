//! The database's time, so that servers whose own clocks differ still agree on a deadline.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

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

    /// Takes a reading that was made at some moment of a round trip. We move only as far as it proves us wrong, so a slow
    /// answer does not set us back.
    pub fn correct(&self, reading: Millis, round_trip: Duration) {
        let earliest = reading.saturating_sub(self.elapsed());
        let latest = earliest + round_trip.as_millis() as Millis + 1;
        self.origin.store(self.origin.load(Relaxed).clamp(earliest, latest), Relaxed);
    }

    fn elapsed(&self) -> Millis {
        self.started.elapsed().as_millis() as Millis
    }
}
