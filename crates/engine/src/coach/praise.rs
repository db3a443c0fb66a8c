//! Which moves deserve credit.

use noughts_game::messages::{Advice, Idea, Praise, Reason};
use noughts_game::rules::{Move, Position};

use crate::oracle::{Goal, Oracle};
use crate::tactics::{blockers, finishers, safe_moves};

/// The other moves that look safe. None if the move needed no finding: it wins, scores or blocks, or is forced.
pub fn alternatives(before: &Position, chosen: Move) -> Vec<Move> {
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
    proved_worse: &[Move],
) -> Option<Praise> {
    let (others, sign) = (alternatives(before, deed.chosen), deed.outlook.sign());
    if sign < 0 || others.is_empty() {
        return None;
    }
    if sign > 0 && matches!(deed.reason, Reason::TwoThreats | Reason::Stacked) {
        return Some(Praise::Fork);
    }
    let worse = others.iter().filter(|other| proved_worse.contains(other)).count();
    let meets_danger = matches!(deed.reason, Reason::StopsFork | Reason::StopsRun)
        || deed.idea(before) == Some(Idea::OppositeCorners);
    if worse == 0 {
        None
    } else if deed.reason == Reason::Opens && deed.number > 1 {
        Some(Praise::Fork)
    } else if sign > 0 && earlier.is_some_and(|earlier| oracle.solve(earlier, Goal::Outcome).low >= 0) {
        Some(Praise::MistakePunished)
    } else if worse == others.len() && worse > 1 {
        Some(Praise::OnlyMove)
    } else {
        meets_danger.then_some(Praise::TrapAvoided)
    }
}
