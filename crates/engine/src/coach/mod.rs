//! The coach: hints, the value of every move, and reviews. It calls proved only what has been.

pub mod estimates;
mod reason;
mod review;
#[cfg(test)]
mod tests;

pub use review::review;

use fastrand::Rng;
use noughts_game::messages::{Advice, Answer, Assessment, Forecast};
use noughts_game::rules::Position;

use super::lookahead::is_for_points;
use super::oracle::{Goal, Oracle, UNLIMITED};
use super::perfect;
use super::solvers::Bounds;

/// The nodes that a hint, or one move's value, may spend on "in how many moves" once the outcome is known.
const DETAIL_BUDGET: u64 = 3_000_000;

/// Bounds whose sign is known, in a player's terms for the mover.
pub fn forecast(oracle: &Oracle, position: &Position, value: Bounds) -> Forecast {
    let last_turn =
        value.score().filter(|&score| score != 0).map(|score| oracle.solver().last_turn(position, score));
    // Whoever moves last also makes every second move before that.
    let moves = last_turn.flatten().map(|last_turn| (last_turn - position.turns()).div_ceil(2));
    match value.score() {
        Some(lead) if is_for_points(position) => Forecast::Lead(lead),
        Some(0) => Forecast::Draw,
        _ if value.low > 0 => Forecast::Win(moves),
        _ => Forecast::Loss(moves),
    }
}

/// A best move and why.
pub fn hint(oracle: &mut Oracle, position: &Position, rng: &mut Rng) -> Advice {
    let value = oracle.solve(position, perfect::goal(oracle, position));
    let value = oracle.narrow(position, value, Goal::Score, DETAIL_BUDGET);
    let chosen = perfect::move_worth(oracle, position, value, rng);
    let reason = reason::find(oracle, position, chosen, value);
    Advice { chosen, reason, cells: reason::cells(reason, position, chosen) }
}

/// Where each move leads: every outcome first, then the details that are affordable.
pub fn values(oracle: &mut Oracle, position: &Position, send: &mut dyn FnMut(Answer)) {
    let mut moves: Vec<_> =
        position.children().map(|(chosen, child)| (chosen, child, oracle.known(&child))).collect();
    // A win can be called a win with no number, but a lead is only a number.
    let first_goal = if is_for_points(position) { Goal::Score } else { Goal::Outcome };
    for (chosen, child, reply) in &mut moves {
        *reply = oracle.narrow(child, *reply, first_goal, UNLIMITED);
        send(Answer::Value(*chosen, Assessment::Proved(forecast(oracle, position, -*reply))));
    }
    for (chosen, child, reply) in moves.into_iter().filter(|(_, _, reply)| reply.score().is_none()) {
        let reply = oracle.narrow(&child, reply, Goal::Score, DETAIL_BUDGET);
        send(Answer::Value(chosen, Assessment::Proved(forecast(oracle, position, -reply))));
    }
}
