//! Timed rounds: each player has a bank of time for the whole round, and the clock runs on that of the one to move.

use super::{Millis, Referee};
use crate::rules::Mark;

/// What a player gains with each move made on a running clock.
pub const INCREMENT: Millis = 2_000;

impl Referee {
    pub fn is_timed(&self) -> bool {
        self.banks.is_some()
    }

    /// What a player has left for the rest of a timed round.
    pub fn time_left(&self, seat: Mark, now: Millis) -> Option<Millis> {
        let banked = self.banks?[seat as usize];
        Some(self.clock.left(now).filter(|_| self.turn() == Some(seat)).unwrap_or(banked))
    }

    /// What X and O had left when this turn began.
    pub fn banks(&self) -> Option<[Millis; 2]> {
        self.banks
    }

    /// For a timed round that was sent or stored. The clock of the turn is left as it is.
    pub fn with_banks(self, banks: [Millis; 2]) -> Self {
        Self { banks: self.banks.and(Some(banks)), ..self }
    }

    /// Notes what the player to move has left, as their turn is about to end.
    pub fn bank_time(&mut self, now: Millis) {
        if let (Some(seat), Some(banks), Some(left)) = (self.turn(), &mut self.banks, self.clock.left(now)) {
            banks[seat as usize] = left;
        }
    }

    pub(super) fn fill_banks(&mut self) {
        self.banks = self.record.options().minutes().map(|minutes| [Millis::from(minutes) * 60_000; 2]);
    }
}
