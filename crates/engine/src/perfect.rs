//! Choosing a move that is proved to be as good as any.

use std::cmp::Reverse;

use fastrand::Rng;
use noughts_game::rules::{Move, Position};

use super::lookahead::{self, WIN, is_for_points};
use super::oracle::{Goal, Oracle};
use super::solvers::Bounds;
use super::tactics::blockers;

/// The nodes that the first pass of [`first_to_reach`] shares among the moves.
const FIRST_PASS: u64 = 20_000;
/// How many times as much the solver then gets, to try them in its own order.
const SOLVERS_SHARE: u64 = 6;
/// How far ahead a defence is judged where the longest is too slow to prove.
const DEFENCE_DEPTH: u8 = 4;
/// The nodes spent there on proving how long the game can be made to last.
const DEFENCE_BUDGET: u64 = 60_000;

/// How much Perfect proves before it moves.
pub fn goal(oracle: &Oracle, position: &Position) -> Goal {
    if oracle.solver().outcome_is_enough(position) { Goal::Outcome } else { Goal::Score }
}

/// A best move in an unfinished game, and the position's value as far as `goal` asks.
pub fn best_move(oracle: &mut Oracle, position: &Position, goal: Goal, rng: &mut Rng) -> (Move, Bounds) {
    let value = oracle.solve(position, goal);
    (move_worth(oracle, position, value, rng), value)
}

/// A move that achieves the position's proved `value`, whose sign at least is known.
pub fn move_worth(oracle: &mut Oracle, position: &Position, value: Bounds, rng: &mut Rng) -> Move {
    preferred_move_worth(oracle, position, value, &|_| 0, rng)
}

/// The same, leaning to the moves that `order` puts lowest.
pub fn preferred_move_worth(
    oracle: &mut Oracle,
    position: &Position,
    value: Bounds,
    order: &dyn Fn(Move) -> usize,
    rng: &mut Rng,
) -> Move {
    if value.score().is_some() || value.low > 0 {
        move_reaching(oracle, position, value.low, order, rng)
    } else {
        // The longest defence is too slow to prove, so it takes one that is proved to last, and looks best.
        let lasting = oracle.narrow(position, value, Goal::Score, DEFENCE_BUDGET).low;
        let mut candidates = by_preference(oracle, position, rng);
        candidates.sort_by_cached_key(|(_, child)| lookahead::value(child, DEFENCE_DEPTH - 1));
        first_to_reach(oracle, position, &candidates, lasting)
    }
}

/// A move that scores `target` or more, leaning to those that `order` puts lowest. There must be one.
pub fn move_reaching(
    oracle: &mut Oracle,
    position: &Position,
    target: i32,
    order: &dyn Fn(Move) -> usize,
    rng: &mut Rng,
) -> Move {
    let mut candidates = by_preference(oracle, position, rng);
    candidates.sort_by_key(|&(chosen, _)| order(chosen));
    first_to_reach(oracle, position, &candidates, target)
}

/// A candidate that scores `target` or more, earlier ones preferred. There must be one.
///
/// Showing that a move falls short can cost far more than showing that another does not,
/// so each gets a budget, and the budgets grow until one succeeds.
fn first_to_reach(
    oracle: &mut Oracle,
    position: &Position,
    candidates: &[(Move, Position)],
    target: i32,
) -> Move {
    let mut open: Vec<_> =
        candidates.iter().map(|(chosen, child)| (*chosen, child, oracle.known(child))).collect();
    let mut pass_budget = FIRST_PASS;
    loop {
        open.retain(|(_, _, reply)| reply.low <= -target);
        assert!(!open.is_empty(), "some move achieves a position's value");
        let budget = pass_budget / open.len() as u64;
        for (chosen, child, reply) in &mut open {
            *reply = oracle.test(child, *reply, -target, budget).unwrap_or(*reply);
            if reply.high <= -target {
                return *chosen;
            }
        }
        oracle.seek_move(position, target, pass_budget.saturating_mul(SOLVERS_SHARE));
        pass_budget = pass_budget.saturating_mul(2);
    }
}

/// The legal moves: the book's and blocks first, then roughly by the traps that they set, with some chance mixed in.
fn by_preference(oracle: &Oracle, position: &Position, rng: &mut Rng) -> Vec<(Move, Position)> {
    let blockers = blockers(position);
    let mut candidates: Vec<_> = position.children().collect();
    rng.shuffle(&mut candidates);
    let with_merit = |(chosen, child): (Move, Position)| {
        let block = !is_for_points(position) && blockers.contains(&chosen);
        // The book's later notes follow on from its own moves.
        ((oracle.is_book_move(position, &child), block, traps(&child) + rng.i32(0..5)), (chosen, child))
    };
    let mut ranked: Vec<_> = candidates.into_iter().map(with_merit).collect();
    ranked.sort_by_key(|&(merit, _)| Reverse(merit));
    ranked.into_iter().map(|(_, candidate)| candidate).collect()
}

/// How many of the replies look safe and are not. Where lines only score, how many lines are in the making.
fn traps(position: &Position) -> i32 {
    if is_for_points(position) {
        return -lookahead::value(position, 0) / 2;
    }
    let is_trap = |reply: &Position| lookahead::value(reply, 1) < WIN && lookahead::value(reply, 3) >= WIN;
    position.children().filter(|(_, reply)| is_trap(reply)).count() as i32
}
