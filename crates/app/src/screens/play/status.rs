//! What the game screen says and shows of how things stand.

use noughts_game::address::Level;
use noughts_game::referee::{Referee, Series};
use noughts_game::rules::Outcome;

use super::{Act, Play, Remote};
use crate::round::{Origin, Round, Who};
use crate::saves::stars::{LADDER, star_for};
use crate::screens::{LiveRemark, Pointer, Remark};

/// How the computer's face looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mood {
    Calm,
    Thinking,
    Worried,
    Glad,
    Sad,
}

impl Play {
    /// The one thing to say beside the board.
    pub fn remark(&self) -> Remark {
        let (round, coaching) = (&self.round, &self.turn.coaching);
        let level = round.seating.opponent().level();
        let refusal = self.turn.refusal.map(|refusal| Remark::Refused(refusal.why));
        // What has a button, or explains why nothing happens, goes before all else.
        let (urgent, warning, away) = match self.standing() {
            away @ Some(LiveRemark::Away(_) | LiveRemark::ClocksWait | LiveRemark::Watching) => {
                (None, None, away)
            }
            warning @ Some(LiveRemark::Overdue) => (None, warning, None),
            standing => (standing, None, None),
        };
        urgent
            .map(Remark::Live)
            .or(refusal)
            .or(self.turn.helping.doubt.map(|chosen| Remark::Helper(Pointer::Doubt(chosen))))
            .or(warning.map(Remark::Live))
            .or_else(|| coaching.hints.remark(round.record().position(), level))
            .or_else(|| Some(self.remote.as_ref()?.news.clone()?.0))
            .or_else(|| {
                Some(Remark::DrawDeclined(level.filter(|_| self.turn.is_draw_declined)?, round.game()))
            })
            .or_else(|| round.seating.is_link_owed().then_some(Remark::SendLink))
            .or_else(|| {
                coaching
                    .values_remark(round.record().position())
                    .filter(|_| round.shows_values && self.allows(&Act::Hint))
            })
            .or_else(|| self.tip.filter(|_| !round.referee.is_over()).map(Remark::Tip))
            .or_else(|| self.turn.helping.remark())
            .or(away.map(Remark::Live))
            .unwrap_or_else(|| self.prompt())
    }

    fn prompt(&self) -> Remark {
        let round = &self.round;
        if let Some(outcome) = self.outcome() {
            return self.result(outcome);
        }
        if let Some(seat) = round.referee.called_off() {
            return LiveRemark::CalledOff(round.who_plays(seat)).into();
        }
        let Some(seat) = self.turn_here() else {
            return match round.computer_to_move() {
                Some(level) => Remark::Thinking(level, round.game()),
                None if round.seating.is_link() => Remark::AwaitFriend,
                None => LiveRemark::TurnOf(round.who_plays(round.record().position().to_move())).into(),
            };
        };
        match round.record().last() {
            Some((&before, action)) if round.seating.is_link() => Remark::YourTurn(before, action),
            _ => {
                let who = round.who_plays(seat);
                Remark::Prompt(
                    round.record().position().view().task,
                    Some(who).filter(|_| round.my_mark().is_none()),
                )
            }
        }
    }

    /// In a live room a winning move is no win until the server has confirmed it.
    pub(super) fn confirmed(&self) -> &Referee {
        self.remote.as_ref().map_or(&self.round.referee, |remote| &remote.room.referee)
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.confirmed().outcome()
    }

    pub fn score(&self) -> Series {
        self.confirmed().score()
    }

    pub fn winner(&self) -> Option<Who> {
        let Outcome::Won(mark) = self.outcome()? else { return None };
        Some(self.round.who_plays(mark))
    }

    pub fn result(&self, outcome: Outcome) -> Remark {
        match self.winner() {
            Some(who @ (Who::Named(_) | Who::Numbered(_))) if !self.is_celebrating() => Remark::Wins(who),
            winner => Remark::Ended(outcome, winner),
        }
    }

    /// Whether the one person at this device has lost.
    pub fn has_lost(&self) -> bool {
        let mine = self.round.my_mark().filter(|_| self.round.origin != Origin::SomeoneElse);
        mine.is_some_and(|mine| self.outcome() == Some(Outcome::Won(mine.other())))
    }

    /// Whether someone at this device has won, or earned a star.
    pub fn is_celebrating(&self) -> bool {
        let is_looking_on = self.round.seating.is_watching() || self.round.origin == Origin::SomeoneElse;
        let has_won = self.winner().is_some() && !self.has_lost() && !is_looking_on;
        has_won && !self.remote.as_ref().is_some_and(Remote::is_between_rounds) || self.new_star.is_some()
    }

    /// Whether the result dialog has come and gone.
    pub fn is_between_rounds(&self) -> bool {
        self.outcome().is_some() && self.turn.due.is_none() && self.overlay.is_none()
    }

    /// Whether the result would have earned a new star, had it come without help.
    pub fn has_missed_star(&self) -> bool {
        let unhelped = Round { is_helped: false, had_helper: [false; 2], ..self.round.clone() };
        self.round.has_had_help()
            && star_for(&unhelped).is_some_and(|level| !self.stars.has(unhelped.game(), level))
    }

    pub fn has_all_stars(&self) -> bool {
        self.stars.count(self.round.game()) == LADDER.len()
    }

    /// The level to offer after a new star.
    pub fn next_level(&self) -> Option<Level> {
        Level::ALL.get(self.new_star? as usize + 1).copied()
    }

    /// It shows only what is there for anyone to see, and on the person's turn nothing that would be a hint.
    pub fn mood(&self) -> Mood {
        let (round, position) = (&self.round, self.round.record().position());
        let person = round.my_mark().unwrap_or_default();
        let wins = |outcome: Option<Outcome>| outcome == Some(Outcome::Won(person));
        let is_threatened = || position.passed().children().any(|(_, child)| wins(child.outcome()));
        match (round.referee.outcome(), position.lead(person)) {
            (outcome @ Some(Outcome::Won(_)), _) if wins(outcome) => Mood::Sad,
            (Some(Outcome::Won(_)), _) => Mood::Glad,
            (Some(Outcome::Draw), _) => Mood::Calm,
            (_, Some(1..)) => Mood::Worried,
            _ if round.computer_to_move().is_some() && is_threatened() => Mood::Worried,
            _ if round.computer_to_move().is_some() => Mood::Thinking,
            (_, Some(..=-1)) => Mood::Glad,
            _ => Mood::Calm,
        }
    }
}
