//! Null-window alpha-beta for Four in a row.
//!
//! A score is for the mover: 0 for a draw, and for a win 22 minus the winner's marks at the end.

use super::board::{Board, CELL_COUNT, completing_cells};
use super::ordering::{Ordering, promise};
use super::{follow_up, opening};
use crate::solvers::Effort;
use crate::solvers::table::{Slot, TranspositionTable};

/// Mirror images rarely meet in one search after this many plies, so later keys skip the comparison.
const SYMMETRY_PLIES: i32 = 14;
/// From this many plies on, a search is too short to repay a wait for main memory.
const LATE_PLIES: i32 = 24;

pub(super) struct Search<'a, O> {
    pub ordering: O,
    pub table: &'a mut TranspositionTable,
    pub book: Option<&'a opening::Book>,
    pub effort: &'a mut Effort,
}

#[derive(Clone, Copy, Default)]
struct Child {
    cell: u64,
    /// The mover's threats after playing the cell.
    threats: u64,
    slot: Slot,
}

impl<O: Ordering> Search<'_, O> {
    /// A lower bound on the score if that is above `alpha`, else an upper bound. The mover has no win in one,
    /// and `threats` are the opponent's. The result means nothing once the effort is spent.
    pub fn probe(&mut self, board: Board, threats: u64, alpha: i32) -> i32 {
        self.effort.nodes += 1;
        let moves = safe_moves(board, threats);
        let left = CELL_COUNT - board.plies;
        if moves == 0 {
            return -(left / 2);
        }
        // Neither side wins on its next move.
        let (floor, ceiling) = (-((left - 2).max(0) / 2), (left - 1) / 2);
        if floor > alpha || floor == ceiling {
            return floor;
        }
        if ceiling <= alpha {
            return ceiling;
        }
        if board.plies == opening::PLIES
            && let Some(score) = self.book.and_then(|book| book.bounds(board).deciding_bound(alpha))
        {
            return score;
        }
        if moves & (moves - 1) == 0 {
            let next = board.play(moves);
            return -self.probe(next, next.opponent_threats(), -alpha - 1);
        }
        if let Some(ceiling) = follow_up::ceiling(board, threats, alpha) {
            return ceiling;
        }
        let slot = self.slot(board);
        let known = self.table.get(slot);
        if let Some(score) = known.deciding_bound(alpha) {
            return score;
        }
        let start = self.effort.nodes;
        let score = self.branch(board, moves, alpha);
        if !self.effort.is_spent() {
            self.table.put(slot, known.with_probe(score, alpha), self.effort.nodes - start);
        }
        score
    }

    /// Searches the moves even if the book already has the position's result.
    pub fn seek_move(&mut self, board: Board, target: i32) {
        let moves = safe_moves(board, board.opponent_threats());
        self.branch(board, moves, target - 1);
    }

    fn branch(&mut self, board: Board, mut moves: u64, alpha: i32) -> i32 {
        let mut children = [Child::default(); 8];
        // Each rank is a move's promise, with its index in the low three bits.
        let mut ranks = [0; 8];
        let mut count = 0;
        // All the slots first, so that they load while the moves are ranked.
        while moves != 0 {
            let cell = moves & moves.wrapping_neg();
            moves ^= cell;
            children[count & 7] = Child { cell, threats: 0, slot: self.slot(board.play(cell)) };
            count += 1;
        }
        let standing = board.mover_threats();
        for (index, (child, rank)) in (0..).zip(children[..count].iter_mut().zip(&mut ranks)) {
            let next = board.play(child.cell);
            child.threats = completing_cells(board.mover | child.cell) & !next.taken;
            if child.threats & next.playable() == 0
                && let Some(ceiling) = follow_up::ceiling(next, child.threats, -alpha - 1)
            {
                return -ceiling;
            }
            *rank = promise(self.ordering, board, child.cell, standing, child.threats) << 3 | index;
        }
        // A child already in the table may settle the matter before any is searched.
        for child in &children[..count] {
            let proved = -self.table.get(child.slot).high;
            if proved > alpha {
                return proved;
            }
        }
        let mut best = -CELL_COUNT;
        for _ in 0..count {
            let index = (ranks.iter().fold(0, |top, &rank| top.max(rank)) & 7) as usize;
            ranks[index] = 0;
            let child = children[index];
            best = best.max(-self.probe(board.play(child.cell), child.threats, -alpha - 1));
            if best > alpha || self.effort.is_spent() {
                break;
            }
        }
        best
    }

    fn slot(&self, board: Board) -> Slot {
        match board.plies {
            ..=SYMMETRY_PLIES => self.table.slot(board.symmetric_key()),
            LATE_PLIES.. => self.table.small_slot(board.key()),
            _ => self.table.slot(board.key()),
        }
    }
}

/// The moves that do not let the opponent win at once.
fn safe_moves(board: Board, threats: u64) -> u64 {
    let playable = board.playable();
    let forced = playable & threats;
    let moves = match forced {
        0 => playable,
        _ if forced & (forced - 1) == 0 => forced,
        _ => 0,
    };
    moves & !(threats >> 1)
}
