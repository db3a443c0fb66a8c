//! The coach: hints, the value of every move, and reviews. It says only what has been proved.

mod reason;
mod review;
#[cfg(test)]
mod tests;

pub(crate) use review::review;

use fastrand::Rng;

use super::oracle::{Goal, Oracle, UNLIMITED};
use super::perfect;
use super::solvers::Bounds;
use crate::protocol::{Advice, Answer, Forecast};
use crate::rules::{Move, Position};
use reason::Reason;

/// The nodes that a hint, or one move's value, may spend on "in how many moves" once the outcome is known.
const DETAIL_BUDGET: u64 = 3_000_000;

/// Bounds whose sign is known, in a player's terms for the mover.
pub(crate) fn forecast(oracle: &Oracle, position: &Position, value: Bounds) -> Forecast {
    let last_turn =
        value.score().filter(|&score| score != 0).map(|score| oracle.solver().last_turn(position, score));
    // The winner makes the last move, and every second one before it.
    let moves = last_turn.flatten().map(|last_turn| (last_turn - position.turns()).div_ceil(2));
    match value.score() {
        Some(lead) if position.game().rules().keeps_score() => Forecast::Lead(lead),
        Some(0) => Forecast::Draw,
        _ if value.low > 0 => Forecast::Win(moves),
        _ => Forecast::Loss(moves),
    }
}

/// A best move and why.
pub(crate) fn hint(oracle: &mut Oracle, position: &Position, rng: &mut Rng) -> Advice {
    let (chosen, reason) = reasoned_move(oracle, position, rng);
    Advice { chosen, cells: reason.cells(position, chosen), text: reason.sentence(position, chosen) }
}

fn reasoned_move(oracle: &mut Oracle, position: &Position, rng: &mut Rng) -> (Move, Reason) {
    let value = oracle.solve(position, perfect::goal(oracle, position));
    let value = oracle.narrow(position, value, Goal::Score, DETAIL_BUDGET);
    let chosen = perfect::move_worth(oracle, position, value, rng);
    (chosen, Reason::find(oracle, position, chosen, value))
}

/// Where each move leads: every outcome first, then the details that are affordable.
pub(crate) fn values(oracle: &mut Oracle, position: &Position, send: &mut dyn FnMut(Answer)) {
    let mut moves: Vec<_> =
        position.children().map(|(chosen, child)| (chosen, child, oracle.known(&child))).collect();
    // A win can be called a win with no number, but a lead is only a number.
    let first_goal = if position.game().rules().keeps_score() { Goal::Score } else { Goal::Outcome };
    for (chosen, child, reply) in &mut moves {
        *reply = oracle.narrow(child, *reply, first_goal, UNLIMITED);
        send(Answer::Value(*chosen, forecast(oracle, position, -*reply)));
    }
    for (chosen, child, reply) in moves.into_iter().filter(|(_, _, reply)| reply.score().is_none()) {
        let reply = oracle.narrow(&child, reply, Goal::Score, DETAIL_BUDGET);
        send(Answer::Value(chosen, forecast(oracle, position, -reply)));
    }
}
