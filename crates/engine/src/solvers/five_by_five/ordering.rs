//! Which cell to try first.

use super::board::{Board, Geometry, Side};
use super::limits::{count, weight};
use crate::bit_sets::bits;

/// A cell's promise, with the cell in the low five bits; negative where there is no move.
pub(super) type Ranks = [i16; 32];

fn ranked(board: &Board, promise: impl Fn(usize) -> i32) -> Ranks {
    let mut ranks = [-1; 32];
    for cell in bits(board.vacant().into()) {
        ranks[cell & 31] = (promise(cell & 31) << 5) as i16 | cell as i16;
    }
    ranks
}

/// With overlap, the heaviest cell is nearly always the best.
pub(super) fn by_weight(board: &Board, geometry: &Geometry) -> Ranks {
    ranked(board, |cell| weight(board, geometry.through[cell]))
}

/// What has worked so far in a search. Counting once has no weights as good as overlap's, so it learns as it goes.
#[derive(Default)]
pub(super) struct MoveHistory {
    /// By vacancies and cell: a running average of how often the move refuted its position, out of 256.
    success: [[i32; 32]; 32],
    /// By vacancies: the last move to do so.
    latest: [usize; 32],
    /// By side and by the move before: the last answer that refuted it.
    answers: [[usize; 32]; 2],
}

impl MoveHistory {
    /// The weights were fitted by coordinate descent on node counts.
    pub fn rank(&self, board: &Board, geometry: &Geometry) -> Ranks {
        let (mover, opponent, depth) = (&board.mover, &board.opponent, board.vacancies());
        let gains = fresh(geometry, mover, opponent.untouched());
        let dangers = fresh(geometry, opponent, mover.untouched());
        ranked(board, |cell| {
            let among = |threes: u64| count(threes & geometry.through[cell]);
            6 * (among(board.live()) + among(board.urgent()))
                + 4 * among(gains & !mover.begun)
                + 28 * among(gains & mover.paired).min(1)
                + 12 * among(dangers)
                + 8 * among(dangers & opponent.begun)
                + 4 * among(dangers & opponent.paired).min(1)
                + 16 * i32::from(self.latest[depth] == cell)
                + 14 * i32::from(self.answers[depth & 1][board.last] == cell)
                + self.success[depth][cell] / 7
        })
    }

    pub fn learn(&mut self, board: &Board, cell: usize, refuted: bool) {
        let depth = board.vacancies();
        let success = &mut self.success[depth][cell];
        *success += (256 * i32::from(refuted) - *success) / 8;
        if refuted {
            self.latest[depth] = cell;
            self.answers[depth & 1][board.last] = cell;
        }
    }
}

/// The `open` threes that would add to a side's score without disturbing those it has made.
fn fresh(geometry: &Geometry, side: &Side, mut open: u64) -> u64 {
    let mut made = side.made;
    // Marks common to a whole group of overlapping threes are spoken for; the ends of a long run are not.
    while made != 0 {
        let group = made & geometry.clashes[made.trailing_zeros() as usize & 63];
        open &= !bits(group).fold(u64::MAX, |common, three| common & geometry.clashes[three & 63]);
        made &= !group;
    }
    open
}
