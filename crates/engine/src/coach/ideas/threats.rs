//! Wins, blocks, forks and forced replies.

use noughts_game::messages::Reason;
use noughts_game::rules::{Cells, Move, Position};

use super::candidate::{Candidate, Finding};
use crate::tactics::{self, cells_of_lines_made, safe_moves, threats, wins};

/// The lines with which the mover could win at once.
fn winning_lines(position: &Position) -> Cells {
    wins(position).into_iter().map(|chosen| cells_of_lines_made(position, chosen)).collect()
}

/// The squares from which the mover makes a run of threats; for a single fork, its lines.
fn cells_of_run(position: &Position, run: &[Move]) -> Cells {
    let (mut position, mut cells) = (*position, Cells::NONE);
    for (index, &chosen) in run.iter().enumerate() {
        if index % 2 == 0 && (index + 1 < run.len() || run.len() == 3) {
            cells = cells | position.target(chosen).into_iter().collect();
        }
        position = position.after(chosen).expect("a run is legal");
        if run.len() == 3 && index == 0 {
            cells = cells | winning_lines(&position.passed());
        }
    }
    cells
}

pub(super) fn wins_now(candidate: &Candidate<'_>) -> Option<Finding> {
    wins(candidate.before).contains(&candidate.chosen).then_some(())?;
    Some(Finding::new(Reason::WinsNow, 0, cells_of_lines_made(candidate.before, candidate.chosen)))
}

pub(super) fn two_threats(candidate: &Candidate<'_>) -> Option<Finding> {
    let is_fork = threats(&candidate.after).len() > 1 && safe_moves(&candidate.after).is_empty();
    is_fork.then(|| Finding::new(Reason::TwoThreats, 0, winning_lines(&candidate.after.passed())))
}

pub(super) fn blocks(candidate: &Candidate<'_>) -> Option<Finding> {
    let is_block = threats(candidate.before).contains(&candidate.chosen) && wins(&candidate.after).is_empty();
    is_block.then(|| {
        Finding::new(Reason::Blocks, 0, cells_of_lines_made(&candidate.before.passed(), candidate.chosen))
    })
}

pub(super) fn cannot_be_stopped(candidate: &Candidate<'_>) -> Option<Finding> {
    if candidate.sign >= 0 || !safe_moves(candidate.before).is_empty() {
        return None;
    }
    let standing = winning_lines(&candidate.before.passed());
    let reason = if standing.is_empty() { Reason::NoSafeMove } else { Reason::TooManyThreats };
    Some(Finding::new(reason, 0, standing | winning_lines(&candidate.after)))
}

pub(super) fn forcing_run(candidate: &Candidate<'_>) -> Option<Finding> {
    let run =
        (candidate.sign > 0).then(|| tactics::shortest_run(candidate.before, &[candidate.chosen]))??;
    Some(Finding::new(Reason::ForcingRun, (run.len() / 2) as u8, cells_of_run(candidate.before, &run)))
}

pub(super) fn meets_run(candidate: &Candidate<'_>) -> Option<Finding> {
    if (candidate.danger.is_none() && candidate.sign >= 0) || !wins(&candidate.after).is_empty() {
        return None;
    }
    match (tactics::forcing_run(&candidate.after), candidate.danger) {
        (Some(run), _) => {
            Some(Finding::new(Reason::FacesRun, run[0].0, cells_of_run(&candidate.after, &run)))
        }
        // A threat of the mover's own only puts the danger off.
        (None, Some(run)) if threats(&candidate.after).is_empty() => {
            let cells = cells_of_run(&candidate.before.passed(), run);
            // A longer run teaches only if the move is seen to be in its way, and there is more to see than one mark.
            let is_plain =
                cells.has(candidate.cell) && candidate.before.marks(candidate.mover.other()).len() > 1;
            let reason =
                if run.len() == 3 { Reason::StopsFork } else { is_plain.then_some(Reason::StopsRun)? };
            Some(Finding::new(reason, run[0].0, cells))
        }
        (None, _) => None,
    }
}

pub(super) fn forces(candidate: &Candidate<'_>) -> Option<Finding> {
    let [threat] = threats(&candidate.after)[..] else { return None };
    let is_forced = safe_moves(&candidate.after) == [threat];
    is_forced.then(|| Finding::new(Reason::Forces, threat.0, winning_lines(&candidate.after.passed())))
}
