//! The games that the network learns from: the search against itself, with some moves at random.

use fastrand::Rng;
use noughts_engine::ultimate::random_play::random_move;
use noughts_engine::ultimate::search::Search;
use noughts_engine::ultimate::state::{Spot, State};

use super::learner::Example;

/// A game opens with up to this many moves at random.
const RANDOM_OPENING: usize = 8;
/// The search asks the network about bad moves too, so it must see where they lead.
const CHANCE_OF_STRAYING: f32 = 0.08;
/// How much of a position's target value comes from what happened next, and not from its own search.
const HINDSIGHT: f32 = 0.7;
/// A turn as a file holds it: the board, the square, and the value as a little-endian `i16`.
const TURN_BYTES: usize = 4;

/// One game, as each of its turns.
pub fn play(search: &mut Search, playouts: u32, rng: &mut Rng) -> Vec<u8> {
    let opening = rng.usize(..=RANDOM_OPENING);
    let (mut history, mut findings) = (Vec::new(), Vec::new());
    search.go_to(&State::START);
    while !search.state().is_over() {
        search.run(playouts);
        let best = *search.best();
        let strays = history.len() < opening || rng.f32() < CHANCE_OF_STRAYING;
        let spot = if strays { random_move(search.state(), rng) } else { best.spot };
        findings.push((best.value.clamp(-1.0, 1.0), spot == best.spot && best.result().is_none()));
        history.push(spot);
        search.go_to(&search.state().after(spot));
    }
    let mut turns = vec![[0; TURN_BYTES]; history.len()];
    let mut value = 0.0;
    for ((turn, spot), (found, sequel_counts)) in turns.iter_mut().zip(history).zip(findings).rev() {
        value = if sequel_counts { found + HINDSIGHT * (-value - found) } else { found };
        let [low, high] = ((value * f32::from(i16::MAX)) as i16).to_le_bytes();
        *turn = [spot.board() as u8, spot.square() as u8, low, high];
    }
    turns.into_flattened()
}

/// What there is to learn from games laid end to end, or `None` if a move is illegal.
pub fn examples(games: &[u8]) -> Option<Vec<Example>> {
    let (mut examples, mut state) = (Vec::new(), State::START);
    for &[board, square, low, high] in games.as_chunks::<TURN_BYTES>().0 {
        // The search never asks about a position with a win in sight.
        if !state.can_win_at_once() {
            let value = f32::from(i16::from_le_bytes([low, high])) / f32::from(i16::MAX);
            examples.push(Example { state, value });
        }
        let spot = Spot::new(board.into(), square.into());
        state.moves().find(|&legal| legal == spot)?;
        state = Some(state.after(spot)).filter(|next| !next.is_over()).unwrap_or(State::START);
    }
    Some(examples)
}
