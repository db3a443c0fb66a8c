//! A hint for one position, in steps: a nudge, then the move and its reason, then the line played out.

use noughts_game::address::Level;
use noughts_game::messages::{Advice, Answer, Assessment, Question};
use noughts_game::record::Record;
use noughts_game::rules::Position;

use super::demonstration::Demonstration;
use super::{Command, Remark, World};
use crate::saves::tips::{Tip, Tips};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    #[default]
    Unasked,
    Nudge,
    Move,
    /// Until the line arrives. After that it is at the move again.
    Line,
}

#[derive(Default)]
pub struct Hints {
    stage: Stage,
    advice: Option<Advice>,
    demonstration: Option<Demonstration>,
    /// Whether the stage has changed since the player was last told.
    is_news: bool,
    warns_of_estimates: bool,
}

/// A hint as it is to be put into words.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hint {
    pub position: Position,
    pub advice: Advice,
    /// Whether to keep the move back.
    pub is_nudge: bool,
    /// The opponent, if that is the computer.
    pub against: Option<Level>,
    /// Whether it is the first that is only an estimate, and so says that they are.
    pub warns_of_estimates: bool,
}

impl Hints {
    /// Goes one step further, unless a refusal has taken the last step's place, which then comes back.
    pub fn ask(&mut self, is_covered: bool) {
        self.skip_to(match self.stage {
            Stage::Nudge | Stage::Move if is_covered => self.stage,
            Stage::Unasked => Stage::Nudge,
            Stage::Nudge => Stage::Move,
            Stage::Move | Stage::Line => Stage::Line,
        });
    }

    pub fn skip_to(&mut self, stage: Stage) {
        (self.stage, self.demonstration, self.is_news) = (stage, None, stage != Stage::Line);
    }

    pub fn stage(&self) -> Stage {
        self.stage
    }

    /// The advice, if the board should show it now.
    pub fn marked(&self) -> Option<Advice> {
        self.advice.filter(|_| self.stage >= Stage::Move && self.demonstration.is_none())
    }

    /// What the board should show in place of the game.
    pub fn demonstration(&self) -> Option<&Record> {
        self.demonstration.as_ref().map(|demonstration| &demonstration.record)
    }

    /// Gives the board back. Whether it had been taken.
    pub fn interrupt(&mut self) -> bool {
        self.demonstration.take().is_some()
    }

    pub fn question(&self, record: &Record) -> Option<Question> {
        match (self.stage, self.advice) {
            (Stage::Unasked, _) => None,
            (_, None) => Some(Question::Hint(record.clone())),
            (Stage::Line, Some(advice)) => Some(Question::Line(record.clone(), advice.chosen)),
            _ => None,
        }
    }

    pub fn hear(&mut self, answer: &Answer, record: &Record, world: &World<'_>) {
        match answer {
            Answer::Hint(advice) => self.advice = Some(*advice),
            Answer::Line(line) => {
                self.stage = Stage::Move;
                self.demonstration = Some(Demonstration::new(record.clone(), line.clone(), world.now));
            }
            _ => {}
        }
    }

    /// Moves a demonstration on, and speaks a step once it is known.
    pub fn advance(
        &mut self,
        position: &Position,
        against: Option<Level>,
        world: &World<'_>,
        commands: &mut Vec<Command>,
    ) {
        if let Some(demonstration) = self.demonstration.take() {
            self.demonstration = demonstration.go_on(world, commands);
            // Hearing the hint again tells that the board is back as it was.
            self.is_news = self.demonstration.is_none();
        }
        let is_estimate =
            self.marked().is_some_and(|advice| matches!(advice.outlook, Assessment::Estimated(_)));
        if is_estimate && !self.warns_of_estimates && !world.saves.get::<Tips>().has_shown(Tip::Estimate) {
            self.warns_of_estimates = true;
            commands.push(Command::Save(world.saves.edit(|tips: &mut Tips| tips.note(Tip::Estimate))));
        }
        if self.advice.is_some() && std::mem::take(&mut self.is_news) {
            commands.extend(self.remark(position, against).map(Command::Announce));
        }
    }

    pub fn remark(&self, position: &Position, against: Option<Level>) -> Option<Remark> {
        Some(match (self.stage, self.advice) {
            (Stage::Unasked, _) => return None,
            _ if self.demonstration.is_some() => Remark::Demonstrating,
            (_, None) => Remark::Looking,
            (stage, Some(advice)) => Remark::Hint(Hint {
                position: *position,
                advice,
                is_nudge: stage == Stage::Nudge,
                against,
                warns_of_estimates: self.warns_of_estimates,
            }),
        })
    }
}
