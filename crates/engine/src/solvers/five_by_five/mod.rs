//! The solver for 5 x 5: null-window alpha-beta on the mover's final lead, and a sweep where that proves slow.

mod board;
mod limits;
pub mod opening;
mod ordering;
pub mod remainder;
pub mod sweep;

use std::ops::Range;

use noughts_game::rules::{Count, Position};

use super::table::Slot;
use super::{Bounds, Effort, Solver, TranspositionTable};
use crate::bit_sets::bits;
use board::{Board, Geometry};
use ordering::MoveHistory;

/// With fewer cells vacant than this, symmetric twins are too rare to be worth looking for.
const SYMMETRY_VACANCIES: usize = 19;
/// With fewer cells vacant than this, searching is quicker than waiting for the table.
const TABLE_VACANCIES: usize = 4;
/// With fewer cells vacant than this, looking every child up costs more than it saves. With overlap it always does.
const LOOK_FIRST_VACANCIES: usize = 13;
const BOOK_VACANCIES: usize = 25 - opening::PLIES as usize;
/// Below these a search is always quick, and above them the book answers.
const SWEEP_VACANCIES: Range<usize> = 16..BOOK_VACANCIES;
/// A sweep just past the book takes as long as this many nodes. Each further mark makes it three times as quick.
const SWEEP_NODES: u64 = 60_000;

type SearchFn = fn(&mut FiveByFive, &Board, i32, &mut TranspositionTable, &mut Effort) -> i32;

pub(super) struct FiveByFive {
    geometry: Geometry,
    history: MoveHistory,
    book: Option<opening::Book>,
}

impl FiveByFive {
    pub fn new(position: &Position, use_book: bool) -> Self {
        Self {
            geometry: Geometry::new(position.shape(), position.options().count()),
            history: MoveHistory::default(),
            book: (use_book && position.options().count() == Count::Once).then(opening::Book::shipped),
        }
    }

    fn limits(&self, board: &Board, alpha: i32) -> Bounds {
        if let Some(book) = self.book.as_ref().filter(|_| board.vacancies() == BOOK_VACANCIES) {
            return Bounds::exact(book.lead([board.mover.cells, board.opponent.cells]));
        }
        match self.geometry.count {
            Count::Overlap => limits::with_overlap(board, &self.geometry),
            Count::Once => limits::counting_once(board, &self.geometry, alpha),
        }
    }

    fn slot(&self, board: &Board, table: &TranspositionTable) -> Option<Slot> {
        match board.vacancies() {
            ..TABLE_VACANCIES => None,
            SYMMETRY_VACANCIES.. => Some(table.slot(self.geometry.symmetric_key(board))),
            _ => Some(table.slot(board.key())),
        }
    }

    fn search(
        &mut self,
        board: &Board,
        alpha: i32,
        table: &mut TranspositionTable,
        effort: &mut Effort,
    ) -> i32 {
        effort.nodes += 1;
        let slot = self.slot(board, table);
        let mut known = self.limits(board, alpha);
        if let (None, Some(slot)) = (known.deciding_bound(alpha), slot) {
            known = known.intersect(table.get(slot));
        }
        if let Some(score) = known.deciding_bound(alpha) {
            return score;
        }
        let start = effort.nodes;
        let score = self.branch(board, alpha, table, effort);
        if let Some(slot) = slot.filter(|_| !effort.is_spent()) {
            table.put(slot, known.with_probe(score, alpha), effort.nodes - start);
        }
        score
    }

    /// A child that is already in the table may decide the matter before any is searched.
    fn proved_by_a_child(&self, board: &Board, alpha: i32, table: &TranspositionTable) -> Option<i32> {
        let is_worth_it = self.geometry.count == Count::Once && board.vacancies() >= LOOK_FIRST_VACANCIES;
        let cells = if is_worth_it { board.vacant() } else { 0 };
        let slots = bits(cells.into()).filter_map(|cell| self.slot(&board.play(cell, &self.geometry), table));
        slots.map(|slot| -table.get(slot).high).find(|&proved| proved > alpha)
    }

    fn branch(
        &mut self,
        board: &Board,
        alpha: i32,
        table: &mut TranspositionTable,
        effort: &mut Effort,
    ) -> i32 {
        if let Some(proved) = self.proved_by_a_child(board, alpha, table) {
            return proved;
        }
        let mut ranks = match self.geometry.count {
            Count::Overlap => ordering::by_weight(board, &self.geometry),
            Count::Once => self.history.rank(board, &self.geometry),
        };
        let (mut best, mut tried) = (i32::MIN, 0);
        while let top @ 0.. = ranks.iter().fold(-1, |top, &rank| top.max(rank)) {
            let cell = top as usize & 31;
            ranks[cell] = -1;
            // A cell is no better than one that lies on all of its live threes.
            let live = self.geometry.through[cell] & board.live();
            if bits(tried).any(|other| live & !self.geometry.through[other & 31] == 0) {
                continue;
            }
            tried |= 1 << cell;
            best = best.max(-self.search(&board.play(cell, &self.geometry), -alpha - 1, table, effort));
            self.history.learn(board, cell, best > alpha);
            if best > alpha || effort.is_spent() {
                break;
            }
        }
        best
    }

    /// Just past the book a search is often the quicker, but sometimes ten times slower, while a sweep always takes the
    /// same time. So this runs `search`, and sweeps instead if that has not finished in a third of a sweep's time.
    fn search_or_sweep(
        &mut self,
        search: SearchFn,
        board: &Board,
        alpha: i32,
        table: &mut TranspositionTable,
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
    fn record(&self, board: &Board, alpha: i32, is_above: bool, table: &mut TranspositionTable, cost: u64) {
        if let Some(slot) = self.slot(board, table) {
            let known = table.get(slot);
            table.put(slot, known.intersect(known.with_probe(alpha + i32::from(is_above), alpha)), cost);
        }
    }
}

impl Solver for FiveByFive {
    fn bounds(&mut self, position: &Position) -> Bounds {
        let board = Board::of(position, &self.geometry);
        let limits = self.limits(&board, 0);
        match self.book.as_ref().filter(|_| board.vacancies() == BOOK_VACANCIES - 1) {
            Some(book) => book.bounds_a_ply_later([board.opponent.cells, board.mover.cells], limits),
            None => limits,
        }
    }

    fn probe(
        &mut self,
        position: &Position,
        alpha: i32,
        table: &mut TranspositionTable,
        effort: &mut Effort,
    ) -> i32 {
        self.search_or_sweep(Self::search, &Board::of(position, &self.geometry), alpha, table, effort)
    }

    fn seek_move(
        &mut self,
        position: &Position,
        target: i32,
        table: &mut TranspositionTable,
        effort: &mut Effort,
    ) {
        self.search_or_sweep(Self::branch, &Board::of(position, &self.geometry), target - 1, table, effort);
    }

    fn last_turn(&self, _position: &Position, _score: i32) -> Option<u32> {
        None
    }

    fn key(&self, position: &Position) -> u64 {
        self.geometry.symmetric_key(&Board::of(position, &self.geometry))
    }
}
