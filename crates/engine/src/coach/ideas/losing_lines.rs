//! Where a line loses: the squares that each side must keep off.

use noughts_game::messages::Reason;
use noughts_game::rules::{Cell, Cells, Move, Outcome, Position};

use super::candidate::{Candidate, Finding, open_lines};
use super::lines::{begun, within_reach};
use crate::tactics::{cells_of_lines_made, safe_moves};

/// The moves with which the mover loses at once.
fn losing_moves(position: &Position) -> Vec<Move> {
    let lost = Some(Outcome::Won(position.to_move().other()));
    position.children().filter(|(_, child)| child.outcome() == lost).map(|(chosen, _)| chosen).collect()
}

pub(super) fn corners(Candidate { after, .. }: &Candidate<'_>) -> Option<Finding> {
    let losing = losing_moves(after);
    let cells = losing.iter().map(|&reply| cells_of_lines_made(after, reply)).collect();
    (!losing.is_empty() && losing.len() == after.legal_moves().count())
        .then(|| Finding::new(Reason::Corners, 0, cells))
}

pub(super) fn mirrors(&Candidate { ref after, cell, .. }: &Candidate<'_>) -> Option<Finding> {
    let shape = after.shape();
    let count = shape.columns * shape.rows;
    let opposite = |cell: Cell| Cell(count + 1 - cell.0);
    let is_balanced = |cell: Cell| match after.mark_at(cell) {
        mark if opposite(cell) == cell => mark.is_some(),
        mark => after.mark_at(opposite(cell)) == mark.map(|mark| mark.other()),
    };
    let is_rectangle = shape.cells().len() == usize::from(count);
    let is_mirrored = is_rectangle && after.outcome().is_none() && shape.cells().iter().all(is_balanced);
    is_mirrored.then(|| Finding::new(Reason::Mirrors, 0, [cell, opposite(cell)].into_iter().collect()))
}

pub(super) fn avoids_line(&Candidate { before, chosen, .. }: &Candidate<'_>) -> Option<Finding> {
    let losing = losing_moves(before);
    let avoided = *losing.first().filter(|_| !losing.contains(&chosen))?;
    Some(Finding::new(Reason::AvoidsLine, avoided.0, cells_of_lines_made(before, avoided)))
}

/// Only a winner has a trap. Otherwise the opponent can keep off it to the end.
pub(super) fn leaves_trap(
    &Candidate { before, ref after, chosen, sign, .. }: &Candidate<'_>,
) -> Option<Finding> {
    let fills_a_trap = losing_moves(&before.passed()).contains(&chosen);
    let trap = *losing_moves(after).first().filter(|_| sign > 0 && !fills_a_trap)?;
    Some(Finding::new(Reason::LeavesTrap, trap.0, cells_of_lines_made(after, trap)))
}

pub(super) fn keeps_apart(&Candidate { before, cell, mover, .. }: &Candidate<'_>) -> Option<Finding> {
    let own = before.marks(mover);
    let is_joined = |line: Cells| line.has(cell) && !(line & own).is_empty();
    let is_apart = !own.is_empty() && !open_lines(before, mover).any(is_joined);
    is_apart.then(|| Finding::new(Reason::KeepsApart, 0, own | cell.into()))
}

pub(super) fn cornered(&Candidate { before, chosen, .. }: &Candidate<'_>) -> Option<Finding> {
    let is_cornered = losing_moves(before).len() == before.legal_moves().count();
    is_cornered.then(|| Finding::new(Reason::Cornered, 0, cells_of_lines_made(before, chosen)))
}

pub(super) fn stays_off(candidate: &Candidate<'_>) -> Option<Finding> {
    let theirs: Cells = begun(candidate, candidate.mover.other()).into_iter().collect();
    let is_off = !theirs.is_empty() && !theirs.has(candidate.cell) && candidate.sign > 0;
    is_off.then(|| Finding::new(Reason::StaysOff, 0, theirs))
}

pub(super) fn fewest_lines(candidate: &Candidate<'_>) -> Option<Finding> {
    let through = |cell: Cell| within_reach(candidate, candidate.mover).filter(move |line| line.has(cell));
    let count = through(candidate.cell).count();
    let is_fewest = candidate.before.vacant().iter().all(|other| through(other).count() >= count);
    is_fewest.then(|| {
        Some(Finding::new(
            Reason::FewestLines,
            count as u8,
            through(candidate.cell).chain([candidate.cell.into()]).collect(),
        ))
    })?
}

pub(super) fn keeps_safe_squares(Candidate { before, after, .. }: &Candidate<'_>) -> Option<Finding> {
    let in_hand = |child: &Position| -> Cells {
        let again = child.passed();
        safe_moves(&again).into_iter().filter_map(|next| again.target(next).ok()).collect()
    };
    let safe = in_hand(after);
    let is_more = before.children().any(|(_, child)| in_hand(&child).len() < safe.len());
    is_more.then(|| Finding::new(Reason::KeepsSafeSquares, safe.len() as u8, safe))
}
