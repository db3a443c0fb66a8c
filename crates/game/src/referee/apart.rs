//! What the referee needs for endings off the board, and when the players are apart: lag, and being sent or stored.

use super::{Clock, Millis, Offer, Referee, Series};
use crate::record::Record;
use crate::rules::Mark;

/// How a round was lost off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Concession {
    Resigned,
    /// The loser stopped playing, and the winner claimed the round.
    Left,
    OutOfTime,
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
        Self { offer, conceded, ..Self::new(record, series, None) }.with_clock(clock)
    }

    pub fn with_clock(self, clock: Clock) -> Self {
        Self { clock, is_paused: !clock.is_running(), ..self }
    }

    /// For a round that was sent or stored after that seat had called it off. An offer made since then stands.
    pub fn called_off_by(self, seat: Option<Mark>) -> Self {
        Self { called_off: seat, ..self }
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

    /// Gives a running clock this much longer.
    pub fn extend_clock(&mut self, extra: Millis) {
        if let Clock::Running { deadline } = &mut self.clock {
            *deadline += extra;
        }
    }

    /// Ends the round as a loss for that seat. Does nothing once it is over.
    pub fn concede(&mut self, loser: Mark, how: Concession) {
        if !self.is_over() {
            (self.conceded, self.clock, self.offer) = (Some((loser, how)), Clock::Off, None);
        }
    }

    /// Who lost this round off the board, and how.
    pub fn conceded(&self) -> Option<(Mark, Concession)> {
        self.conceded
    }

    pub fn may_call_off(&self) -> bool {
        !self.is_over() && !self.have_both_moved()
    }

    /// Ends the round with no result. Does nothing once both have moved.
    pub fn call_off(&mut self, seat: Mark) {
        if self.may_call_off() {
            (self.called_off, self.clock, self.offer) = (Some(seat), Clock::Off, None);
        }
    }

    /// Who called this round off.
    pub fn called_off(&self) -> Option<Mark> {
        self.called_off
    }

    pub(super) fn has_ended_off_board(&self) -> bool {
        self.conceded.is_some() || self.called_off.is_some()
    }
}
