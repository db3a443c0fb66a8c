//! The solver for 5 x 5: null-window alpha-beta on the mover's final lead, and a sweep where that proves slow.

mod board;
mod hybrid;
mod limits;
pub mod opening;
mod ordering;
mod remainder;
pub mod sweep;

use noughts_game::rules::{Count, Position};

use super::table::Slot;
use super::{Bounds, Effort, Solver, Table};
use crate::sets::bits;
use board::{Board, Geometry};
use ordering::Experience;

/// With fewer cells vacant than this, symmetric twins are too rare to be worth looking for.
const SYMMETRY_VACANCIES: usize = 19;
/// With fewer cells vacant than this, searching is quicker than waiting for the table.
const TABLE_VACANCIES: usize = 4;
/// With fewer cells vacant than this, looking every child up costs more than it saves. With overlap it always does.
const LOOK_FIRST_VACANCIES: usize = 13;
const BOOK_VACANCIES: usize = 25 - opening::PLIES as usize;

pub(super) struct FiveByFive {
    geometry: Geometry,
    experience: Experience,
    book: Option<opening::Book>,
}

impl FiveByFive {
    pub fn new(position: &Position, use_book: bool) -> Self {
        Self {
            geometry: Geometry::new(position.shape(), position.options().count()),
            experience: Experience::default(),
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

    fn slot(&self, board: &Board, table: &Table) -> Option<Slot> {
        match board.vacancies() {
            ..TABLE_VACANCIES => None,
            SYMMETRY_VACANCIES.. => Some(table.slot(self.geometry.symmetric_key(board))),
            _ => Some(table.slot(board.key())),
        }
    }

    fn search(&mut self, board: &Board, alpha: i32, table: &mut Table, effort: &mut Effort) -> i32 {
        effort.nodes += 1;
        let slot = self.slot(board, table);
        let mut known = self.limits(board, alpha);
        if let (None, Some(slot)) = (known.settles(alpha), slot) {
            known = known.meet(table.get(slot));
        }
        if let Some(score) = known.settles(alpha) {
            return score;
        }
        let start = effort.nodes;
        let score = self.branch(board, alpha, table, effort);
        if let Some(slot) = slot.filter(|_| !effort.is_spent()) {
            table.put(slot, known.with_probe(score, alpha), effort.nodes - start);
        }
        score
    }

    /// A child that is already in the table may settle the matter before any is searched.
    fn proved_by_a_child(&self, board: &Board, alpha: i32, table: &Table) -> Option<i32> {
        let is_worth_it = self.geometry.count == Count::Once && board.vacancies() >= LOOK_FIRST_VACANCIES;
        let cells = if is_worth_it { board.vacant() } else { 0 };
        let slots = bits(cells.into()).filter_map(|cell| self.slot(&board.play(cell, &self.geometry), table));
        slots.map(|slot| -table.get(slot).high).find(|&proved| proved > alpha)
    }

    fn branch(&mut self, board: &Board, alpha: i32, table: &mut Table, effort: &mut Effort) -> i32 {
        if let Some(proved) = self.proved_by_a_child(board, alpha, table) {
            return proved;
        }
        let mut ranks = match self.geometry.count {
            Count::Overlap => ordering::by_weight(board, &self.geometry),
            Count::Once => self.experience.rank(board, &self.geometry),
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
            self.experience.learn(board, cell, best > alpha);
            if best > alpha || effort.is_spent() {
                break;
            }
        }
        best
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

    fn probe(&mut self, position: &Position, alpha: i32, table: &mut Table, effort: &mut Effort) -> i32 {
        self.search_or_sweep(Self::search, &Board::of(position, &self.geometry), alpha, table, effort)
    }

    fn seek_move(&mut self, position: &Position, target: i32, table: &mut Table, effort: &mut Effort) {
        self.search_or_sweep(Self::branch, &Board::of(position, &self.geometry), target - 1, table, effort);
    }

    fn last_turn(&self, _position: &Position, _score: i32) -> Option<u32> {
        None
    }

    fn key(&self, position: &Position) -> u64 {
        self.geometry.symmetric_key(&Board::of(position, &self.geometry))
    }
}
