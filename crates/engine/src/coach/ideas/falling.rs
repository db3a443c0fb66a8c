//! Where marks fall: threats that cannot be played yet, and the squares under them.

use noughts_game::messages::Reason;
use noughts_game::rules::{Cell, Cells, Mark, Position};

use super::candidate::{Candidate, Finding, open_lines};
use crate::tactics::wins;

/// The vacant cells, within reach or not, that would complete a line. None unless marks fall.
fn gaps(position: &Position, player: Mark) -> Cells {
    let missing = open_lines(position, player).map(|line| line & position.vacant());
    missing.filter(|cells| position.shape().marks_fall && cells.len() == 1).collect()
}

/// The lines that these gaps would complete.
fn lines_at(position: &Position, player: Mark, gaps: Cells) -> Cells {
    let is_there = |missing: Cells| missing.len() == 1 && gaps.covers(missing);
    open_lines(position, player).filter(|&line| is_there(line & position.vacant())).collect()
}

/// The cell below, if it is vacant.
fn hollow_under(position: &Position, cell: Cell) -> Option<Cell> {
    Some(Cell(cell.0 + position.shape().columns)).filter(|&under| position.vacant().has(under))
}

fn column(position: &Position, cell: Cell) -> u8 {
    position.shape().move_to(cell).0
}

/// Whether the other player has a gap that comes first in the same column.
fn is_undercut(position: &Position, player: Mark, gap: Cell) -> bool {
    let is_lower = |other: Cell| other.0 > gap.0 && column(position, other) == column(position, gap);
    gaps(position, player.other()).iter().any(is_lower)
}

pub(super) fn stacked(&Candidate { before, ref after, mover, .. }: &Candidate<'_>) -> Option<Finding> {
    let (old, new) = (gaps(before, mover), gaps(after, mover));
    new.iter().find_map(|upper| {
        let pair: Cells = [upper, hollow_under(after, upper)?].into_iter().collect();
        let is_stacked = new.covers(pair) && !old.covers(pair) && !is_undercut(after, mover, upper);
        is_stacked.then(|| Finding::new(Reason::Stacked, column(after, upper), lines_at(after, mover, pair)))
    })
}

pub(super) fn gives_way(&Candidate { sign, ref after, mover, .. }: &Candidate<'_>) -> Option<Finding> {
    // With a gap of the opponent's on the board, the other columns may never fill.
    if sign <= 0 || !gaps(after, mover.other()).is_empty() {
        return None;
    }
    gaps(after, mover).iter().find_map(|gap| {
        let from_under_up = usize::from(after.shape().place(hollow_under(after, gap)?).0) + 1;
        let is_their_turn_then = (after.vacant().len() - from_under_up).is_multiple_of(2);
        let cells = lines_at(after, mover, gap.into());
        is_their_turn_then.then(|| Finding::new(Reason::GivesWay, column(after, gap), cells))
    })
}

pub(super) fn lays_threat(&Candidate { before, ref after, mover, .. }: &Candidate<'_>) -> Option<Finding> {
    // Above a gap of the opponent's, the column may never fill that far.
    let counts = |&gap: &Cell| hollow_under(after, gap).is_some() && !is_undercut(after, mover, gap);
    let gap = (gaps(after, mover) - gaps(before, mover)).iter().find(counts)?;
    Some(Finding::new(Reason::LaysThreat, column(after, gap), lines_at(after, mover, gap.into())))
}

/// A gap of the player's just above a square that could be played, and that this move keeps away from.
fn gap_left_covered(candidate: &Candidate<'_>, player: Mark, reason: Reason) -> Option<Finding> {
    let before = candidate.before;
    // A square that wins is never one to keep off.
    let exempt = gaps(before, candidate.mover) | candidate.cell.into();
    let is_next = |under: Cell| !exempt.has(under) && hollow_under(before, under).is_none();
    let gap = gaps(before, player).iter().find(|&gap| hollow_under(before, gap).is_some_and(is_next))?;
    Some(Finding::new(reason, column(before, gap), lines_at(before, player, gap.into())))
}

pub(super) fn not_under(candidate: &Candidate<'_>) -> Option<Finding> {
    gap_left_covered(candidate, candidate.mover.other(), Reason::NotUnder)
        .filter(|_| wins(&candidate.after).is_empty())
}

pub(super) fn saves_threat(candidate: &Candidate<'_>) -> Option<Finding> {
    gap_left_covered(candidate, candidate.mover, Reason::SavesThreat)
}
