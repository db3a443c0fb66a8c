//! Sets of places in a 3 x 3: the squares of a small board, or the boards of the big one.

use crate::bit_sets;

/// Bit 0 is the top left, and bit 8 the bottom right.
pub type Grid = u16;

pub const FULL: Grid = 0o777;
/// Each octal digit is a row.
pub const LINES: [Grid; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];
/// Four turns, each with and without a reflection.
pub const SYMMETRIES: usize = 8;

const GRIDS: usize = FULL as usize + 1;

static COMPLETIONS: [Grid; GRIDS] = {
    let mut table = [0; GRIDS];
    let mut index = 0;
    while index < GRIDS * LINES.len() {
        let (grid, line) = (index / LINES.len(), LINES[index % LINES.len()]);
        let missing = line & !(grid as Grid);
        match missing.count_ones() {
            0 => table[grid] = FULL,
            1 => table[grid] |= missing,
            _ => {}
        }
        index += 1;
    }
    table
};

static PLACES: [[u8; 9]; GRIDS] = {
    let mut table = [[0; 9]; GRIDS];
    let mut index = 0;
    while index < GRIDS * 9 {
        let (grid, place) = (index / 9, index % 9);
        let earlier = (grid & ((1 << place) - 1)).count_ones();
        table[grid][earlier as usize] = place as u8;
        index += 1;
    }
    table
};

pub fn only(place: usize) -> Grid {
    1 << place
}

pub fn has(grid: Grid, place: usize) -> bool {
    grid & only(place) != 0
}

/// The places that pass a test.
pub fn those(test: impl Fn(usize) -> bool) -> Grid {
    (0..9).filter(|&place| test(place)).map(only).sum()
}

/// The places that, added to these, leave a line. If there is one already, that is all of them.
pub fn completions(grid: Grid) -> Grid {
    COMPLETIONS[usize::from(grid & FULL)]
}

pub fn has_line(grid: Grid) -> bool {
    completions(grid) == FULL
}

/// The place that has `earlier` others before it.
pub fn nth(grid: Grid, earlier: u32) -> usize {
    PLACES[usize::from(grid & FULL)][earlier as usize].into()
}

pub fn places(grid: Grid) -> impl Iterator<Item = usize> {
    bit_sets::bits(grid.into())
}

/// Where a symmetry takes a place.
pub fn turned(place: usize, symmetry: usize) -> usize {
    bit_sets::turned(3, place, symmetry)
}
