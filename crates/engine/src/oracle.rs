//! Answers questions about one game's positions from its books, its solver and what it has already proved.

use noughts_game::rules::Position;
use rustc_hash::{FxHashMap, FxHashSet};

use super::notes::{self, Note};
use super::solvers::{self, Bounds, Effort, Solver, TranspositionTable};

/// A budget that is never spent.
pub const UNLIMITED: u64 = u64::MAX;

/// How much of a score to find.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    Outcome,
    Score,
}

pub struct Oracle {
    /// The empty board of the game in hand.
    start: Position,
    solver: Box<dyn Solver>,
    notes: FxHashMap<u64, Bounds>,
    /// The keys before and after each move that a note recommends.
    book_moves: FxHashSet<(u64, u64)>,
    table: TranspositionTable,
    effort: Effort,
}

impl Oracle {
    /// An oracle for the game and options of `position`, if that game has a solver.
    pub fn new(position: &Position, table_megabytes: usize, use_books: bool) -> Option<Self> {
        let mut oracle =
            Self::with_solver(position, solvers::for_game_of(position, use_books)?, table_megabytes);
        if let Some((_, book)) = notes::shipped(position).filter(|_| use_books) {
            book.lines().filter_map(Note::parse).for_each(|note| oracle.learn(&note));
        }
        Some(oracle)
    }

    /// An oracle that knows no notes.
    pub fn with_solver(position: &Position, solver: Box<dyn Solver>, table_megabytes: usize) -> Self {
        Self {
            start: Position::new(position.game(), position.options()),
            solver,
            notes: FxHashMap::default(),
            book_moves: FxHashSet::default(),
            table: TranspositionTable::new(if solvers::is_small(position) { 1 } else { table_megabytes }),
            effort: Effort { nodes: 0, limit: UNLIMITED },
        }
    }

    /// Whether positions like this one have the values that this oracle knows.
    pub fn suits(&self, position: &Position) -> bool {
        self.start.game() == position.game() && self.start.options().count() == position.options().count()
    }

    /// Drops what searching has found, and keeps the books.
    pub fn forget(&mut self) {
        self.table.clear();
    }

    pub fn learn(&mut self, note: &Note) {
        let (before, after) = note.positions(self.start).expect("a book holds legal games");
        let keys = (self.solver.key(&before), self.solver.key(&after));
        self.book_moves.insert(keys);
        for (key, value) in [(keys.0, note.value), (keys.1, -note.value)] {
            let known = self.notes.entry(key).or_insert(value);
            *known = known.intersect(value);
        }
    }

    /// Whether a note recommends the move from `position` to `child`, or one just like it.
    pub fn is_book_move(&self, position: &Position, child: &Position) -> bool {
        !self.notes.is_empty()
            && self.book_moves.contains(&(self.solver.key(position), self.solver.key(child)))
    }

    /// How many nodes have been searched so far.
    pub fn nodes(&self) -> u64 {
        self.effort.nodes
    }

    pub fn solver(&self) -> &dyn Solver {
        &*self.solver
    }

    /// How many plies a won or lost game lasts with best play, if `value` is exact and is not a lead.
    pub fn plies_to_end(&self, position: &Position, value: Bounds) -> Option<u32> {
        let score = value.score().filter(|&score| score != 0)?;
        Some(self.solver.last_turn(position, score)? - position.turns())
    }

    /// What is known about the mover's score without searching.
    pub fn known(&mut self, position: &Position) -> Bounds {
        let bounds = self.solver.bounds(position);
        if self.notes.is_empty() {
            return bounds;
        }
        self.notes.get(&self.solver.key(position)).map_or(bounds, |&noted| bounds.intersect(noted))
    }

    /// Tightens `bounds` until they tell whether the score is above `alpha`. `None` if that takes over `budget` nodes.
    pub fn test(&mut self, position: &Position, bounds: Bounds, alpha: i32, budget: u64) -> Option<Bounds> {
        if bounds.deciding_bound(alpha).is_some() {
            return Some(bounds);
        }
        self.effort.limit = self.effort.nodes.saturating_add(budget);
        let result = self.solver.probe(position, alpha, &mut self.table, &mut self.effort);
        (!self.effort.is_spent()).then(|| bounds.with_probe(result, alpha))
    }

    /// Tightens `bounds` until they meet the goal or `budget` nodes are spent.
    pub fn narrow(&mut self, position: &Position, mut bounds: Bounds, goal: Goal, budget: u64) -> Bounds {
        let limit = self.nodes().saturating_add(budget);
        loop {
            let alpha = match goal {
                Goal::Outcome if bounds.sign().is_none() => 0,
                Goal::Score if bounds.score().is_none() => self.solver.pivot(bounds),
                _ => return bounds,
            };
            let alpha = alpha.clamp(bounds.low, bounds.high - 1);
            match self.test(position, bounds, alpha, limit.saturating_sub(self.nodes())) {
                Some(tighter) => bounds = tighter,
                None => return bounds,
            }
        }
    }

    /// See [`Solver::seek_move`].
    pub fn seek_move(&mut self, position: &Position, target: i32, budget: u64) {
        self.effort.limit = self.effort.nodes.saturating_add(budget);
        self.solver.seek_move(position, target, &mut self.table, &mut self.effort);
    }

    /// Meets the goal, however long it takes.
    pub fn solve(&mut self, position: &Position, goal: Goal) -> Bounds {
        let known = self.known(position);
        self.narrow(position, known, goal, UNLIMITED)
    }
}
