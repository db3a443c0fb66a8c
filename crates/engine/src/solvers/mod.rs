//! Exact solvers. Each proves bounds on the mover's score; the oracle turns those into answers.

mod bounds;
pub mod five_by_five;
pub mod four_in_a_row;
mod plain;
mod retrograde;
mod solver;
mod table;
#[cfg(test)]
mod tests;

pub use bounds::{Bounds, Effort};
pub use solver::Solver;
pub use table::TranspositionTable;

use noughts_game::rules::Position;

use crate::lookahead::is_for_points;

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
