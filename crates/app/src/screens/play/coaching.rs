//! What the coach has been asked, and has said, about the position on the board.

use noughts_game::messages::{Advice, Answer, Assessment, Forecast, Question};
use noughts_game::record::Record;
use noughts_game::rules::{Move, Position};

use crate::screens::Remark;

#[derive(Default)]
pub struct Coaching {
    pub(super) is_hint_wanted: bool,
    pub hint: Option<Advice>,
    /// Where each move leads.
    pub values: Vec<(Move, Assessment)>,
    are_values_done: bool,
}

impl Coaching {
    pub(super) fn stop_asking(&mut self) {
        (self.is_hint_wanted, self.are_values_done) = (false, true);
    }

    /// What the worker should be doing on a person's turn.
    pub(super) fn question(&self, record: &Record, shows_values: bool) -> Option<Question> {
        if self.is_hint_wanted {
            return Some(Question::Hint(record.clone()));
        }
        (shows_values && !self.are_values_done).then(|| Question::Values(record.clone()))
    }

    /// Whether the answer helps the player.
    pub(super) fn hear(&mut self, question: &Question, answer: Answer) -> bool {
        match (&answer, question) {
            (Answer::Hint(advice), _) => self.hint = Some(*advice),
            (&Answer::Value(chosen, value), _) => {
                self.values.retain(|known| known.0 != chosen);
                self.values.push((chosen, value));
            }
            (Answer::Done, Question::Hint(_)) => self.is_hint_wanted = false,
            (Answer::Done, Question::Values(_)) => self.are_values_done = true,
            _ => {}
        }
        matches!(answer, Answer::Hint(_) | Answer::Value(..))
    }

    /// What the coach is saying of a hint that was asked for.
    pub(super) fn hint_remark(&self, position: &Position) -> Option<Remark> {
        let looking = self.is_hint_wanted.then_some(Remark::Looking);
        self.hint.map(|advice| Remark::Hint(*position, advice)).or(looking)
    }

    pub(super) fn values_remark(&self) -> Option<Remark> {
        Some(match self.values.first()?.1 {
            Assessment::Estimated(_) => Remark::EstimatesKey,
            Assessment::Proved(forecast) => {
                Remark::ValuesKey { are_leads: matches!(forecast, Forecast::Lead(_)) }
            }
        })
    }
}
