//! The computer: solvers, levels, the coach and the puzzles. In the browser it runs in the worker.

pub(crate) mod coach;
pub(crate) mod levels;
mod lookahead;
pub(crate) mod notes;
pub(crate) mod oracle;
pub(crate) mod perfect;
pub(crate) mod puzzles;
pub(crate) mod solvers;
#[cfg(test)]
mod tests;

use fastrand::Rng;

use crate::protocol::{Answer, Question};
use crate::record::setup::Level;
use crate::rules::{Move, Position};
use oracle::{Goal, Oracle};

/// Leaves the worker well within 64 MB.
pub(crate) const TABLE_MEGABYTES: usize = 32;

/// Answers questions about any game, and remembers what it can between them.
pub struct Engine {
    oracle: Option<Oracle>,
    rng: Rng,
}

impl Engine {
    /// The seed decides between equal moves.
    pub fn new(seed: u64) -> Self {
        Self { oracle: None, rng: Rng::with_seed(seed) }
    }

    /// Sends the answers to a question from the page, each as soon as it is proved.
    pub fn respond(&mut self, question: &str, send: &mut dyn FnMut(&str)) {
        let question = Question::decode(question).expect("the page and the worker are of one version");
        self.answer(&question, &mut |answer| send(&answer.encode()));
        send(&Answer::Done.encode());
    }

    pub(crate) fn answer(&mut self, question: &Question, send: &mut dyn FnMut(Answer)) {
        match question {
            Question::Move(level, record) => send(Answer::Move(self.choose(*level, record.position()))),
            Question::Hint(record) => {
                let (oracle, rng) = self.fitted(record.position());
                send(Answer::Hint(coach::hint(oracle, record.position(), rng)));
            }
            Question::Values(record) => {
                coach::values(self.fitted(record.position()).0, record.position(), send)
            }
            Question::Review(record) => {
                let (oracle, rng) = self.fitted(record.position());
                coach::review(oracle, record, rng, send);
            }
            Question::Defence(record) => {
                let (oracle, rng) = self.fitted(record.position());
                let (chosen, value) = perfect::best_move(oracle, record.position(), Goal::Score, rng);
                send(Answer::Value(chosen, coach::forecast(oracle, record.position(), value)));
            }
            Question::Puzzle(number) => send(Answer::Puzzle(puzzles::numbered(*number))),
        }
    }

    /// The computer's move in an unfinished game.
    pub(crate) fn choose(&mut self, level: Level, position: &Position) -> Move {
        if level != Level::Perfect {
            return levels::choose(level, position, &mut self.rng);
        }
        let (oracle, rng) = self.fitted(position);
        let goal = perfect::goal(oracle, position);
        perfect::best_move(oracle, position, goal, rng).0
    }

    fn fitted(&mut self, position: &Position) -> (&mut Oracle, &mut Rng) {
        self.oracle.take_if(|oracle| !oracle.suits(position));
        (self.oracle.get_or_insert_with(|| Oracle::new(position, TABLE_MEGABYTES, true)), &mut self.rng)
    }
}
