//! The learned evaluation: one hidden layer, in whole numbers.
//!
//! The file holds `FILTERS` signed bytes for each row of [`inputs`]. Each filter is applied to all eight turnings
//! of the position, so they all get the same value, and an eighth as many weights need learning.

use std::{array, fmt};

use noughts_game::rules::Mark;

use super::grid::{self, FULL, SYMMETRIES};
use super::inputs::{self, FIRST_OUTPUT_ROW, Facts, ROWS, RowList};
use super::simd::{self, LANES, Part};
use super::state::{Spot, State};

pub const FILTERS: usize = 48;
/// What stands for 1 in a hidden unit, which is clipped there.
pub const UNIT_SCALE: i16 = 255;
/// What stands for 1 in an output weight. None is larger, so a unit times its weight fits in 16 bits.
pub const OUTPUT_SCALE: i16 = 128;
pub const FILE_BYTES: usize = ROWS * FILTERS;
/// The file keeps a hidden unit's weights only to the nearest this many, which plays as well and compresses better.
const COARSENESS: i16 = 4;

const PARTS: usize = FILTERS * SYMMETRIES / LANES;

/// A number for each hidden unit.
#[derive(Clone)]
#[repr(align(64))]
struct Row([Part; PARTS]);

/// The inputs that have come on and gone off.
struct Changes {
    added: RowList,
    removed: RowList,
}

/// The hidden units' sums for some facts, kept because the next position's facts will be much the same.
#[derive(Clone)]
struct Sums {
    facts: [Facts; 9],
    units: Row,
}

#[derive(Clone)]
pub struct Network {
    rows: Vec<Row>,
    /// As each player last saw the board.
    sums: [Sums; 2],
}

/// A file of weights has this many bytes, which is the wrong number.
#[derive(Debug, PartialEq, Eq)]
pub struct WrongSize(pub usize);

impl fmt::Display for WrongSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Ultimate's weights take {FILE_BYTES} bytes, and these take {}", self.0)
    }
}

impl std::error::Error for WrongSize {}

impl Network {
    pub fn read(file: &[u8]) -> Result<Self, WrongSize> {
        if file.len() != FILE_BYTES {
            return Err(WrongSize(file.len()));
        }
        let weight = |(index, &byte): (usize, &u8)| i16::from(byte as i8) * step_of(index);
        Ok(Self::new(&file.iter().enumerate().map(weight).collect::<Vec<_>>()))
    }

    /// The weights are in the file's order.
    pub fn new(weights: &[i16]) -> Self {
        let widened = |row: usize| {
            let weight = |unit: usize| {
                let turned = inputs::turned_row(row, unit / FILTERS);
                weights[turned * FILTERS + unit % FILTERS]
            };
            Row(array::from_fn(|part| array::from_fn(|lane| weight(part * LANES + lane))))
        };
        let empty = Sums { facts: [0; 9], units: Row([[0; LANES]; PARTS]) };
        Self { rows: (0..ROWS).map(widened).collect(), sums: [empty.clone(), empty] }
    }

    /// The mover's expected result, between -1 and 1.
    pub fn value(&mut self, state: &State) -> f32 {
        self.look_at(state, state.mover());
        self.output(state, &Changes::NONE)
    }

    /// Gets ready for [`Self::value_of_child`].
    pub fn visit(&mut self, parent: &State) {
        self.look_at(parent, parent.mover().other());
    }

    /// The same as [`Self::value`], but quicker. `spot` led to `child` from the position last visited.
    pub fn value_of_child(&self, child: &State, spot: Spot) -> f32 {
        // Closing a board can change which others decide the game.
        let boards = if grid::has(child.open(), spot.board()) { grid::only(spot.board()) } else { FULL };
        let (viewer, mut changes) = (child.mover(), Changes::NONE);
        for board in grid::places(boards) {
            changes.note(board, self.sums[viewer as usize].facts[board], inputs::facts(child, viewer, board));
        }
        self.output(child, &changes)
    }

    #[cfg_attr(target_arch = "wasm32", target_feature(enable = "simd128"))]
    fn look_at(&mut self, state: &State, viewer: Mark) {
        let (sums, mut changes) = (&mut self.sums[viewer as usize], Changes::NONE);
        for (board, old) in sums.facts.iter_mut().enumerate() {
            let new = inputs::facts(state, viewer, board);
            changes.note(board, *old, new);
            *old = new;
        }
        for (index, part) in sums.units.0.iter_mut().enumerate() {
            *part = changes.applied(*part, &self.rows, index);
        }
    }

    /// Each unit is clipped, squared and weighed.
    #[cfg_attr(target_arch = "wasm32", target_feature(enable = "simd128"))]
    fn output(&self, state: &State, changes: &Changes) -> f32 {
        let biases = &self.rows[inputs::destination_row(state)];
        let weights = &self.rows[inputs::output_row(state)];
        let mut total = 0i32;
        for (index, part) in self.sums[state.mover() as usize].units.0.iter().enumerate() {
            let sums = changes.applied(simd::add(*part, &biases.0[index]), &self.rows, index);
            total = total.wrapping_add(simd::weighed_squares(sums, &weights.0[index], UNIT_SCALE));
        }
        squashed(total as f32 / (f32::from(UNIT_SCALE).powi(2) * f32::from(OUTPUT_SCALE)))
    }
}

impl Changes {
    const NONE: Self = Self { added: RowList::EMPTY, removed: RowList::EMPTY };

    #[inline(always)]
    fn note(&mut self, board: usize, old: Facts, new: Facts) {
        inputs::rows(board, new & !old).for_each(|row| self.added.push(row));
        inputs::rows(board, old & !new).for_each(|row| self.removed.push(row));
    }

    /// The part of the sums with that index, after these changes.
    #[inline(always)]
    fn applied(&self, part: Part, rows: &[Row], index: usize) -> Part {
        let part = self.added.iter().fold(part, |part, row| simd::add(part, &rows[row].0[index]));
        self.removed.iter().fold(part, |part, row| simd::subtract(part, &rows[row].0[index]))
    }
}

/// The file that holds these weights.
pub fn pack(weights: &[i16]) -> Vec<u8> {
    let byte =
        |(index, &weight): (usize, &i16)| (f32::from(weight) / f32::from(step_of(index))).round() as i8 as u8;
    weights.iter().enumerate().map(byte).collect()
}

/// What one step of that byte of the file is worth.
fn step_of(index: usize) -> i16 {
    if index < FIRST_OUTPUT_ROW * FILTERS { COARSENESS } else { 1 }
}

/// An S-shaped curve between -1 and 1. Unlike `tanh`, it is quick and the same on every processor.
pub fn squashed(sum: f32) -> f32 {
    sum / (1.0 + sum * sum).sqrt()
}
