//! What every exact solver provides.

use noughts_game::rules::Position;

use super::bounds::{Bounds, Effort};
use super::table::TranspositionTable;

/// A solver picks its own scale for scores, but one position's score is always minus its best child's.
pub trait Solver {
    /// What is known without searching. Exact for a finished game.
    fn bounds(&mut self, position: &Position) -> Bounds;

    /// A lower bound on the score if that is above `alpha`, else an upper bound.
    /// Called only when [`Solver::bounds`] leaves it open. Means nothing once the effort is spent.
    fn probe(
        &mut self,
        position: &Position,
        alpha: i32,
        table: &mut TranspositionTable,
        effort: &mut Effort,
    ) -> i32;

    /// The turn on which a won or lost game ends with best play. `None` where the score is a lead.
    fn last_turn(&self, position: &Position, score: i32) -> Option<u32>;

    /// Equal only for positions that must have the same score.
    fn key(&self, position: &Position) -> u64;

    /// Searches the moves in its own order until the table shows one that scores `target`, which some move does,
    /// or the effort is spent.
    fn seek_move(
        &mut self,
        _position: &Position,
        _target: i32,
        _table: &mut TranspositionTable,
        _effort: &mut Effort,
    ) {
    }

    /// Where to probe next in search of the exact score.
    fn pivot(&self, _bounds: Bounds) -> i32 {
        0
    }

    /// Whether Perfect may take any winning move here, rather than the fastest.
    fn outcome_is_enough(&self, _position: &Position) -> bool {
        false
    }
}
