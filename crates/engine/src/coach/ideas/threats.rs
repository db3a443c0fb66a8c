//! Wins, blocks, forks and forced replies.

use noughts_game::messages::Reason;
use noughts_game::rules::{Cells, Move, Position};

use super::{Idea, Play};
use crate::tactics::{self, cells_of_lines_made, safe_moves, threats, wins};

/// The lines with which the mover could win at once.
pub(in crate::coach) fn winning_lines(position: &Position) -> Cells {
    wins(position).into_iter().map(|chosen| cells_of_lines_made(position, chosen)).collect()
}

/// The squares on which the mover plays a run of forcing moves; for a single fork, its lines.
fn cells_of_run(position: &Position, run: &[Move]) -> Cells {
    let (mut position, mut cells) = (*position, Cells::NONE);
    for (index, &chosen) in run.iter().enumerate() {
        if index % 2 == 0 {
            cells = cells | position.target(chosen).into_iter().collect();
        }
        position = position.after(chosen).expect("a run is legal");
        if run.len() == 3 && index == 0 {
            cells = cells | winning_lines(&position.passed());
        }
    }
    cells
}

pub(super) fn wins_now(play: &Play<'_>) -> Option<Idea> {
    wins(play.before).contains(&play.chosen).then_some(())?;
    Some(Idea::new(Reason::WinsNow, 0, cells_of_lines_made(play.before, play.chosen)))
}

pub(super) fn two_threats(play: &Play<'_>) -> Option<Idea> {
    let is_fork = threats(&play.after).len() > 1 && safe_moves(&play.after).is_empty();
    is_fork.then(|| Idea::new(Reason::TwoThreats, 0, winning_lines(&play.after.passed())))
}

pub(super) fn blocks(play: &Play<'_>) -> Option<Idea> {
    let is_block = threats(play.before).contains(&play.chosen) && wins(&play.after).is_empty();
    is_block.then(|| Idea::new(Reason::Blocks, 0, cells_of_lines_made(&play.before.passed(), play.chosen)))
}

pub(super) fn cannot_be_stopped(play: &Play<'_>) -> Option<Idea> {
    if play.scene.sign >= 0 || !safe_moves(play.before).is_empty() {
        return None;
    }
    let standing = winning_lines(&play.before.passed());
    let reason = if standing.is_empty() { Reason::NoSafeMove } else { Reason::TooManyThreats };
    Some(Idea::new(reason, 0, standing | winning_lines(&play.after)))
}

pub(super) fn forcing_run(play: &Play<'_>) -> Option<Idea> {
    let run = (play.scene.sign > 0).then(|| tactics::shortest_run(play.before, &[play.chosen]))??;
    Some(Idea::new(Reason::ForcingRun, (run.len() / 2) as u8, cells_of_run(play.before, &run)))
}

pub(super) fn meets_run(play: &Play<'_>) -> Option<Idea> {
    if (play.scene.danger.is_none() && play.scene.sign >= 0) || !wins(&play.after).is_empty() {
        return None;
    }
    match (tactics::forcing_run(&play.after), &play.scene.danger) {
        (Some(run), _) => Some(Idea::new(Reason::FacesRun, run[0].0, cells_of_run(&play.after, &run))),
        // A threat of the mover's own only puts the danger off.
        (None, Some(run)) if threats(&play.after).is_empty() => {
            let reason = if run.len() == 3 { Reason::StopsFork } else { Reason::StopsRun };
            Some(Idea::new(reason, run[0].0, cells_of_run(&play.before.passed(), run)))
        }
        (None, _) => None,
    }
}

pub(super) fn forces(play: &Play<'_>) -> Option<Idea> {
    let [threat] = threats(&play.after)[..] else { return None };
    let is_forced = safe_moves(&play.after) == [threat];
    is_forced.then(|| Idea::new(Reason::Forces, threat.0, winning_lines(&play.after.passed())))
}
