//! What the coach has been asked, and has said, about the position on the board.

use crate::platform::page;
use crate::platform::storage::settings;
use crate::protocol::{Advice, Answer, Forecast, Question};
use crate::record::Record;
use crate::rules::{Move, Position};
use crate::session::Session;
use crate::ui::board::Decor;

#[derive(Default)]
pub(super) struct Coaching {
    hint_wanted: bool,
    hint: Option<Advice>,
    values: Vec<(Move, Forecast)>,
    values_done: bool,
}

impl Coaching {
    pub fn ask_for_hint(&mut self, session: &Session) {
        match &self.hint {
            Some(hint) => page::announce(&hint.text),
            None => self.hint_wanted = session.person_to_move(),
        }
    }

    pub fn stop_asking(&mut self) {
        (self.hint_wanted, self.values_done) = (false, true);
    }

    /// What the worker should be doing on a person's turn.
    pub fn question(&self, record: &Record) -> Option<Question> {
        if self.hint_wanted {
            return Some(Question::Hint(record.clone()));
        }
        (settings().values && !self.values_done && !record.is_over())
            .then(|| Question::Values(record.clone()))
    }

    /// Whether the answer helps the player.
    pub fn hear(&mut self, question: &Question, answer: Answer) -> bool {
        let helps = answer != Answer::Done;
        match (answer, question) {
            (Answer::Hint(hint), _) => {
                page::announce(&hint.text);
                self.hint = Some(hint);
            }
            (Answer::Value(chosen, forecast), _) => self.values.push((chosen, forecast)),
            (Answer::Done, Question::Hint(_)) => self.hint_wanted = false,
            (Answer::Done, Question::Values(_)) => self.values_done = true,
            _ => return false,
        }
        helps
    }

    pub fn decorate(&self, position: &Position, decor: &mut Decor) {
        if let Some(hint) = &self.hint {
            decor.highlighted = hint.cells;
            decor.suggested = position.target(hint.chosen).ok();
        }
        if settings().values {
            decor.values.clone_from(&self.values);
        }
    }

    /// What the status line should say for the coach, if anything.
    pub fn remark(&self, position: &Position) -> Option<&str> {
        match &self.hint {
            Some(hint) => Some(&hint.text),
            None if self.hint_wanted => Some("Looking for the best move…"),
            None if self.values.is_empty() || !settings().values => None,
            None if position.game().rules().keeps_score() => {
                Some("Each number is your final lead with best play")
            }
            None => Some("▲ wins, = draws, ▼ loses, in that many moves"),
        }
    }
}
