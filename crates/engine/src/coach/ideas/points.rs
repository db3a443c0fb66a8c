//! Where lines score: points now, and squares that would score next, for either side.

use noughts_game::messages::Reason;
use noughts_game::rules::{Cells, Move, Position};

use super::candidate::{Candidate, Finding};
use crate::tactics::{cells_of_lines_made, finishers, gain, most_gain};

/// The mover's points from a move, if it makes some and no move makes more.
fn scoring(reason: Reason, position: &Position, chosen: Move) -> Option<Finding> {
    let points = gain(position, &position.after(chosen)?);
    (points > 0 && points == most_gain(position))
        .then(|| Finding::new(reason, points as u8, cells_of_lines_made(position, chosen)))
}

/// The squares that would score for the mover after a move and did not before, if there are at least `fewest`.
fn opening(reason: Reason, position: &Position, chosen: Move, fewest: usize) -> Option<Finding> {
    let (again, old) = (position.after(chosen)?.passed(), finishers(position));
    let new = finishers(&again).into_iter().filter(|next| !old.contains(next));
    let cells: Cells = new.filter_map(|next| again.target(next).ok()).collect();
    (cells.len() >= fewest).then(|| Finding::new(reason, cells.len() as u8, cells))
}

/// Whether the game lasts this many more plies after the move, so that someone has the turns to use a chance.
fn lasts(candidate: &Candidate<'_>, plies: u32) -> bool {
    candidate.after.view().score.is_some_and(|score| score.moves_left >= plies)
}

pub(super) fn scores(candidate: &Candidate<'_>) -> Option<Finding> {
    scoring(Reason::Scores, candidate.before, candidate.chosen)
}

pub(super) fn denies(candidate: &Candidate<'_>) -> Option<Finding> {
    scoring(Reason::Denies, &candidate.before.passed(), candidate.chosen).filter(|_| lasts(candidate, 1))
}

pub(super) fn opens_several(candidate: &Candidate<'_>) -> Option<Finding> {
    opening(Reason::Opens, candidate.before, candidate.chosen, 2).filter(|_| lasts(candidate, 2))
}

pub(super) fn closes(candidate: &Candidate<'_>) -> Option<Finding> {
    opening(Reason::Closes, &candidate.before.passed(), candidate.chosen, 2).filter(|_| lasts(candidate, 3))
}

pub(super) fn opens(candidate: &Candidate<'_>) -> Option<Finding> {
    opening(Reason::Opens, candidate.before, candidate.chosen, 1).filter(|_| lasts(candidate, 2))
}
