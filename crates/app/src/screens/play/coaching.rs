//! What the coach has been asked, and has said, about the position on the board.

use noughts_game::messages::{Answer, Assessment, Forecast, Question};
use noughts_game::record::Record;
use noughts_game::rules::{Move, Position};

use crate::screens::hints::{Hints, Stage};
use crate::screens::{Remark, Thinking, World};

#[derive(Default)]
pub struct Coaching {
    pub hints: Hints,
    /// Where each move leads.
    pub values: Vec<(Move, Assessment)>,
    are_values_done: bool,
}

impl Coaching {
    pub(super) fn stop_asking(&mut self) {
        (self.hints, self.are_values_done) = (Hints::default(), true);
    }

    /// What the worker should be doing on a person's turn.
    pub(super) fn question(
        &self,
        record: &Record,
        shows_values: bool,
        thinking: &Thinking,
    ) -> Option<Question> {
        // A hint is let finish, since stopping the worker would lose all that it has learnt.
        let is_hint = |question: &Question| matches!(question, Question::Hint(_) | Question::Line(..));
        let finishing =
            thinking.unfinished().filter(|_| self.hints.stage() != Stage::Unasked).filter(is_hint);
        let values = || (shows_values && !self.are_values_done).then(|| Question::Values(record.clone()));
        finishing.or_else(|| self.hints.question(record)).or_else(values)
    }

    /// Whether the answer helps the player.
    pub(super) fn hear(
        &mut self,
        question: &Question,
        answer: Answer,
        record: &Record,
        world: &World<'_>,
    ) -> bool {
        self.hints.hear(&answer, record, world);
        match (&answer, question) {
            (&Answer::Value(chosen, value), _) => {
                self.values.retain(|known| known.0 != chosen);
                self.values.push((chosen, value));
            }
            (Answer::Done, Question::Values(_)) => self.are_values_done = true,
            _ => {}
        }
        matches!(answer, Answer::Hint(_) | Answer::Value(..))
    }

    pub(super) fn values_remark(&self, position: &Position) -> Option<Remark> {
        let (known, all) = (self.values.len(), position.legal_moves().count());
        if known < all && !self.are_values_done {
            return Some(Remark::Valuing { known, all });
        }
        // Where only some moves are proved, it is the estimates that need a warning.
        let estimate = self.values.iter().find(|value| matches!(value.1, Assessment::Estimated(_)));
        Some(match estimate.or(self.values.first())?.1 {
            Assessment::Estimated(_) => Remark::EstimatesKey,
            Assessment::Proved(forecast) => {
                Remark::ValuesKey { are_leads: matches!(forecast, Forecast::Lead(_)) }
            }
        })
    }
}
