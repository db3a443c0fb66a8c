//! Wins, blocks, forks and forced replies.

use noughts_game::messages::Reason;
use noughts_game::rules::{Cells, Move, Position};

use super::candidate::{Candidate, Finding};
use crate::tactics::{self, cells_of_lines_made, safe_moves, threats, winning_lines, wins};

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

pub(super) fn diverts(candidate: &Candidate<'_>) -> Option<Finding> {
    // A lone mark's run is too far off to be seen as a danger.
    let is_in_danger =
        candidate.danger.is_some() && candidate.before.marks(candidate.mover.other()).len() > 1;
    let forced = forces(candidate).filter(|_| is_in_danger && candidate.sign >= 0)?;
    let is_harmless = tactics::shortest_run(&candidate.after, &[Move(forced.number)]).is_none();
    is_harmless.then_some(Finding { reason: Reason::Diverts, ..forced })
}

pub(super) fn prepares(&Candidate { before, ref after, mover, sign, .. }: &Candidate<'_>) -> Option<Finding> {
    // On a small board any first mark would count.
    if sign < 0 || before.marks(mover).is_empty() || !threats(after).is_empty() {
        return None;
    }
    let again = after.passed();
    let run = tactics::forcing_run(&again).filter(|_| tactics::forcing_run(before).is_none())?;
    Some(Finding::new(Reason::Prepares, 0, cells_of_run(&again, &run)))
}

pub(super) fn sidesteps(
    &Candidate { before, ref after, rivals, sign, .. }: &Candidate<'_>,
) -> Option<Finding> {
    // It explains a draw, and not a win. Beside a move that was played, only that move's own trap explains anything.
    let traps = if rivals.played.is_some() || sign > 0 { rivals.played.as_slice() } else { &rivals.worse };
    let sprung = traps.iter().find_map(|&trap| {
        let child = before.after(trap).filter(|child| wins(child).is_empty())?;
        Some(Finding::new(Reason::Sidesteps, trap.0, cells_of_run(&child, &tactics::forcing_run(&child)?)))
    });
    sprung.filter(|_| wins(after).is_empty() && tactics::forcing_run(after).is_none())
}
