//! The computer for Ultimate, which nobody has solved: a tree search, guided by a network that it learned by itself.

pub mod coach;
pub mod grid;
pub mod inputs;
mod lanes;
pub mod levels;
pub mod network;
pub mod puzzles;
pub mod random_play;
pub mod search;
pub mod short_wins;
pub mod state;
#[cfg(test)]
mod tests;
pub mod tree;

use fastrand::Rng;
use noughts_game::messages::{Answer, Question};
use noughts_game::rules::Game;

use network::{Network, WrongSize};
use search::Search;
use state::State;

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

/// The position, if the question is about one of Ultimate.
pub fn subject(question: &Question) -> Option<State> {
    let record = match question {
        Question::Move(_, record)
        | Question::Draw(_, _, record)
        | Question::Hint(record)
        | Question::Values(record)
        | Question::Review(record)
        | Question::Judge(record)
        | Question::Line(record, _)
        | Question::Defence(record) => record,
        Question::Puzzle(_) => return None,
    };
    is_ultimate(record.game()).then(|| State::of(record.position()))
}

/// `state` is the question's [`subject`].
pub fn answer(
    question: &Question,
    state: &State,
    search: &mut Search,
    rng: &mut Rng,
    send: &mut dyn FnMut(Answer),
) {
    match question {
        Question::Move(level, _) => send(Answer::Move(levels::choose(*level, state, search, rng).into())),
        // No position repeats, so there is never a draw to agree.
        Question::Draw(..) => send(Answer::Draw(false)),
        Question::Hint(_) => send(Answer::Hint(coach::hint(search, state))),
        Question::Values(_) => coach::values(search, state, send),
        Question::Review(record) => coach::review(search, record, record.len(), send),
        Question::Judge(record) => coach::review(search, record, 1, send),
        Question::Line(_, first) => send(Answer::Line(coach::line(search, state, (*first).into()))),
        Question::Defence(_) => {
            let (chosen, forecast) = coach::defence(search, state);
            send(Answer::Defence(chosen, forecast));
        }
        Question::Puzzle(_) => unreachable!("a puzzle's number is not a position"),
    }
}
