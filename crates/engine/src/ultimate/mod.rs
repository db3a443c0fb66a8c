//! The computer for Ultimate, which nobody has solved: a tree search, guided by a network that it learned by itself.

pub mod coach;
pub mod grid;
pub mod inputs;
pub mod levels;
pub mod network;
pub mod puzzles;
pub mod random_play;
pub mod search;
pub mod short_wins;
mod simd;
pub mod state;
#[cfg(test)]
mod tests;
pub mod tree;

use noughts_game::rules::Game;

use network::{Network, WrongSize};
use search::Search;

/// With the rest of the worker, and a solver's table that it may have made before, this comes to under 64 MB.
const TREE_MEGABYTES: usize = 40;

/// The worker fetches these when it first needs them.
#[cfg(not(target_arch = "wasm32"))]
pub const WEIGHTS: &[u8] = include_bytes!("../../../../assets/books/ultimate.bin");

pub fn is_ultimate(game: Game) -> bool {
    game.id() == "ultimate"
}

pub fn new_search(weights: &[u8]) -> Result<Search, WrongSize> {
    Ok(Search::new(Network::read(weights)?, TREE_MEGABYTES))
}
