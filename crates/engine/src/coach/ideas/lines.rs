//! Quiet moves: how many lines a square is on.

use noughts_game::messages::Reason;
use noughts_game::rules::{Cell, Cells, Mark, Outcome, Position};

use super::candidate::{Candidate, Finding, lines_through, open_lines};

pub(super) fn centre(&Candidate { before, cell, .. }: &Candidate<'_>) -> Option<Finding> {
    let shape = before.shape();
    let (row, column) = shape.place(cell);
    let is_middle = 2 * column + 1 == shape.columns && (shape.marks_fall || 2 * row + 1 == shape.rows);
    let mut rivals = shape
        .cells()
        .iter()
        .filter(|&other| other != cell && (!shape.marks_fall || shape.place(other).0 == row));
    let is_busiest = rivals.all(|other| lines_through(before, other) < lines_through(before, cell));
    // Later on, most of those lines are gone.
    let is_early = 3 * before.taken().len() < shape.cells().len();
    (is_middle && is_busiest && is_early).then(|| Finding::new(Reason::Centre, 0, cell.into()))
}

/// The lines through the move's square, if it is on some.
fn on_some(reason: Reason, candidate: &Candidate<'_>, lines: &[Cells]) -> Option<Finding> {
    let through = || lines.iter().copied().filter(|line| line.has(candidate.cell));
    let count = through().count();
    (count > 0).then(|| Finding::new(reason, count as u8, through().collect()))
}

/// The same, if no other move's square is on more.
fn on_most(reason: Reason, candidate: &Candidate<'_>, lines: &[Cells]) -> Option<Finding> {
    let count = |cell: Cell| lines.iter().filter(|line| line.has(cell)).count();
    let mut squares = candidate.before.legal_moves().filter_map(|other| candidate.before.target(other).ok());
    on_some(reason, candidate, lines)
        .filter(|finding| squares.all(|other| count(other) <= finding.number.into()))
}

/// The open lines that a player has the turns left to finish.
pub(super) fn within_reach(candidate: &Candidate<'_>, player: Mark) -> impl Iterator<Item = Cells> + use<> {
    let (before, vacant) = (candidate.before, candidate.before.vacant());
    let plies = before.view().score.map_or(vacant.len(), |score| score.moves_left as usize);
    let turns =
        if before.can_repeat() { usize::MAX } else { (plies + usize::from(player == candidate.mover)) / 2 };
    open_lines(before, player).filter(move |&line| (line & vacant).len() <= turns)
}

/// Those of them in which a player has a mark, and none that would leave before the line was finished.
pub(super) fn begun(candidate: &Candidate<'_>, player: Mark) -> Vec<Cells> {
    let marks = candidate.before.marks(player);
    let is_begun =
        |&line: &Cells| !(line & marks).is_empty() && are_newest(candidate.before, line & marks, marks);
    within_reach(candidate, player).filter(is_begun).collect()
}

/// Whether `some` of a player's `marks` leave last, if marks leave. A player has just enough marks for one line.
fn are_newest(position: &Position, some: Cells, marks: Cells) -> bool {
    if !position.can_repeat() {
        return true;
    }
    let squares = position.view().squares;
    let order = |cell: Cell| squares[cell.index()].leaving_order;
    (marks - some).iter().map(order).max() < some.iter().map(order).min()
}

pub(super) fn builds_most(candidate: &Candidate<'_>) -> Option<Finding> {
    on_most(Reason::Builds, candidate, &begun(candidate, candidate.mover))
}

pub(super) fn spoils_most(candidate: &Candidate<'_>) -> Option<Finding> {
    on_most(Reason::Spoils, candidate, &begun(candidate, candidate.mover.other()))
}

pub(super) fn most_lines(candidate: &Candidate<'_>) -> Option<Finding> {
    on_most(Reason::MostLines, candidate, &Vec::from_iter(within_reach(candidate, candidate.mover)))
}

pub(super) fn doubles_up(candidate: &Candidate<'_>) -> Option<Finding> {
    let line_of = |player| begun(candidate, player).into_iter().find(|line| line.has(candidate.cell));
    Some(Finding::new(Reason::DoublesUp, 0, line_of(candidate.mover)? | line_of(candidate.mover.other())?))
}

pub(super) fn builds(candidate: &Candidate<'_>) -> Option<Finding> {
    on_some(Reason::Builds, candidate, &begun(candidate, candidate.mover))
}

pub(super) fn spoils(candidate: &Candidate<'_>) -> Option<Finding> {
    on_some(Reason::Spoils, candidate, &begun(candidate, candidate.mover.other()))
}

pub(super) fn on_lines(candidate: &Candidate<'_>) -> Option<Finding> {
    on_some(Reason::MostLines, candidate, &Vec::from_iter(within_reach(candidate, candidate.mover)))
}

pub(super) fn waits(candidate: &Candidate<'_>) -> Option<Finding> {
    let is_idle = on_lines(candidate).is_none() && spoils(candidate).is_none();
    // A loser has nothing to wait for. Where marks leave, an idle square may block a line that has yet to open.
    (is_idle && candidate.sign >= 0 && !candidate.before.can_repeat())
        .then(|| Finding::new(Reason::Waits, 0, candidate.cell.into()))
}

pub(super) fn no_lines_left(candidate: &Candidate<'_>) -> Option<Finding> {
    let is_dead = Mark::BOTH.into_iter().all(|player| within_reach(candidate, player).next().is_none());
    is_dead.then(|| Finding::new(Reason::NoLinesLeft, 0, candidate.cell.into()))
}

/// With no choice there is no purpose to tell.
pub(super) fn last_square(&Candidate { before, ref after, cell, .. }: &Candidate<'_>) -> Option<Finding> {
    (before.vacant().len() == 1 && after.outcome() == Some(Outcome::Draw))
        .then(|| Finding::new(Reason::LastSquare, 0, cell.into()))
}
