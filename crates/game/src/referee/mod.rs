//! The referee runs rounds between two seats: turns, the clock, offers and the score.
//!
//! It is plain data, `(state, seat, request, now) -> (state, events)`, so a game is run the same way wherever the
//! players are. Where one person holds both seats, the screen answers for the other.

mod apart;
mod clock;
mod offers;
mod series;
#[cfg(test)]
mod tests;
mod timed;

pub use apart::Concession;
pub use clock::{Clock, Millis};
pub use offers::{Offer, Terms};
pub use series::{Player, RoundId, Series};
pub use timed::INCREMENT;

use crate::record::Record;
use crate::rules::{Action, Illegal, Mark, Move, Outcome, Position};

/// What a seat may ask.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    Move(Move),
    /// Offering what the other seat has just offered accepts it.
    Offer(Offer),
    Accept,
    Decline,
    /// Takes back the seat's own offer.
    Withdraw,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Foul {
    Illegal(Illegal),
    NotYourTurn,
    /// The offer does not fit the game as it stands, or there is none to answer.
    NotOnOffer,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// The player to move in that position took that action.
    Played(Position, Action),
    Refused(Mark, Foul),
    Offered(Mark, Offer),
    /// That seat declined the offer, withdrew it, or made another in its place.
    Declined(Mark, Offer),
    /// The actions taken back, the latest first.
    TookBack(Vec<Action>),
    NewRound,
    Ended(Outcome),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Referee {
    record: Record,
    /// The score before this round.
    series: Series,
    /// A player who is never timed: the computer.
    untimed: Option<Player>,
    /// That of the player to move.
    clock: Clock,
    /// In a timed round, what X and O had left when this turn began.
    banks: Option<[Millis; 2]>,
    is_paused: bool,
    offer: Option<(Mark, Offer)>,
    /// How long after its deadline a move still counts.
    allowance: Millis,
    conceded: Option<(Mark, Concession)>,
    called_off: Option<Mark>,
}

impl Referee {
    /// Starts paused, with the turn's full time.
    pub fn new(record: Record, series: Series, untimed: Option<Player>) -> Self {
        let mut referee = Self {
            record,
            series,
            untimed,
            clock: Clock::Off,
            banks: None,
            is_paused: true,
            offer: None,
            allowance: 0,
            conceded: None,
            called_off: None,
        };
        referee.fill_banks();
        referee.begin_turn(0);
        referee
    }

    /// For a turn that was interrupted: no more than `left` remains of it.
    pub fn with_time_left(mut self, left: Millis) -> Self {
        if let Clock::Paused { left: full } = self.clock {
            // Increments can take a bank past what it began with.
            self.clock = Clock::Paused { left: if self.is_timed() { left } else { left.min(full) } };
        }
        self
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    pub fn clock(&self) -> Clock {
        self.clock
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.conceded.map(|(loser, _)| Outcome::Won(loser.other())).or(self.record.outcome())
    }

    /// Whether it has a result, or was called off.
    pub fn is_over(&self) -> bool {
        self.outcome().is_some() || self.called_off.is_some()
    }

    pub fn have_both_moved(&self) -> bool {
        self.record.len() >= 2
    }

    /// The seat whose turn it is, until the round is over.
    pub fn turn(&self) -> Option<Mark> {
        (!self.is_over()).then(|| self.record.position().to_move())
    }

    /// Who holds X, and the score before this round.
    pub fn series(&self) -> Series {
        self.series
    }

    /// The score with this round's result, if it has one.
    pub fn score(&self) -> Series {
        self.outcome().map_or(self.series, |outcome| self.series.after(outcome))
    }

    /// The clock is checked first, so a request that comes after the deadline meets the time-out.
    pub fn act(&mut self, seat: Mark, request: Request, now: Millis) -> Vec<Event> {
        let mut events = self.wake(now);
        if let Err(why) = self.consider(seat, request, now, &mut events) {
            events.push(Event::Refused(seat, why));
        }
        events
    }

    /// Lets time pass.
    pub fn wake(&mut self, now: Millis) -> Vec<Event> {
        let has_run_out = self.time_out_at().is_some_and(|time| time <= now);
        match self.turn().filter(|_| has_run_out) {
            Some(seat) if self.is_timed() => {
                self.bank_time(now);
                self.concede(seat, Concession::OutOfTime);
                vec![Event::Ended(Outcome::Won(seat.other()))]
            }
            Some(_) => self.replay(Action::TimeOut, now),
            None => Vec::new(),
        }
    }

    /// Takes an action on nobody's request, such as one that was taken back. Does nothing if it is illegal.
    pub fn replay(&mut self, action: Action, now: Millis) -> Vec<Event> {
        self.play(action, 0, now).unwrap_or_default()
    }

    /// Stops or starts the clock, keeping the time left.
    pub fn set_paused(&mut self, is_paused: bool, now: Millis) {
        self.is_paused = is_paused;
        self.clock = self.clock.set_running(!is_paused, now);
    }

    fn consider(
        &mut self,
        seat: Mark,
        request: Request,
        now: Millis,
        events: &mut Vec<Event>,
    ) -> Result<(), Foul> {
        let awaited = self.offer.filter(|&(maker, _)| maker != seat).map(|(_, offer)| offer);
        match request {
            Request::Move(_) if self.turn() == Some(seat.other()) => return Err(Foul::NotYourTurn),
            Request::Move(chosen) => events.extend(self.play(Action::Place(chosen), INCREMENT, now)?),
            Request::Offer(offer) if awaited == Some(offer) => {
                events.extend(self.grant(seat.other(), offer, now))
            }
            Request::Offer(offer) if self.may_offer(seat, offer) => {
                let replaced = self.offer.replace((seat, offer));
                events.extend(replaced.map(|(_, replaced)| Event::Declined(seat, replaced)));
                events.push(Event::Offered(seat, offer));
            }
            Request::Offer(_) => return Err(Foul::NotOnOffer),
            Request::Accept => events.extend(self.grant(seat.other(), awaited.ok_or(Foul::NotOnOffer)?, now)),
            Request::Decline => {
                events.push(Event::Declined(seat, awaited.ok_or(Foul::NotOnOffer)?));
                self.offer = None;
            }
            Request::Withdraw => {
                let (_, offer) = self.offer.take_if(|(maker, _)| *maker == seat).ok_or(Foul::NotOnOffer)?;
                events.push(Event::Declined(seat, offer));
            }
        }
        Ok(())
    }

    /// Only a move made against a running clock gains time.
    fn play(&mut self, action: Action, gain: Millis, now: Millis) -> Result<Vec<Event>, Foul> {
        if self.has_ended_off_board() {
            return Err(Foul::Illegal(Illegal::GameOver));
        }
        let before = *self.record.position();
        self.record.push(action).map_err(Foul::Illegal)?;
        if let (Some(banks), Some(left)) = (&mut self.banks, self.clock.left(now)) {
            banks[before.to_move() as usize] = left + if self.is_paused { 0 } else { gain };
        }
        self.begin_turn(now);
        let mut events = vec![Event::Played(before, action)];
        events.extend(self.outcome().map(Event::Ended));
        Ok(events)
    }

    fn begin_turn(&mut self, now: Millis) {
        let timed_seat = self.turn().filter(|&seat| Some(self.series.player(seat)) != self.untimed);
        let left = timed_seat.and_then(|seat| match self.banks {
            Some(banks) => self.have_both_moved().then_some(banks[seat as usize]),
            None => self.record.position().clock_seconds().map(|seconds| Millis::from(seconds) * 1000),
        });
        self.clock = left.map_or(Clock::Off, |left| Clock::Paused { left }).set_running(!self.is_paused, now);
        self.offer = None;
    }
}
