//! Ultimate's levels. Each makes a set number of playouts, so it is the same on any phone.

use fastrand::Rng;
use noughts_game::address::Level;

use super::random_play::random_move;
use super::search::Search;
use super::state::{Spot, State};
use super::tree::Node;

/// About a second in a browser.
const EXPERT_PLAYOUTS: u32 = 200_000;
/// Expert takes any well-tried move that looks this close to the best, so that no line beats it every time.
const AS_GOOD: f32 = 0.01;

struct Strength {
    playouts: u32,
    /// How far its judgement of a move may be off, where a win is 1 and a loss -1.
    vagueness: f32,
    /// How often it overlooks that a move loses.
    carelessness: f32,
}

const EASY: Strength = Strength { playouts: 1, vagueness: 2.5, carelessness: 0.2 };
const MEDIUM: Strength = Strength { playouts: 4, vagueness: 1.0, carelessness: 0.0 };
const HARD: Strength = Strength { playouts: 20, vagueness: 0.62, carelessness: 0.0 };

/// The game must be unfinished.
pub fn choose(level: Level, state: &State, search: &mut Search, rng: &mut Rng) -> Spot {
    match level {
        Level::Random => random_move(state, rng),
        Level::Easy => loosely(&EASY, state, search, rng),
        Level::Medium => loosely(&MEDIUM, state, search, rng),
        Level::Hard => loosely(&HARD, state, search, rng),
        Level::Perfect => expertly(state, search, rng),
    }
}

fn loosely(strength: &Strength, state: &State, search: &mut Search, rng: &mut Rng) -> Spot {
    // It must not profit from the tree that a hint has left.
    search.start_afresh(state);
    search.run(strength.playouts);
    let is_careless = rng.f32() < strength.carelessness;
    let judged = search.moves().iter().map(|node| {
        let noise = strength.vagueness * rng.f32();
        match node.result() {
            Some(1) => (node, 1, node.value),
            Some(-1) if is_careless => (node, 0, noise),
            Some(-1) => (node, -1, node.value),
            _ => (node, 0, node.value + noise),
        }
    });
    let favourite = judged.max_by(|a, b| a.1.cmp(&b.1).then(a.2.total_cmp(&b.2)));
    favourite.expect("an unfinished game has a move").0.spot
}

fn expertly(state: &State, search: &mut Search, rng: &mut Rng) -> Spot {
    search.go_to(state);
    search.run(EXPERT_PLAYOUTS);
    let best = search.best();
    let is_as_good = |node: &&Node| {
        (node.at_least, node.at_most) == (-1, 1)
            && (best.at_least, best.at_most) == (-1, 1)
            && node.value >= best.value - AS_GOOD
            && node.visits >= best.visits / 2
    };
    rng.choice(search.moves().iter().filter(is_as_good).collect::<Vec<_>>()).unwrap_or(best).spot
}
