//! The solver for Four in a row.

mod board;
mod follow_up;
pub mod opening;
mod ordering;
mod search;

pub use board::Board;
pub use ordering::{WEIGHTS, Weights};

use noughts_game::rules::{Outcome, Position};

use super::{Bounds, Effort, Solver, TranspositionTable};
use board::CELL_COUNT;
use ordering::{Ordering, Shipped};
use search::Search;

/// Before this many plies an exact score costs seconds, and the outcome is all that Perfect needs.
const OUTCOME_ONLY_PLIES: u32 = 12;

pub struct FourInARow<O> {
    ordering: O,
    book: Option<opening::Book>,
}

impl FourInARow<Shipped> {
    pub fn new(use_book: bool) -> Self {
        Self { ordering: Shipped, book: use_book.then(opening::Book::shipped) }
    }
}

impl FourInARow<Weights> {
    /// For the fitter: a solver with no book, and weights on trial.
    pub fn ordered_by(weights: Weights) -> Self {
        Self { ordering: weights, book: None }
    }
}

impl<O: Ordering> Solver for FourInARow<O> {
    fn bounds(&mut self, position: &Position) -> Bounds {
        let board = Board::of(position);
        let left = CELL_COUNT - board.plies;
        match position.outcome() {
            Some(Outcome::Draw) => Bounds::exact(0),
            Some(Outcome::Won(_)) => Bounds::exact(-(left + 2) / 2),
            None if board.mover_threats() & board.playable() != 0 => Bounds::exact((left + 1) / 2),
            None => {
                let possible = Bounds { low: -left / 2, high: (left - 1) / 2 };
                match (&self.book, board.plies - opening::PLIES) {
                    (Some(book), 0) => possible.intersect(book.bounds(board)),
                    (Some(book), 1) => {
                        Bounds { low: possible.low.max(book.floor_a_ply_later(board)), ..possible }
                    }
                    _ => possible,
                }
            }
        }
    }

    fn probe(
        &mut self,
        position: &Position,
        alpha: i32,
        table: &mut TranspositionTable,
        effort: &mut Effort,
    ) -> i32 {
        let board = Board::of(position);
        Search { ordering: self.ordering, table, book: self.book.as_ref(), effort }.probe(
            board,
            board.opponent_threats(),
            alpha,
        )
    }

    fn seek_move(
        &mut self,
        position: &Position,
        target: i32,
        table: &mut TranspositionTable,
        effort: &mut Effort,
    ) {
        let board = Board::of(position);
        Search { ordering: self.ordering, table, book: self.book.as_ref(), effort }.seek_move(board, target);
    }

    /// Probes far from a draw are shallow and cheap, so close in from both ends.
    fn pivot(&self, Bounds { low, high }: Bounds) -> i32 {
        if high >= -low { high - 1 - (high / 4).min(3) } else { low + (-low / 4).min(3) }
    }

    fn last_turn(&self, position: &Position, score: i32) -> Option<u32> {
        let x_wins = (score > 0) == position.turns().is_multiple_of(2);
        Some(2 * (22 - score.unsigned_abs()) - u32::from(x_wins))
    }

    fn outcome_is_enough(&self, position: &Position) -> bool {
        position.turns() < OUTCOME_ONLY_PLIES
    }

    fn key(&self, position: &Position) -> u64 {
        Board::of(position).symmetric_key()
    }
}
