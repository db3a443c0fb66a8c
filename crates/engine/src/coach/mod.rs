//! The coach: moves, hints, the value of every move, and reviews. It calls proved only what has been.

mod ending;
pub mod estimating;
pub(crate) mod faults;
mod grade;
mod hint;
mod ideas;
pub(crate) mod praise;
mod review;
pub(crate) mod rivals;
pub mod solving;
#[cfg(test)]
mod tests;
mod values;

pub use hint::{hint, line};
pub use values::forecast;

use noughts_game::messages::{Advice, Answer, Assessment, Graded};
use noughts_game::record::Record;
use noughts_game::rules::{Mark, Move, Position};

/// All that the computer can be asked about a game. Every position given to it is unfinished, except in a review.
pub trait Coach {
    /// The computer's move, at the level that this coach was chosen for.
    fn choose(&mut self, position: &Position) -> Move;

    /// Whether `player`, to move or not, has a forced win within the furthest that this coach looks.
    fn sees_forced_win(&mut self, player: Mark, position: &Position) -> bool;

    /// A good move, and the reason for it.
    fn hint(&mut self, position: &Position) -> Advice;

    /// Sends where each legal move leads.
    fn values(&mut self, position: &Position, send: &mut dyn FnMut(Answer));

    /// Sends a judgement on each action, from the last to the first.
    fn review(&mut self, record: &Record, send: &mut dyn FnMut(Answer));

    /// How good `answer` is, beside the move that was `played` in its place.
    fn grade(&mut self, position: &Position, answer: Move, played: Option<Move>) -> Graded;

    /// `first`, and good play by both sides after it.
    fn line(&mut self, position: &Position, first: Move) -> Vec<Move>;

    /// The move that wins soonest or holds out longest, and how the mover stands.
    fn best_move(&mut self, position: &Position) -> (Move, Assessment);
}
