//! The opening book: win, draw or loss for every position after eight plies.
//!
//! It stores no keys. A position's place is the rank of its outline (which cells are filled, mirrored to the
//! smaller form) times 70, plus the rank of its colouring (which four of the eight are X). A byte holds five
//! results in base three.

use noughts_game::rules::{Game, Options, Position};
use rustc_hash::FxHashSet;

use super::board::{Board, CELL_COUNT, mirror};
use crate::bit_sets::combinations;
use crate::solvers::Bounds;

pub const PLIES: i32 = 8;
const COLOURINGS: usize = 70;
const PER_BYTE: usize = 5;

pub struct Book {
    /// In ascending order.
    outlines: Vec<u64>,
    pub packed: Vec<u8>,
}

impl Book {
    pub fn shipped() -> Self {
        Self::from_bytes(include_bytes!("../../../../../assets/books/four-in-a-row-opening.bin"))
    }

    /// Results that `packed` is too short to hold start as wins for the mover, the commonest value.
    pub fn from_bytes(packed: &[u8]) -> Self {
        let mut outlines = Vec::new();
        list_outlines(7, PLIES as u32, 0, &mut outlines);
        let mut packed = packed.to_vec();
        packed.resize((outlines.len() * COLOURINGS).div_ceil(PER_BYTE), 0);
        Self { outlines, packed }
    }

    pub fn bounds(&self, board: Board) -> Bounds {
        let (byte, unit) = self.locate(board);
        Bounds::of_sign(1 - i32::from(self.packed[byte] / unit % 3))
    }

    /// What the positions that lead to one after nine plies say of its score: it is no better for X than any of them.
    pub fn floor_a_ply_later(&self, board: Board) -> i32 {
        let x = board.mover ^ board.taken;
        let tops =
            (0..7).map(|column| x & !(board.taken >> 1) & 0xFF << (8 * column)).filter(|&top| top != 0);
        let parent = |top: u64| Board { mover: x ^ top, taken: board.taken ^ top, plies: PLIES };
        // One that play cannot reach reads as a win for X, which says nothing.
        let floors = tops.map(parent).map(|parent| -self.bounds(parent).high);
        floors.fold(-CELL_COUNT, i32::max)
    }

    /// Records the sign of the mover's score.
    pub fn set(&mut self, board: Board, sign: i32) {
        let (byte, unit) = self.locate(board);
        let old = self.packed[byte] / unit % 3;
        self.packed[byte] = self.packed[byte] - old * unit + (1 - sign) as u8 * unit;
    }

    /// The byte that holds a position, and the place value of its digit.
    fn locate(&self, board: Board) -> (usize, u8) {
        let (mut taken, mover) = (board.taken, board.mover).min((mirror(board.taken), mirror(board.mover)));
        let outline = self.outlines.partition_point(|&outline| outline < taken);
        let (mut colouring, mut seen) = (0, 0);
        for place in 0..PLIES as usize {
            if mover & taken & taken.wrapping_neg() != 0 {
                seen += 1;
                colouring += combinations(place, seen);
            }
            taken &= taken - 1;
        }
        let index = outline * COLOURINGS + colouring;
        (index / PER_BYTE, 3u8.pow((index % PER_BYTE) as u32))
    }
}

/// Every way to pile `marks` more into the lowest `columns` columns, in ascending order.
fn list_outlines(columns: u32, marks: u32, outline: u64, found: &mut Vec<u64>) {
    if columns > 0 {
        for height in 0..=marks.min(6) {
            list_outlines(columns - 1, marks - height, outline << 8 | ((1 << height) - 1), found);
        }
    } else if marks == 0 && outline <= mirror(outline) {
        found.push(outline);
    }
}

/// Every unfinished position at the book's depth, less mirror images.
/// Depth first, so that neighbours share most of their search through the table.
pub fn book_positions() -> Vec<Position> {
    let game = Game::from_id("four-in-a-row").expect("Four in a row is registered");
    let (mut seen, mut found) = (FxHashSet::default(), Vec::new());
    let mut unvisited = vec![Position::new(game, Options::default())];
    while let Some(position) = unvisited.pop() {
        if position.outcome().is_some() || !seen.insert(Board::of(&position).symmetric_key()) {
            continue;
        }
        if position.turns() == PLIES as u32 {
            found.push(position);
        } else {
            unvisited.extend(position.children().map(|(_, child)| child));
        }
    }
    found
}
