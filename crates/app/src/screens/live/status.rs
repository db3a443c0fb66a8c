//! What a live room shows, and says of how things stand.

use noughts_game::live::{Phrase, Refusal, Request};
use noughts_game::referee::Offer;
use noughts_game::rules::{Outcome, Position};

use super::Live;
use crate::round::Who;
use crate::screens::Remark;

/// One failed try may be a hiccup.
const FAILURES_TO_MENTION: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Connecting,
    /// No server answers. We keep trying.
    Unreachable,
    Refused(Refusal),
    /// The maker, waiting for someone to join.
    Inviting,
    /// A visitor, who may take the free seat.
    Invited,
    Board,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Note {
    /// The same as on one device.
    Plain(Remark),
    TurnOf(Who),
    /// The winner, if there is one.
    Ended(Outcome, Option<Who>),
    Reconnecting,
    Pending,
    Withdrawn,
    Refused(Refusal),
    /// The player to move in that position ran out of time.
    TimeUp(Position),
    Joined(Who),
    /// They are waiting for our answer.
    Offered(Who, Offer),
    /// We are waiting for theirs.
    Asked(Who),
    Declined(Who),
    Away(Who),
    Claimable(Who),
    Back(Who),
    Said(Who, Phrase),
}

impl Live {
    pub fn stage(&self) -> Stage {
        match (self.problem, self.room(), self.client.you()) {
            (Some(why), ..) => Stage::Refused(why),
            (_, None, _) if self.client.failures() >= FAILURES_TO_MENTION => Stage::Unreachable,
            (_, None, _) => Stage::Connecting,
            (_, Some(room), _) if !room.has_free_seat() => Stage::Board,
            (.., Some(_)) => Stage::Inviting,
            (.., None) => Stage::Invited,
        }
    }

    /// The result that the server has confirmed.
    pub fn outcome(&self) -> Option<Outcome> {
        self.room()?.referee.outcome()
    }

    /// Whether this device has a seat in a round that is on.
    pub fn is_playing(&self) -> bool {
        self.stage() == Stage::Board && self.client.you().is_some() && self.outcome().is_none()
    }

    pub fn is_my_turn(&self) -> bool {
        let turn = self.room().and_then(|room| Some(room.referee.series().player(room.referee.turn()?)));
        self.is_playing() && turn == self.client.you() && !self.client.is_committed()
    }

    pub fn winner(&self) -> Option<Who> {
        let (round, Outcome::Won(mark)) = (self.round.as_ref()?, self.outcome()?) else { return None };
        Some(round.who_plays(mark))
    }

    /// The one thing to say beside the board.
    pub fn note(&self) -> Option<Note> {
        let refusal = self.refusal.map(|refusal| Note::Plain(Remark::Refused(refusal.why)));
        let news = self.news.as_ref().map(|news| news.0.clone());
        // What has a button, or explains why nothing happens, goes before the news.
        let (standing, lesser) = match self.standing() {
            lesser @ Some(Note::Away(_) | Note::Ended(..)) => (None, lesser),
            standing => (standing, None),
        };
        standing.or(refusal).or(news).or(lesser).or_else(|| self.prompt())
    }

    /// A state of affairs that is announced once, when it begins.
    pub(super) fn standing(&self) -> Option<Note> {
        let round = self.round.as_ref().filter(|_| matches!(self.stage(), Stage::Board | Stage::Inviting))?;
        if self.is_overdue {
            return Some(Note::Pending);
        }
        if !self.client.is_connected() {
            return Some(Note::Reconnecting);
        }
        let ended = self.outcome().map(|outcome| Note::Ended(outcome, self.winner()));
        let Some(opponent) = self.client.you().map(|you| round.who(you.other())) else { return ended };
        let forfeits_at = self.opponent_forfeits_at();
        let is_asking = matches!(self.client.pending(), Some(Request::Offer(_)));
        Some(match round.referee.offer() {
            _ if self.may_claim && self.waived != forfeits_at => Note::Claimable(opponent),
            Some((maker, offer)) if Some(maker) != round.my_mark() => Note::Offered(opponent, offer),
            standing if standing.is_some() || is_asking => Note::Asked(opponent),
            _ if forfeits_at.is_some() && !self.is_my_turn() => Note::Away(opponent),
            _ => ended?,
        })
    }

    fn prompt(&self) -> Option<Note> {
        let round = self.round.as_ref()?;
        if self.is_my_turn() {
            return Some(Note::Plain(Remark::Prompt(round.record().position().view().task, None)));
        }
        Some(Note::TurnOf(round.who_plays(round.referee.turn()?)))
    }
}
