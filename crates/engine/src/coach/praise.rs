//! Which moves deserve credit.

use noughts_game::messages::{Advice, Idea, Praise, Reason};
use noughts_game::rules::{Move, Position};

use crate::oracle::{Goal, Oracle};
use crate::tactics::{blockers, finishers, safe_moves};

/// The nodes that a move's rivals share, to be proved worse.
const RIVALS_BUDGET: u64 = 100_000;

/// The other moves that look safe. None if the move needed no finding: it wins, scores or blocks, or is forced.
pub fn rivals(before: &Position, chosen: Move) -> Vec<Move> {
    if finishers(before).contains(&chosen) || blockers(before).contains(&chosen) {
        return Vec::new();
    }
    safe_moves(before).into_iter().filter(|&other| other != chosen).collect()
}

/// For a move with no fault, made in `before`. `earlier` is the position before the opponent's last move.
pub(super) fn praise(
    oracle: &mut Oracle,
    earlier: Option<&Position>,
    before: &Position,
    deed: &Advice,
) -> Option<Praise> {
    let (rivals, sign) = (rivals(before, deed.chosen), deed.outlook.sign());
    if sign < 0 || rivals.is_empty() {
        return None;
    }
    if sign > 0 && matches!(deed.reason, Reason::TwoThreats | Reason::Stacked) {
        return Some(Praise::Fork);
    }
    let is_worse = |&rival: &Move| {
        let child = before.after(rival).expect("a safe move is legal");
        let known = oracle.known(&child);
        let reply = oracle.test(&child, known, -sign, RIVALS_BUDGET / rivals.len() as u64);
        reply.is_some_and(|reply| reply.low > -sign)
    };
    let worse = rivals.iter().copied().filter(is_worse).count();
    let meets_danger = matches!(deed.reason, Reason::StopsFork | Reason::StopsRun)
        || deed.idea(before) == Some(Idea::OppositeCorners);
    if worse == 0 {
        None
    } else if deed.reason == Reason::Opens && deed.number > 1 {
        Some(Praise::Fork)
    } else if sign > 0 && earlier.is_some_and(|earlier| oracle.solve(earlier, Goal::Outcome).low >= 0) {
        Some(Praise::MistakePunished)
    } else if worse == rivals.len() && worse > 1 {
        Some(Praise::OnlyMove)
    } else {
        meets_danger.then_some(Praise::TrapAvoided)
    }
}
