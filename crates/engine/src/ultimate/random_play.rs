//! Games played out at random.

use std::array;

use fastrand::Rng;
use noughts_game::rules::Outcome;

use super::grid;
use super::state::{Spot, State};

/// Any legal move of an unfinished game, each as likely as another.
#[inline(always)]
pub fn random_move(state: &State, rng: &mut Rng) -> Spot {
    let choices = |board: usize| state.vacant(board).count_ones();
    if let Some(board) = state.sent_to() {
        return Spot::new(board, grid::nth(state.vacant(board), rng.u32(..choices(board))));
    }
    // Running totals find the board without a branch, which the processor could only guess.
    let mut total = 0;
    let before: [u32; 9] = array::from_fn(|board| {
        let before = total;
        total += choices(board) * u32::from(grid::has(state.playable(), board));
        before
    });
    let drawn = rng.u32(..total);
    let board = before[1..].iter().filter(|&&before| before <= drawn).count();
    Spot::new(board, grid::nth(state.vacant(board), drawn - before[board]))
}

pub fn random_playout(mut state: State, rng: &mut Rng) -> Outcome {
    loop {
        match state.outcome() {
            Some(outcome) => return outcome,
            None => state.play(random_move(&state, rng)),
        }
    }
}
