//! The book for counting once: the result of every position after six plies, and a best move.
//!
//! It stores no keys. The board is turned so that X's cells make the lowest number; a position's place is then the
//! rank of those cells times 1,540, plus the rank of O's among the rest. First come the results, five to a byte in
//! base three. Then come pairs of bytes: how many places a run covers, and a cell that is a best move
//! throughout that run.
//!
//! O's cells are ranked in the order of `BY_IMPORTANCE`. Neighbours in the book then differ in a cell that seldom
//! matters, which makes the runs twice as long.

use super::board::image;
use super::sweep::Filling;
use crate::bit_sets::{bits, combinations};
use crate::solvers::Bounds;

pub const PLIES: u32 = 6;
/// The ways to put three marks on the 22 cells that X has left.
const O_SETS: usize = 1540;
const PER_BYTE: usize = 5;
/// The cells, from those on the fewest threes to the centre.
const BY_IMPORTANCE: [usize; 25] =
    [0, 4, 20, 24, 1, 3, 5, 9, 15, 19, 21, 23, 2, 10, 14, 22, 6, 8, 16, 18, 7, 11, 13, 17, 12];
const SHIPPED: &[u8] = include_bytes!("../../../../../assets/books/five-by-five-once-opening.bin");

/// What is known of a position in the book.
pub struct SolvedPosition {
    /// X's final lead: -1, 0 or 1.
    pub lead: i32,
    /// The moves that achieve it.
    pub best_cells: u32,
}

pub(super) struct Book {
    /// In ascending order.
    x_sets: Vec<u32>,
    results: &'static [u8],
    runs: &'static [u8],
}

impl Book {
    pub fn shipped() -> Self {
        let x_sets = x_sets();
        let (results, runs) = SHIPPED.split_at(x_sets.len() * O_SETS / PER_BYTE);
        Self { x_sets, results, runs }
    }

    /// X's final lead, after six plies.
    pub fn lead(&self, marks: Filling) -> i32 {
        self.lead_at(self.locate(marks).0)
    }

    /// What the positions that lead to one after seven plies say of O's final lead.
    pub fn bounds_a_ply_later(&self, [x, o]: Filling, mut bounds: Bounds) -> Bounds {
        for last in bits(x.into()) {
            let (place, symmetry) = self.locate([x ^ 1 << last, o]);
            let lead = self.lead_at(place);
            bounds.low = bounds.low.max(-lead);
            if self.best_cell_at(place) == Some(image(symmetry, last)) {
                bounds.high = -lead;
            }
        }
        bounds
    }

    fn lead_at(&self, place: usize) -> i32 {
        i32::from(self.results[place / PER_BYTE] / 3u8.pow((place % PER_BYTE) as u32) % 3) - 1
    }

    fn best_cell_at(&self, place: usize) -> Option<usize> {
        let mut covered = 0;
        let run = self.runs.chunks(2).find(|run| {
            covered += usize::from(run[0]);
            covered > place
        });
        run.map(|run| run[1].into())
    }

    /// A position's place, and the symmetry that takes it there.
    fn locate(&self, [x, o]: Filling) -> (usize, usize) {
        let (x, symmetry) = lowest_image(x);
        let o = turned(o, symmetry);
        let ranks = others(x).enumerate().filter(|(_, cell)| o >> cell & 1 == 1).map(|(rank, _)| rank);
        let among_o_sets: usize = ranks.zip(1..).map(|(rank, seen)| combinations(rank, seen)).sum();
        let place = self.x_sets.partition_point(|&set| set < x) * O_SETS + among_o_sets;
        (place, symmetry)
    }
}

/// The cells that X has left, in the order that ranks them.
fn others(x: u32) -> impl Iterator<Item = usize> {
    BY_IMPORTANCE.into_iter().filter(move |cell| x >> cell & 1 == 0)
}

fn turned(set: u32, symmetry: usize) -> u32 {
    bits(set.into()).map(|cell| 1 << image(symmetry, cell)).sum()
}

fn lowest_image(set: u32) -> (u32, usize) {
    (0..8).map(|symmetry| (turned(set, symmetry), symmetry)).fold((set, 0), Ord::min)
}

/// Every set of three out of the first `count` places, in ascending order.
fn triples(count: usize) -> impl Iterator<Item = u32> {
    (0..count).flat_map(|a| (0..a).flat_map(move |b| (0..b).map(move |c| 1 << a | 1 << b | 1 << c)))
}

fn x_sets() -> Vec<u32> {
    triples(25).filter(|&set| lowest_image(set).0 == set).collect()
}

/// The book's positions, in the order of their places.
pub fn positions() -> Vec<Filling> {
    let with_each_o_set = |x: u32| {
        let cells: Vec<usize> = others(x).collect();
        triples(cells.len()).map(move |ranks| [x, bits(ranks.into()).map(|rank| 1 << cells[rank]).sum()])
    };
    x_sets().into_iter().flat_map(with_each_o_set).collect()
}

/// The book's file, from an entry for each of [`positions`].
pub fn pack(entries: &[SolvedPosition]) -> Vec<u8> {
    let digits = |group: &[SolvedPosition]| {
        group.iter().rev().fold(0, |byte, entry| 3 * byte + (entry.lead + 1) as u8)
    };
    let mut bytes: Vec<u8> = entries.chunks(PER_BYTE).map(digits).collect();
    let (mut length, mut common) = (0, u32::MAX);
    for &SolvedPosition { best_cells, .. } in entries {
        if common & best_cells == 0 || length == u8::MAX {
            bytes.extend([length, foremost(common)]);
            (length, common) = (0, u32::MAX);
        }
        (length, common) = (length + 1, common & best_cells);
    }
    bytes.extend([length, foremost(common)]);
    bytes
}

fn foremost(cells: u32) -> u8 {
    BY_IMPORTANCE.into_iter().rfind(|cell| cells >> cell & 1 == 1).expect("a position has a best move") as u8
}
