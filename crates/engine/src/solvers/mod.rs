//! Exact solvers. Each proves bounds on the mover's score; the oracle turns those into answers.

mod bounds;
pub mod five_by_five;
pub mod four_in_a_row;
mod plain;
mod retrograde;
mod table;
#[cfg(test)]
mod tests;

pub use bounds::{Bounds, Effort};
pub use table::Table;

use noughts_game::rules::Position;

use crate::lookahead::is_for_points;

/// A solver picks its own scale for scores, but one position's score is always minus its best child's.
pub trait Solver {
    /// What is known without searching. Exact for a finished game.
    fn bounds(&mut self, position: &Position) -> Bounds;

    /// A lower bound on the score if that is above `alpha`, else an upper bound.
    /// Called only when [`Solver::bounds`] leaves it open. Means nothing once the effort is spent.
    fn probe(&mut self, position: &Position, alpha: i32, table: &mut Table, effort: &mut Effort) -> i32;

    /// The turn on which a won or lost game ends with best play. `None` where the score is a lead.
    fn last_turn(&self, position: &Position, score: i32) -> Option<u32>;

    /// Equal only for positions that must have the same score.
    fn key(&self, position: &Position) -> u64;

    /// Searches the moves in its own order until the table shows one that scores `target`, which some move does,
    /// or the effort is spent.
    fn seek_move(&mut self, _position: &Position, _target: i32, _table: &mut Table, _effort: &mut Effort) {}

    /// Where to probe next in search of the exact score.
    fn pivot(&self, _bounds: Bounds) -> i32 {
        0
    }

    /// Whether Perfect may take any winning move here, rather than the fastest.
    fn outcome_is_enough(&self, _position: &Position) -> bool {
        false
    }
}

/// Whether the game is solved outright, with no search and so no use for a table.
pub fn is_small(position: &Position) -> bool {
    position.shape().cells().len() <= 9
}

/// The best solver for a position's game and options, if any can take it.
pub fn for_game_of(position: &Position, use_book: bool) -> Option<Box<dyn Solver>> {
    Some(match position.game().id() {
        "four-in-a-row" => Box::new(four_in_a_row::FourInARow::new(use_book)),
        "five-by-five" => Box::new(five_by_five::FiveByFive::new(position, use_book)),
        "advanced" => Box::new(retrograde::Retrograde::solve_by(
            retrograde::symmetric_key_for_advanced,
            position.game(),
        )),
        // The general solvers know of wins and losses, but not of leads.
        _ if is_for_points(position) => return None,
        _ if is_small(position) => Box::new(retrograde::Retrograde::solve(position.game())),
        _ => Box::new(plain::Plain::for_game(position.game())?),
    })
}
