//! 5 x 5 as bit sets: of its 25 cells, and of its 48 possible threes.

use noughts_game::rules::{Count, Position, Shape};

use crate::bit_sets::{bits, turned};

const ALL_CELLS: u32 = (1 << 25) - 1;
/// Twelve marks make at most four separate threes.
pub(super) const MOST_SEPARATE: i32 = 4;
pub(super) const ALL_THREES: u64 = (1 << 48) - 1;

pub(super) fn image(symmetry: usize, cell: usize) -> usize {
    turned(5, cell, symmetry)
}

/// Tables worked out once from the game's shape, and how its threes count.
pub(super) struct Geometry {
    pub count: Count,
    /// The threes through each cell.
    pub through: [u64; 32],
    /// The threes that share a cell with each three, itself included.
    pub clashes: [u64; 64],
    /// Where each of the other seven symmetries sends each cell.
    images: [[u8; 25]; 7],
}

impl Geometry {
    pub fn new(shape: &Shape, count: Count) -> Self {
        let (mut through, mut clashes) = ([0; 32], [0; 64]);
        for (index, three) in shape.lines.iter().enumerate() {
            three.iter().for_each(|cell| through[cell.index()] |= 1 << index);
        }
        for (index, three) in shape.lines.iter().enumerate() {
            three.iter().for_each(|cell| clashes[index] |= through[cell.index()]);
        }
        let images =
            std::array::from_fn(|symmetry| std::array::from_fn(|cell| image(symmetry + 1, cell) as u8));
        Self { count, through, clashes, images }
    }

    /// Whether `wanted` of `threes` share no cell.
    #[inline]
    pub fn has_separate(&self, threes: u64, wanted: i32) -> bool {
        threes.count_ones() as i32 >= wanted && (wanted <= 1 || self.seek_separate(threes, wanted))
    }

    fn seek_separate(&self, mut threes: u64, wanted: i32) -> bool {
        bits(threes).any(|first| {
            threes &= threes - 1;
            self.has_separate(threes & !self.clashes[first & 63], wanted - 1)
        })
    }

    /// The same for all eight turns and reflections of a position.
    pub fn symmetric_key(&self, board: &Board) -> u64 {
        let turned = |image: &[u8; 25]| {
            let side = |side: &Side| bits(side.cells.into()).map(|cell| 1 << image[cell]).sum::<u64>();
            side(&board.mover) << 25 | side(&board.opponent)
        };
        self.images.iter().map(turned).fold(board.key(), u64::min)
    }
}

/// One player's cells, and the threes in which they have at least one, two and all three marks.
#[derive(Clone, Copy, Default)]
pub(super) struct Side {
    pub cells: u32,
    pub begun: u64,
    pub paired: u64,
    pub made: u64,
    /// The most of those made that share no cell, where a mark counts once.
    pub separate: i32,
}

impl Side {
    fn with(self, cell: usize, geometry: &Geometry) -> Self {
        let through = geometry.through[cell & 31];
        // The new threes all share this cell, so they add one at most.
        let adds_one =
            |three: usize| geometry.has_separate(self.made & !geometry.clashes[three & 63], self.separate);
        Self {
            separate: self.separate
                + i32::from(geometry.count == Count::Once && bits(self.paired & through).any(adds_one)),
            cells: self.cells | 1 << cell,
            begun: self.begun | through,
            paired: self.paired | self.begun & through,
            made: self.made | self.paired & through,
        }
    }

    /// The threes that the other player can still make, or has made.
    pub fn untouched(&self) -> u64 {
        ALL_THREES & !self.begun
    }
}

#[derive(Clone, Copy)]
pub(super) struct Board {
    pub mover: Side,
    pub opponent: Side,
    /// The cell just played, or 25 at the root of a search.
    pub last: usize,
}

impl Board {
    pub fn of(position: &Position, geometry: &Geometry) -> Self {
        let side =
            |cells: u128| bits(cells as u64).fold(Side::default(), |side, cell| side.with(cell, geometry));
        let [mover, opponent] = position.mover_view().map(side);
        Self { mover, opponent, last: 25 }
    }

    pub fn vacant(&self) -> u32 {
        ALL_CELLS & !(self.mover.cells | self.opponent.cells)
    }

    pub fn vacancies(&self) -> usize {
        self.vacant().count_ones() as usize
    }

    pub fn play(&self, cell: usize, geometry: &Geometry) -> Self {
        Self { mover: self.opponent, opponent: self.mover.with(cell, geometry), last: cell }
    }

    /// The threes that do not hold both marks.
    pub fn live(&self) -> u64 {
        self.mover.untouched() | self.opponent.untouched()
    }

    /// The live threes that hold two marks or more.
    pub fn urgent(&self) -> u64 {
        (self.mover.paired | self.opponent.paired) & self.live()
    }

    pub fn key(&self) -> u64 {
        u64::from(self.mover.cells) << 25 | u64::from(self.opponent.cells)
    }
}
