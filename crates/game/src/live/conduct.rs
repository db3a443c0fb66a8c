//! What a player may do in a room, and whom it waits for. The page and the server both ask here.

use super::{Refusal, Request, RoomState, Waits};
use crate::referee::{Concession, Millis, Offer, Player};
use crate::rules::{Action, Game, OptionKind, Options};

/// The moment of a room that a request was made in. No moment comes twice, so a late repeat can do no harm.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stamp {
    pub round: u32,
    /// The number of the next move, from 1.
    pub number: u32,
    pub undone: u32,
    pub declined: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// No clock. A round can be claimed after days without a move.
    Relaxed,
    /// Each player has this many minutes for the round.
    Timed(u32),
    /// Some turns have a clock of their own, as in Advanced. A round can be claimed from someone who is away.
    TurnClock,
}

impl Pace {
    pub fn of(game: Game, options: Options) -> Self {
        match options.minutes().filter(|_| game.offers(OptionKind::Time)) {
            Some(minutes) => Self::Timed(minutes),
            None if game.offers(OptionKind::Clock) && options.clock_seconds().is_some() => Self::TurnClock,
            None => Self::Relaxed,
        }
    }
}

impl RoomState {
    pub fn pace(&self) -> Pace {
        Pace::of(self.referee.record().game(), self.referee.record().options())
    }

    pub fn stamp(&self) -> Stamp {
        let number = self.referee.record().len() as u32 + 1;
        Stamp { round: self.round, number, undone: self.undone, declined: self.declined }
    }

    /// Whether a request made at that moment still means what it meant then.
    pub fn is_current(&self, then: Stamp, request: &Request) -> bool {
        let now = self.stamp();
        match request {
            Request::Resign | Request::Claim | Request::CallOff => then.round == now.round,
            Request::Move(_) => Stamp { declined: now.declined, ..then } == now,
            Request::Offer(_) | Request::Decline | Request::Withdraw => then == now,
            _ => true,
        }
    }

    /// The offer that awaits an answer, and who made it.
    pub fn offer(&self) -> Option<(Player, Offer)> {
        self.referee.offer().map(|(maker, offer)| (self.referee.series().player(maker), offer))
    }

    /// The one rule for each act of a seated player.
    ///
    /// # Errors
    /// What the server answers if they ask it now.
    pub fn check(&self, player: Player, request: &Request, now: Millis) -> Result<(), Refusal> {
        let (referee, maker) = (&self.referee, self.offer().map(|(maker, _)| maker));
        let is_allowed = match *request {
            Request::Hidden(_) | Request::Link(_) => true,
            Request::Join(_) | Request::Cancel => self.has_free_seat(),
            _ if self.has_free_seat() => false,
            Request::Move(_) if self.mover() == Some(player.other()) => return Err(Refusal::NotYourTurn),
            Request::Move(chosen)
                if referee.is_over() || referee.record().position().target(chosen).is_err() =>
            {
                return Err(Refusal::IllegalMove);
            }
            Request::Offer(offer) if self.offer() == Some((player, offer)) => return Err(Refusal::Late),
            // This accepts it, which takes no right to make it.
            Request::Offer(offer) if self.offer() == Some((player.other(), offer)) => true,
            // Both phones have counted the result by now.
            Request::Offer(Offer::TakeBack) if referee.is_over() => false,
            Request::Offer(offer) => referee.may_offer(self.mark(player), offer),
            Request::Decline => maker == Some(player.other()),
            Request::Withdraw => maker == Some(player),
            Request::Resign => !referee.is_over(),
            Request::Claim => self.may_claim(player, now),
            Request::CallOff => referee.may_call_off(),
            Request::TurnAway => self.is_new && player == Player::One,
            Request::Rejoin(_) => false,
            Request::Move(_) | Request::Say(_) | Request::Remove | Request::Invite(_) => true,
        };
        if is_allowed { Ok(()) } else { Err(Refusal::NotNow) }
    }

    /// When a player may claim the round, if nothing happens first.
    pub fn claim_time(&self, player: Player) -> Option<Millis> {
        self.claim_at.filter(|_| self.mover() == Some(player.other()))
    }

    pub fn may_claim(&self, player: Player, now: Millis) -> bool {
        self.claim_time(player).is_some_and(|time| time <= now)
    }

    /// Whether the room shows that a request made at that moment was carried out.
    pub fn has_done(&self, you: Player, then: Stamp, request: &Request) -> bool {
        let (referee, is_same_round) = (&self.referee, then.round == self.round);
        match *request {
            Request::Move(chosen) => {
                let played = referee.record().actions().get((then.number as usize).wrapping_sub(1));
                is_same_round && played == Some(&Action::Place(chosen))
            }
            Request::Resign => {
                is_same_round && referee.conceded() == Some((self.mark(you), Concession::Resigned))
            }
            Request::Offer(offer) => self.offer() == Some((you, offer)),
            Request::Invite(token) => {
                self.sitter(you.other()).is_some_and(|friend| friend.seat_link == Some(token.check()))
            }
            Request::Join(_) | Request::Rejoin(_) => true,
            _ => false,
        }
    }

    /// Whether there is no point in sending a request again: it was carried out, or it no longer can be.
    pub fn has_settled(&self, you: Player, then: Stamp, request: &Request) -> bool {
        self.has_done(you, then, request)
            || !self.is_current(then, request)
            || self.check(you, request, 0).is_err()
    }

    pub fn waits(&self, you: Player) -> Waits {
        let answerer = self.offer().map(|(maker, _)| maker.other());
        match [self.mover(), answerer] {
            _ if self.has_free_seat() => Waits::Joiner,
            awaited if awaited.contains(&Some(you)) => Waits::You,
            [None, None] => Waits::Nobody,
            _ => Waits::Friend,
        }
    }
}
