//! The coach for a game that has no solver. It guesses, says so, and passes no verdict.

use fastrand::Rng;
use noughts_game::address::Level;
use noughts_game::messages::{Advice, Answer, Assessment, Judgement, Reason};
use noughts_game::record::Record;
use noughts_game::rules::{Move, Position};

use super::faults::blunder;
use crate::levels;
use crate::lookahead::{self, WIN};

const DEPTH: u8 = 2;
const LINE_LENGTH: usize = 3;
/// The look-ahead's value that counts as half-way to a sure win.
const CLEAR_EDGE: i32 = 30;

pub fn hint(position: &Position, rng: &mut Rng) -> Advice {
    let chosen = levels::choose(Level::Perfect, position, rng);
    let child = position.after(chosen).expect("the computer plays legal moves");
    let cells = position.target(chosen).into_iter().collect();
    Advice { chosen, reason: Reason::Verdict, number: 0, cells, outlook: estimate(&child).reversed() }
}

/// `first`, and how the top level would go on for both sides.
pub fn line(position: &Position, first: Move, rng: &mut Rng) -> Vec<Move> {
    let next = |&(position, chosen): &(Position, Move)| {
        let child = position.after(chosen).filter(|child| child.outcome().is_none())?;
        Some((child, levels::choose(Level::Perfect, &child, rng)))
    };
    std::iter::successors(Some((*position, first)), next)
        .take(LINE_LENGTH)
        .map(|(_, chosen)| chosen)
        .collect()
}

pub fn values(position: &Position, send: &mut dyn FnMut(Answer)) {
    for (chosen, child) in position.children() {
        send(Answer::Value(chosen, estimate(&child).reversed()));
    }
}

pub fn review(record: &Record, count: usize, send: &mut dyn FnMut(Answer)) {
    let mut after = estimate(record.position());
    for (position, action) in record.steps().rev().take(count) {
        let before = estimate(position);
        send(Answer::Judgement(Judgement::new(position, [before, after], None, blunder(position, action))));
        after = before;
    }
}

/// For the mover.
fn estimate(position: &Position) -> Assessment {
    let value = lookahead::value(position, DEPTH);
    let is_forced = value.abs() >= WIN;
    Assessment::Estimated(if is_forced {
        100 * value.signum()
    } else {
        100 * value / (value.abs() + CLEAR_EDGE)
    })
}
