//! Time in a room: when its clock runs, when a round can be claimed, and what a failure gives back.

use noughts_game::live::{NEVER, Pace};
use noughts_game::referee::{Clock, Millis, Player};

use super::Room;
use super::seat::DAY;

/// How long a player may be away from a round whose turns are timed.
const ABSENCE: Millis = 60_000;

impl Room {
    /// Lets time pass.
    pub fn wake(&mut self, now: Millis) {
        // A timed round ended when its time did, however much later that is found out.
        let ended_at =
            self.state.referee.time_out_at().filter(|&time| time <= now && self.state.referee.is_timed());
        if ended_at.is_some() {
            self.drop_offer();
        }
        let events = self.state.referee.wake(now);
        self.follow(events, None, ended_at.unwrap_or(now));
        for link in self.seats.iter_mut().filter_map(|seat| seat.link.as_mut()) {
            link.is_spent |= link.made_at + DAY <= now;
        }
        self.settle(now);
    }

    /// For a turn that a failure has cut into, at some time that is not known: none of it so far has counted.
    pub fn restart_turn(&mut self, now: Millis) {
        if !self.state.referee.is_timed() {
            self.state.referee.rewind_clock(now);
        } else if self.state.referee.clock().is_running() {
            self.excuse(self.counted_from, now);
        }
    }

    /// Gives back the time between these two, when nobody could move. Give failures in order: each counts once.
    pub fn excuse(&mut self, from: Millis, to: Millis) {
        let (from, referee) = (from.max(self.counted_from), &mut self.state.referee);
        let had_run_out = referee.time_out_at().is_some_and(|time| time <= from);
        if from < to && referee.have_both_moved() && !referee.is_over() && !had_run_out {
            referee.extend_clock(to - from);
            self.turn_began = self.turn_began.map(|time| time + (to - from));
            self.counted_from = to;
            self.show_claim();
        }
    }

    pub(super) fn begin_turn(&mut self, now: Millis) {
        (self.turn_began, self.counted_from) = (Some(now), now);
    }

    /// Brings the clock, and all that the state says of time and presence, into line with the rest.
    pub(super) fn settle(&mut self, now: Millis) {
        self.turn_began.get_or_insert(now);
        for (seat, sitter) in self.seats.iter_mut().zip(self.state.seats.iter_mut().flatten()) {
            seat.away_since = seat.servers.is_empty().then_some(seat.away_since.unwrap_or(now));
            sitter.seat_link.take_if(|_| seat.link.is_none_or(|link| link.is_spent));
        }
        self.state.watchers = self.watchers.iter().map(|&(_, count)| count).sum();
        self.run_or_stop_clock(now);
        self.show_claim();
    }

    pub(super) fn run_or_stop_clock(&mut self, now: Millis) {
        let clock = self.state.referee.clock();
        let are_both_there = self.seats.iter().all(|seat| !seat.showing.is_empty());
        let should_run = match self.state.pace() {
            Pace::Timed(_) => clock.is_running() || clock != Clock::Off && are_both_there,
            Pace::Relaxed | Pace::TurnClock => !self.state.has_free_seat() && !self.is_empty(),
        };
        // Setting a clock that already runs would move a deadline that has passed.
        if !should_run || !clock.is_running() {
            self.state.referee.set_paused(!should_run, now);
        }
        if !clock.is_running() && self.state.referee.clock().is_running() {
            self.counted_from = now;
        }
    }

    fn show_claim(&mut self) {
        let mover = self.state.mover();
        self.state.claim_at = mover.and_then(|mover| self.claim_time(mover));
        for (player, sitter) in Player::BOTH.into_iter().zip(self.state.seats.iter_mut().flatten()) {
            let time = self.state.claim_at.filter(|_| mover == Some(player)).unwrap_or(NEVER);
            sitter.forfeits_at = self.seats[player as usize].servers.is_empty().then_some(time);
        }
    }

    /// When the round can be claimed from the player whose move it is.
    fn claim_time(&self, mover: Player) -> Option<Millis> {
        match self.state.pace() {
            _ if !self.state.referee.have_both_moved() => None,
            Pace::TurnClock if self.is_empty() => None,
            Pace::TurnClock => Some(self.seats[mover as usize].away_since? + ABSENCE),
            Pace::Timed(_) if self.state.referee.clock().is_running() => None,
            // Until its clocks start, a timed round is as relaxed as any.
            Pace::Timed(_) | Pace::Relaxed => Some(self.turn_began? + self.claim_after),
        }
    }
}
