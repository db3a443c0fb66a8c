//! What the playing screen says and shows of how things stand.

use noughts_game::address::Level;
use noughts_game::rules::Outcome;

use super::Play;
use crate::round::{Round, Who};
use crate::saves::stars::{LADDER, star_for};
use crate::screens::Remark;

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
        refusal
            .or_else(|| coaching.hints.remark(round.record().position(), level))
            .or_else(|| {
                Some(Remark::DrawDeclined(level.filter(|_| self.turn.is_draw_declined)?, round.game()))
            })
            .or_else(|| round.seating.is_link_owed().then_some(Remark::SendLink))
            .or_else(|| {
                coaching
                    .values_remark(round.record().position())
                    .filter(|_| self.settings.values && round.turn_here().is_some())
            })
            .or_else(|| self.tip.filter(|_| !round.record().is_over()).map(Remark::Tip))
            .unwrap_or_else(|| self.prompt())
    }

    fn prompt(&self) -> Remark {
        let round = &self.round;
        if let Some(outcome) = round.referee.outcome() {
            return Remark::Ended(outcome, self.winner());
        }
        let Some(seat) = round.turn_here() else {
            return round
                .computer_to_move()
                .map_or(Remark::AwaitFriend, |level| Remark::Thinking(level, round.game()));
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

    pub fn winner(&self) -> Option<Who> {
        let Outcome::Won(mark) = self.round.referee.outcome()? else { return None };
        Some(self.round.who_plays(mark))
    }

    /// Whether someone at this device has won, or earned a star.
    pub fn is_celebrating(&self) -> bool {
        self.new_star.is_some()
            || self.winner().is_some_and(|who| !matches!(who, Who::Computer(..) | Who::Friend))
    }

    /// Whether the result would have earned a new star, had it come without help.
    pub fn has_missed_star(&self) -> bool {
        let unhelped = Round { is_helped: false, ..self.round.clone() };
        self.round.is_helped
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
