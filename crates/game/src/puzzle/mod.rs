//! Puzzles: what one asks, whether a move does it, and the rating that chooses the next of a stream.

mod attempt;
mod rating;

use std::fmt;

use serde::{Deserialize, Serialize};

pub use attempt::{Attempt, Standing};
pub use rating::{Rating, Score, chance};

use crate::record::Record;
use crate::rules::{Game, Options};

/// What the player to move has to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Aim {
    /// Win in this many moves, against the best defence.
    Win(u32),
    /// Find the move that wins, where points decide.
    WinOnPoints,
    /// Find the move that holds the draw.
    Draw,
}

impl Aim {
    /// Reads what `Display` writes.
    pub fn parse(text: &str) -> Option<Self> {
        match text {
            "win" => Some(Self::WinOnPoints),
            "draw" => Some(Self::Draw),
            _ => text.strip_prefix("win-")?.parse().ok().map(Self::Win),
        }
    }
}

impl fmt::Display for Aim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Win(moves) => write!(f, "win-{moves}"),
            Self::WinOnPoints => f.write_str("win"),
            Self::Draw => f.write_str("draw"),
        }
    }
}

/// The games that have a stream, the richest first.
pub fn stream_games() -> impl Iterator<Item = Game> {
    ["four-in-a-row", "ultimate", "advanced", "five-by-five", "classic", "pyramid", "misere"]
        .into_iter()
        .filter_map(Game::from_id)
}

/// The empty board for a puzzle. Puzzles are untimed.
pub fn blank(game: Game) -> Record {
    Record::new(game, Options::default().untimed())
}

/// Which puzzle of a stream a player should get. Puzzles are named by their keys.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wish {
    pub blank: Record,
    /// The first of these that the stock has, seen or not.
    pub named: Vec<String>,
    /// Otherwise one of about this difficulty, that is not among those seen.
    pub difficulty: i32,
    pub seen: Vec<String>,
}

/// A puzzle of a stream.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StreamPuzzle {
    /// Its name in saves, which is unique in its game.
    pub key: String,
    pub setting: Record,
    pub aim: Aim,
    /// The rating of a player who would solve it half of the time.
    pub difficulty: i32,
}
