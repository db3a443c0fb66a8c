//! Choosing between a search and a sweep. Just past the book a search is often the quicker, but sometimes ten times
//! slower, while a sweep always takes the same time.

use std::ops::Range;

use super::board::Board;
use super::{BOOK_VACANCIES, FiveByFive, remainder};
use crate::sets::bits;
use crate::solvers::{Effort, Table};

/// Below these a search is always quick, and above them the book answers.
const SWEEP_VACANCIES: Range<usize> = 16..BOOK_VACANCIES;
/// A sweep just past the book takes as long as this many nodes. Each further mark makes it three times as quick.
const SWEEP_NODES: u64 = 60_000;

type Search = fn(&mut FiveByFive, &Board, i32, &mut Table, &mut Effort) -> i32;

impl FiveByFive {
    /// Runs `search`, but sweeps instead if that has not finished in a third of the time that a sweep takes.
    pub(super) fn search_or_sweep(
        &mut self,
        search: Search,
        board: &Board,
        alpha: i32,
        table: &mut Table,
        effort: &mut Effort,
    ) -> i32 {
        // Without the book it never sweeps, so that it can check the book, which a sweep made.
        let cost = (self.book.is_some() && SWEEP_VACANCIES.contains(&board.vacancies()))
            .then(|| SWEEP_NODES / 3u64.pow((BOOK_VACANCIES - 1 - board.vacancies()) as u32));
        // A sweep cannot stop half-way, so the budget must cover it and the trial before it.
        let Some(cost) = cost.filter(|cost| effort.nodes + cost / 3 + cost < effort.limit) else {
            return search(self, board, alpha, table, effort);
        };
        let mut trial = Effort { nodes: effort.nodes, limit: effort.nodes + cost / 3 };
        let score = search(self, board, alpha, table, &mut trial);
        effort.nodes = trial.nodes;
        if !trial.is_spent() {
            return score;
        }
        effort.nodes += cost;
        let good_moves = remainder::moves_above(board, &self.geometry, alpha);
        for cell in bits(board.vacant().into()) {
            let is_good = good_moves >> cell & 1 == 1;
            self.record(&board.play(cell, &self.geometry), -alpha - 1, !is_good, table, cost);
        }
        self.record(board, alpha, good_moves != 0, table, cost);
        alpha + i32::from(good_moves != 0)
    }

    /// Puts in the table whether the mover's lead is above `alpha`.
    fn record(&self, board: &Board, alpha: i32, is_above: bool, table: &mut Table, cost: u64) {
        if let Some(slot) = self.slot(board, table) {
            let known = table.get(slot);
            table.put(slot, known.meet(known.with_probe(alpha + i32::from(is_above), alpha)), cost);
        }
    }
}
