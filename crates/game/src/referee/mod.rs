//! The referee runs rounds between two seats: turns, the clock, offers and the score.
//!
//! It is plain data, `(state, seat, request, now) -> (state, events)`, so a game is run the same way wherever the
//! players are. Where one person holds both seats, the screen answers for the other.

mod apart;
mod clock;
mod series;
#[cfg(test)]
mod tests;

pub use apart::Concession;
pub use clock::{Clock, Millis};
pub use series::{Player, RoundId, Series};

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
}

/// What needs both seats' consent. An offer lapses with the next action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Offer {
    /// Back to the last turn of whoever asks.
    TakeBack,
    Draw,
    /// A new round with the same sides.
    Restart,
    /// A new round, after a result, in which the other player takes X.
    NextRound,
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
    clock: Clock,
    is_paused: bool,
    offer: Option<(Mark, Offer)>,
    /// How long after its deadline a move still counts.
    allowance: Millis,
    conceded: Option<(Mark, Concession)>,
}

impl Referee {
    /// Starts paused, with the turn's full time.
    pub fn new(record: Record, series: Series, untimed: Option<Player>) -> Self {
        let (clock, is_paused) = (Clock::Off, true);
        let mut referee =
            Self { record, series, untimed, clock, is_paused, offer: None, allowance: 0, conceded: None };
        referee.begin_turn(0);
        referee
    }

    /// For a turn that was interrupted: no more than `left` remains of it.
    pub fn with_time_left(mut self, left: Millis) -> Self {
        if let Clock::Paused { left: full } = self.clock {
            self.clock = Clock::Paused { left: left.min(full) };
        }
        self
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    pub fn clock(&self) -> Clock {
        self.clock
    }

    /// The offer that awaits an answer, and who made it.
    pub fn offer(&self) -> Option<(Mark, Offer)> {
        self.offer
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.conceded.map(|(loser, _)| Outcome::Won(loser.other())).or(self.record.outcome())
    }

    /// The seat whose turn it is, until the round is over.
    pub fn turn(&self) -> Option<Mark> {
        self.outcome().is_none().then(|| self.record.position().to_move())
    }

    /// Who holds X, and the score before this round.
    pub fn series(&self) -> Series {
        self.series
    }

    /// The score with this round's result, if it has one.
    pub fn score(&self) -> Series {
        self.outcome().map_or(self.series, |outcome| self.series.after(outcome))
    }

    pub fn may_offer(&self, seat: Mark, offer: Offer) -> bool {
        match offer {
            Offer::TakeBack | Offer::Draw if self.conceded.is_some() => false,
            Offer::TakeBack => self.record.len() > seat as usize,
            Offer::Draw => self.record.may_agree_draw(),
            Offer::Restart => true,
            Offer::NextRound => self.outcome().is_some(),
        }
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
        if has_run_out { self.replay(Action::TimeOut, now) } else { Vec::new() }
    }

    /// Takes an action on nobody's request, such as one that was taken back. Does nothing if it is illegal.
    pub fn replay(&mut self, action: Action, now: Millis) -> Vec<Event> {
        self.play(action, now).unwrap_or_default()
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
            Request::Move(chosen) => events.extend(self.play(Action::Place(chosen), now)?),
            Request::Offer(offer) if awaited == Some(offer) => {
                events.extend(self.grant(seat.other(), offer, now))
            }
            Request::Offer(offer) if self.may_offer(seat, offer) => {
                self.offer = Some((seat, offer));
                events.push(Event::Offered(seat, offer));
            }
            Request::Offer(_) => return Err(Foul::NotOnOffer),
            Request::Accept => events.extend(self.grant(seat.other(), awaited.ok_or(Foul::NotOnOffer)?, now)),
            Request::Decline => {
                events.push(Event::Declined(seat, awaited.ok_or(Foul::NotOnOffer)?));
                self.offer = None;
            }
        }
        Ok(())
    }

    fn play(&mut self, action: Action, now: Millis) -> Result<Vec<Event>, Foul> {
        if self.conceded.is_some() {
            return Err(Foul::Illegal(Illegal::GameOver));
        }
        let before = *self.record.position();
        self.record.push(action).map_err(Foul::Illegal)?;
        self.begin_turn(now);
        let mut events = vec![Event::Played(before, action)];
        events.extend(self.outcome().map(Event::Ended));
        Ok(events)
    }

    fn grant(&mut self, maker: Mark, offer: Offer, now: Millis) -> Vec<Event> {
        let event = match offer {
            Offer::Draw => return self.replay(Action::AgreeDraw, now),
            Offer::TakeBack => Event::TookBack(self.take_back(maker)),
            Offer::Restart | Offer::NextRound => {
                self.series = self.score();
                if offer == Offer::NextRound {
                    self.series.x = self.series.x.other();
                }
                self.record = self.record.truncated(0);
                self.conceded = None;
                Event::NewRound
            }
        };
        self.begin_turn(now);
        vec![event]
    }

    fn take_back(&mut self, seat: Mark) -> Vec<Action> {
        let mut taken = Vec::new();
        while let Some(action) = self.record.pop() {
            taken.push(action);
            if self.turn() == Some(seat) {
                break;
            }
        }
        taken
    }

    fn begin_turn(&mut self, now: Millis) {
        let is_timed = self.turn().is_some_and(|seat| Some(self.series.player(seat)) != self.untimed);
        let seconds = self.record.position().clock_seconds().filter(|_| is_timed);
        let wound =
            seconds.map_or(Clock::Off, |seconds| Clock::Paused { left: Millis::from(seconds) * 1000 });
        self.clock = wound.set_running(!self.is_paused, now);
        self.offer = None;
    }
}
