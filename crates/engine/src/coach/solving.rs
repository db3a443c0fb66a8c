//! The coach for a game that has a solver. All that it says is proved, and it plays perfectly.

use fastrand::Rng;
use noughts_game::messages::{Advice, Answer, Assessment, Graded};
use noughts_game::record::Record;
use noughts_game::rules::{Mark, Move, Position};

use super::{Coach, grade, hint, review, values};
use crate::oracle::{Goal, Oracle};
use crate::perfect;

pub struct SolvingCoach<'a> {
    pub oracle: &'a mut Oracle,
    pub rng: &'a mut Rng,
}

impl Coach for SolvingCoach<'_> {
    fn choose(&mut self, position: &Position) -> Move {
        let goal = perfect::goal(self.oracle, position);
        perfect::best_move(self.oracle, position, goal, self.rng).0
    }

    fn sees_forced_win(&mut self, player: Mark, position: &Position) -> bool {
        let value = self.oracle.solve(position, Goal::Outcome);
        if player == position.to_move() { value.low > 0 } else { value.high < 0 }
    }

    fn hint(&mut self, position: &Position) -> Advice {
        hint::hint(self.oracle, position, self.rng)
    }

    fn values(&mut self, position: &Position, send: &mut dyn FnMut(Answer)) {
        values::values(self.oracle, position, send);
    }

    fn review(&mut self, record: &Record, send: &mut dyn FnMut(Answer)) {
        // Of equally good moves it picks the same each time, so that a review says the same after a reload.
        review::review(self.oracle, record, &mut Rng::with_seed(0), send);
    }

    fn grade(&mut self, position: &Position, answer: Move, played: Option<Move>) -> Graded {
        grade::grade(self.oracle, position, answer, played, self.rng)
    }

    fn line(&mut self, position: &Position, first: Move) -> Vec<Move> {
        hint::line(self.oracle, position, first, self.rng)
    }

    fn best_move(&mut self, position: &Position) -> (Move, Assessment) {
        let (chosen, value) = perfect::best_move(self.oracle, position, Goal::Score, self.rng);
        (chosen, Assessment::Proved(values::forecast(self.oracle, position, value)))
    }
}
