//! Alpha-beta over the rules themselves, for a game with no solver of its own.
//!
//! Suits games of up to 28 cells in which marks stay put and the first line ends the game.
//! A win scores one more than the number of cells left empty.

use noughts_game::rules::{Game, Options, Outcome, Position};

use super::{Bounds, Effort, Solver, TranspositionTable};

const MOST_CELLS: usize = 28;

pub(super) struct Plain {
    /// Whether a line wins for its maker, rather than loses.
    lines_win: bool,
}

impl Plain {
    /// `None` if the game is too large, or can go on for ever.
    pub fn for_game(game: Game) -> Option<Self> {
        let start = Position::new(game, Options::default());
        if start.shape().cells().len() > MOST_CELLS || start.can_repeat() {
            return None;
        }
        Some(Self { lines_win: start.lines_win() })
    }
}

impl Solver for Plain {
    fn bounds(&mut self, position: &Position) -> Bounds {
        let vacant = position.vacant().len() as i32;
        let mover = position.to_move();
        // The most that a player's line can be worth, given how many marks their nearest open one still needs.
        let stake = |player, turns_to_wait: i32| {
            let open = position.shape().lines_within(position.marks(player) | position.vacant());
            let needed = open.map(|line| (line & position.vacant()).len() as i32).min();
            needed.map_or(0, |needed| (vacant + 2 - 2 * needed - turns_to_wait).max(0))
        };
        match position.outcome() {
            Some(Outcome::Draw) => Bounds::exact(0),
            Some(Outcome::Won(winner)) => {
                Bounds::exact(if winner == mover { vacant + 1 } else { -vacant - 1 })
            }
            None if self.lines_win => Bounds { low: -stake(mover.other(), 1), high: stake(mover, 0) },
            None => Bounds { low: -stake(mover, 0), high: stake(mover.other(), 1) },
        }
    }

    fn probe(
        &mut self,
        position: &Position,
        alpha: i32,
        table: &mut TranspositionTable,
        effort: &mut Effort,
    ) -> i32 {
        effort.nodes += 1;
        let slot = table.slot(self.key(position));
        let known = table.get(slot).intersect(self.bounds(position));
        if let Some(score) = known.deciding_bound(alpha) {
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
        let [mover, opponent] = position.mover_view();
        (mover << MOST_CELLS | opponent) as u64
    }
}
