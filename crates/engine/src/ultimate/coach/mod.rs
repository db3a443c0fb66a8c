//! Ultimate's coach. It estimates until the search has a proof, and says which it is giving.

mod grade;
mod hint;
mod reasons;
mod review;
mod study;
#[cfg(test)]
mod tests;
mod values;

use fastrand::Rng;
use noughts_game::address::Level;
use noughts_game::messages::{Advice, Answer, Assessment, Graded};
use noughts_game::record::Record;
use noughts_game::rules::{Mark, Move, Position};

pub use values::assess;

use super::levels;
use super::search::Search;
use super::short_wins::fastest_win;
use super::state::State;
use crate::coach::Coach;

/// Few enough for a hint to come within 200 ms in a browser.
pub const HINT_PLAYOUTS: u32 = 40_000;
/// Enough to prove every defence in the puzzles.
const DEFENCE_PLAYOUTS: u32 = 100_000;

pub struct UltimateCoach<'a> {
    pub level: Level,
    pub search: &'a mut Search,
    pub rng: &'a mut Rng,
}

impl Coach for UltimateCoach<'_> {
    fn choose(&mut self, position: &Position) -> Move {
        levels::choose(self.level, &State::of(position), self.search, self.rng).into()
    }

    fn sees_forced_win(&mut self, player: Mark, position: &Position) -> bool {
        let state = State::of(position);
        let wins = |state: State| fastest_win(&state).is_some();
        if player == state.mover() { wins(state) } else { state.moves().all(|spot| wins(state.after(spot))) }
    }

    fn hint(&mut self, position: &Position) -> Advice {
        hint::hint(self.search, &State::of(position), HINT_PLAYOUTS)
    }

    fn values(&mut self, position: &Position, send: &mut dyn FnMut(Answer)) {
        values::values(self.search, &State::of(position), send);
    }

    fn review(&mut self, record: &Record, send: &mut dyn FnMut(Answer)) {
        review::review(self.search, record.positions(), record.actions(), send);
    }

    fn grade(&mut self, position: &Position, answer: Move, played: Option<Move>) -> Graded {
        grade::grade(self.search, position, answer, played)
    }

    fn line(&mut self, position: &Position, first: Move) -> Vec<Move> {
        hint::line(self.search, &State::of(position), first.into())
    }

    fn best_move(&mut self, position: &Position) -> (Move, Assessment) {
        let (best, standing) = hint::best_move(self.search, &State::of(position), DEFENCE_PLAYOUTS);
        (best.into(), standing)
    }
}
