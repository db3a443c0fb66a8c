//! Finds Ultimate's puzzles in seeded games of Hard against Hard.

use std::io;

use fastrand::Rng;
use noughts_engine::ultimate::levels;
use noughts_engine::ultimate::puzzles::{PUZZLES, is_proved_throughout, only_answer};
use noughts_engine::ultimate::search::Search;
use noughts_engine::ultimate::state::State;
use noughts_game::address::Level;
use noughts_game::calendar::PuzzleId;
use noughts_game::rules::{Mark, Move};

use crate::files::write_atomically;

const PATH: &str = "assets/books/puzzles-ultimate.txt";
/// With fewer, a guess would do.
const FEWEST_CHOICES: usize = 4;

pub fn generate(search: &mut Search) -> io::Result<()> {
    let (mut rng, mut stock) = (Rng::with_seed(1), String::new());
    for index in 0..PUZZLES {
        let moves = PuzzleId::Ultimate(index).moves();
        let mut games = std::iter::repeat_with(|| puzzle_from_one_game(search, moves, &mut rng));
        stock += &games.find_map(|found| found).expect("the games never run out");
        stock.push('\n');
    }
    write_atomically(PATH, stock.as_bytes())
}

/// The moves up to the first position that makes a win in that many, if the game has one.
fn puzzle_from_one_game(search: &mut Search, moves: u32, rng: &mut Rng) -> Option<String> {
    let (mut state, mut played) = (State::START, Vec::new());
    while !state.is_over() {
        if state.mover() == Mark::X
            && state.moves().count() >= FEWEST_CHOICES
            && only_answer(&state, moves).is_some()
            && is_proved_throughout(search, &state, moves)
        {
            return Some(played.join("-"));
        }
        let spot = levels::choose(Level::Hard, &state, search, rng);
        played.push(Move::from(spot).0.to_string());
        state.play(spot);
    }
    None
}
