//! The coach for a game that has no solver. It guesses, says so, and passes no verdict.

use fastrand::Rng;
use noughts_game::address::Level;
use noughts_game::messages::{Advice, Answer, Assessment, Judgement, Reason};
use noughts_game::record::Record;
use noughts_game::rules::{Mark, Position};

use crate::levels;
use crate::lookahead::{self, WIN};

const DEPTH: u8 = 2;
/// The look-ahead's value that counts as half-way to a sure win.
const CLEAR_EDGE: i32 = 30;

pub fn hint(position: &Position, rng: &mut Rng) -> Advice {
    let chosen = levels::choose(Level::Perfect, position, rng);
    let child = position.after(chosen).expect("the computer plays legal moves");
    let reason = Reason::Leads(estimate(&child).reversed());
    Advice { chosen, reason, cells: position.target(chosen).into_iter().collect() }
}

pub fn values(position: &Position, send: &mut dyn FnMut(Answer)) {
    for (chosen, child) in position.children() {
        send(Answer::Value(chosen, estimate(&child).reversed()));
    }
}

pub fn review(record: &Record, send: &mut dyn FnMut(Answer)) {
    let for_x = |position: &Position| match position.to_move() {
        Mark::X => estimate(position),
        Mark::O => estimate(position).reversed(),
    };
    for (index, pair) in record.positions().windows(2).enumerate().rev() {
        let standing = [for_x(&pair[0]), for_x(&pair[1])];
        send(Answer::Judgement(Judgement { ply: index + 1, standing, verdict: None }));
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
