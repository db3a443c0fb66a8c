//! Four in a row as bitboards: a byte for each column, with the bottom row in its lowest bit.

use noughts_game::rules::{Cells, Position};

pub(super) const BOTTOM: u64 = 0x0001_0101_0101_0101;
pub(super) const ALL: u64 = BOTTOM * 0b11_1111;
/// Rows 1, 3 and 5, counted from the bottom.
pub(super) const ODD_ROWS: u64 = BOTTOM * 0b01_0101;
pub(super) const EVEN_ROWS: u64 = ODD_ROWS << 1;
pub(super) const CELL_COUNT: i32 = 42;
/// Bit distances between neighbours across and along the two diagonals.
const SIDEWAYS: [u32; 3] = [8, 7, 9];

#[derive(Clone, Copy, Default)]
pub struct Board {
    pub(super) mover: u64,
    pub(super) taken: u64,
    pub(super) plies: i32,
}

impl Board {
    pub fn of(position: &Position) -> Self {
        let bits =
            |cells: Cells| cells.iter().map(|cell| 1 << (cell.index() % 7 * 8 + 5 - cell.index() / 7)).sum();
        let taken: u64 = bits(position.taken());
        Self { mover: bits(position.marks(position.to_move())), taken, plies: taken.count_ones() as i32 }
    }

    pub(super) fn playable(self) -> u64 {
        (self.taken + BOTTOM) & ALL
    }

    pub(super) fn play(self, cell: u64) -> Self {
        Self { mover: self.mover ^ self.taken, taken: self.taken | cell, plies: self.plies + 1 }
    }

    /// The empty cells that would give the mover four.
    pub(super) fn mover_threats(self) -> u64 {
        completing_cells(self.mover) & !self.taken
    }

    /// The empty cells that would give the opponent four.
    pub(super) fn opponent_threats(self) -> u64 {
        completing_cells(self.mover ^ self.taken) & !self.taken
    }

    /// Unique to the position: each column holds the mover's marks under a bit that tops the pile.
    pub(super) fn key(self) -> u64 {
        self.mover + self.taken + BOTTOM
    }

    /// The same for a position and its mirror image.
    pub fn symmetric_key(self) -> u64 {
        self.key().min(mirror(self.key()))
    }
}

pub(super) fn mirror(cells: u64) -> u64 {
    cells.swap_bytes() >> 8
}

/// The cells, empty or not, that line up with three of `marks`.
pub(super) fn completing_cells(marks: u64) -> u64 {
    let mut cells = marks << 1 & marks << 2 & marks << 3;
    for step in SIDEWAYS {
        let pairs = marks & marks << step;
        cells |= pairs << step & (marks << (3 * step) | marks >> step);
        cells |= pairs >> (2 * step) & (marks >> (3 * step) | marks << step);
    }
    cells & ALL
}

/// How many rows and diagonals through a cell hold none of `marks`.
pub(super) fn open_lines_through(cell: u64, marks: u64) -> i32 {
    let free = ALL & !marks;
    let along = |step: u32| {
        let (pairs, near) = (free & free >> step, cell | cell >> step);
        (pairs & pairs >> (2 * step) & (near | near >> (2 * step))).count_ones()
    };
    SIDEWAYS.map(along).iter().sum::<u32>() as i32
}

pub(super) fn has_four(marks: u64) -> bool {
    let fours = |step: u32| {
        let pairs = marks & marks >> step;
        pairs & pairs >> (2 * step)
    };
    fours(1) | fours(7) | fours(8) | fours(9) != 0
}

/// Each of `cells` and everything above it in its column.
pub(super) fn from_here_up(cells: u64) -> u64 {
    const LID: u64 = BOTTOM << 6;
    (cells | (LID - cells)) & ALL
}
