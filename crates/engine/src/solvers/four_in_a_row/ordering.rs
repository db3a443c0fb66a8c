//! Which move to try first.

use super::board::{Board, EVEN_ROWS, ODD_ROWS, open_lines_through};

/// What each of [`features`] counts for.
pub type Weights = [i32; 10];

/// `workshop fit-ordering` starts from these, and reports whether others do better.
pub const WEIGHTS: Weights = [16, 8, 36, 13, -35, 18, 6, 2, 2, 1];

/// How many lines pass through each cell, by bit.
#[rustfmt::skip]
const LINES_THROUGH: [u8; 64] = [
    3, 4, 5, 5, 4, 3, 0, 0,
    4, 6, 8, 8, 6, 4, 0, 0,
    5, 8, 11, 11, 8, 5, 0, 0,
    7, 10, 13, 13, 10, 7, 0, 0,
    5, 8, 11, 11, 8, 5, 0, 0,
    4, 6, 8, 8, 6, 4, 0, 0,
    3, 4, 5, 5, 4, 3, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0,
];

/// Keeps every promise positive, whatever weights the fitter tries.
const BASE: i32 = 1 << 16;

/// Where a search gets its weights. A type, so that the shipped ones are constants in the inner loop.
pub trait Ordering: Copy {
    fn weights(self) -> Weights;
}

#[derive(Clone, Copy)]
pub struct Shipped;

impl Ordering for Shipped {
    fn weights(self) -> Weights {
        WEIGHTS
    }
}

impl Ordering for Weights {
    fn weights(self) -> Weights {
        self
    }
}

/// How likely a move is to be best, from the mover's threats before and after it.
pub(super) fn promise(ordering: impl Ordering, board: Board, cell: u64, before: u64, after: u64) -> i32 {
    let (features, weights) = (features(board, cell, before, after), ordering.weights());
    BASE + (0..features.len()).map(|index| features[index] * weights[index]).sum::<i32>()
}

#[inline(always)]
fn features(board: Board, cell: u64, before: u64, after: u64) -> [i32; 10] {
    let own_rows = if board.plies % 2 == 0 { ODD_ROWS } else { EVEN_ROWS };
    let playable = board.play(cell).playable();
    let count = |cells: u64| cells.count_ones() as i32;
    let wastes_a_threat = before & cell << 1 != 0;
    // It takes the last cell in its column that the opponent could have played.
    let closes_a_column = before & cell << 2 != 0;
    [
        count(after),
        count(after & own_rows & !playable),
        count(after & playable),
        count(after & after >> 1),
        wastes_a_threat.into(),
        closes_a_column.into(),
        (cell & EVEN_ROWS != 0).into(),
        open_lines_through(cell, board.mover ^ board.taken),
        open_lines_through(cell, board.mover),
        LINES_THROUGH[cell.trailing_zeros() as usize & 63].into(),
    ]
}
