//! Where a position and each of its moves lead, in a player's terms.

use noughts_game::messages::{Answer, Assessment, Forecast};
use noughts_game::rules::Position;

use crate::lookahead::is_for_points;
use crate::oracle::{Goal, Oracle, UNLIMITED};
use crate::solvers::Bounds;

/// The nodes that all of a position's moves may spend on "in how many moves" once their outcomes are known.
const DETAIL_BUDGET: u64 = 2_000_000;

/// Bounds whose sign is known, in a player's terms for the mover.
pub fn forecast(oracle: &Oracle, position: &Position, value: Bounds) -> Forecast {
    // Whoever moves last also makes every second move before that.
    let moves = oracle.plies_to_end(position, value).map(|plies| plies.div_ceil(2));
    match value.score() {
        Some(lead) if is_for_points(position) => Forecast::Lead(lead),
        Some(0) => Forecast::Draw,
        _ if value.low > 0 => Forecast::Win(moves),
        _ => Forecast::Loss(moves),
    }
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
    moves.retain(|(_, _, reply)| reply.score().is_none());
    let limit = oracle.nodes() + DETAIL_BUDGET;
    for (index, &(chosen, child, reply)) in moves.iter().enumerate() {
        let share = limit.saturating_sub(oracle.nodes()) / (moves.len() - index) as u64;
        let reply = oracle.narrow(&child, reply, Goal::Score, share);
        send(Answer::Value(chosen, Assessment::Proved(forecast(oracle, position, -reply))));
    }
}
