//! Where marks leave in turn: which goes when.

use noughts_game::messages::Reason;
use noughts_game::rules::{Cells, Move, Position};

use super::candidate::{Candidate, Finding, lines_through, open_lines};
use crate::tactics::{cells_of_lines_made, threats, wins};

pub(super) fn vanishing(&Candidate { ref after, mover, .. }: &Candidate<'_>) -> Option<Finding> {
    let leaving = after.next_to_go(mover.other()).filter(|_| after.outcome().is_none())?;
    let win = after.shape().move_to(leaving);
    let line =
        |(_, reply): (Move, Position)| wins(&reply).contains(&win).then(|| cells_of_lines_made(&reply, win));
    Some(Finding::new(Reason::Vanishing, leaving.0, after.children().map(line).collect::<Option<Cells>>()?))
}

pub(super) fn false_alarm(&Candidate { before, mover, cell, .. }: &Candidate<'_>) -> Option<Finding> {
    let leaving = before.next_to_go(mover.other()).filter(|_| threats(before).is_empty())?;
    let looks_dangerous = |line: &Cells| line.has(leaving) && (*line & before.vacant()).len() == 1;
    let line = open_lines(before, mover.other()).filter(looks_dangerous).find(|line| !line.has(cell))?;
    Some(Finding::new(Reason::FalseAlarm, leaving.0, line))
}

pub(super) fn first_to_go(&Candidate { before, cell, .. }: &Candidate<'_>) -> Option<Finding> {
    let is_on_fewest =
        before.vacant().iter().all(|other| lines_through(before, other) >= lines_through(before, cell));
    (before.can_repeat() && before.taken().is_empty() && is_on_fewest)
        .then(|| Finding::new(Reason::FirstToGo, 0, cell.into()))
}
