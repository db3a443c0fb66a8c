//! Alpha-beta over the rules themselves, for a game with no solver of its own.
//!
//! Suits games of up to 28 cells in which marks stay put and the first line wins.
//! A win scores one more than the number of cells left empty.

use super::{Bounds, Effort, Solver, Table};
use crate::rules::{Outcome, Position};

const MOST_CELLS: usize = 28;

pub(super) struct Plain;

impl Solver for Plain {
    fn bounds(&mut self, position: &Position) -> Bounds {
        let vacant = position.vacant().len() as i32;
        let mover = position.to_move();
        // The best that a player can hope for, given how many marks their nearest open line still needs.
        let hope = |player, turns_to_wait: i32| {
            let open = position.shape().lines_within(position.marks(player) | position.vacant());
            let needed = open.map(|line| (line & position.vacant()).len() as i32).min();
            needed.map_or(0, |needed| (vacant + 2 - 2 * needed - turns_to_wait).max(0))
        };
        match position.outcome() {
            Some(Outcome::Draw) => Bounds::exact(0),
            Some(Outcome::Won(_)) => Bounds::exact(-vacant - 1),
            None => Bounds { low: -hope(mover.other(), 1), high: hope(mover, 0) },
        }
    }

    fn probe(&mut self, position: &Position, alpha: i32, table: &mut Table, effort: &mut Effort) -> i32 {
        effort.nodes += 1;
        let slot = table.slot(self.key(position));
        let known = table.get(slot).meet(self.bounds(position));
        if let Some(score) = known.settles(alpha) {
            return score;
        }
        let (start, mut best) = (effort.nodes, known.low);
        for (_, child) in position.children() {
            best = best.max(-self.probe(&child, -alpha - 1, table, effort));
            if effort.is_spent() {
                return best;
            }
            if best > alpha {
                break;
            }
        }
        table.put(slot, known.with_probe(best, alpha), effort.nodes - start);
        best
    }

    fn last_turn(&self, position: &Position, score: i32) -> Option<u32> {
        Some(position.shape().cells().len() as u32 + 1 - score.unsigned_abs())
    }

    fn key(&self, position: &Position) -> u64 {
        assert!(position.shape().cells().len() <= MOST_CELLS, "this game needs a solver of its own");
        let [mover, opponent] = position.mover_view();
        mover << MOST_CELLS | opponent
    }
}
