//! What the referee needs only when the players are apart: lag, giving up, and being sent or stored.

use super::{Clock, Millis, Offer, Referee, Series};
use crate::record::Record;
use crate::rules::Mark;

/// How a round was lost off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Concession {
    Resigned,
    /// The loser was away, and the winner claimed the round.
    Left,
}

impl Referee {
    /// A referee between two people, as another one stood.
    pub fn restored(
        record: Record,
        series: Series,
        clock: Clock,
        offer: Option<(Mark, Offer)>,
        conceded: Option<(Mark, Concession)>,
    ) -> Self {
        let is_paused = !clock.is_running();
        Self { record, series, untimed: None, clock, is_paused, offer, allowance: 0, conceded }
    }

    /// Lets a move count for this long after its deadline, for the time that it spent on the way.
    pub fn allow_lag(&mut self, allowance: Millis) {
        self.allowance = allowance;
    }

    /// When the player to move will be out of time, if the clock is running.
    pub fn time_out_at(&self) -> Option<Millis> {
        match self.clock {
            Clock::Running { deadline } => Some(deadline + self.allowance),
            Clock::Off | Clock::Paused { .. } => None,
        }
    }

    /// Gives the turn its full time again.
    pub fn rewind_clock(&mut self, now: Millis) {
        let offer = self.offer;
        self.begin_turn(now);
        self.offer = offer;
    }

    /// Ends the round as a loss for that seat. Does nothing once it has a result.
    pub fn concede(&mut self, loser: Mark, how: Concession) {
        if self.outcome().is_none() {
            (self.conceded, self.clock, self.offer) = (Some((loser, how)), Clock::Off, None);
        }
    }

    /// Who lost this round off the board, and how.
    pub fn conceded(&self) -> Option<(Mark, Concession)> {
        self.conceded
    }
}
