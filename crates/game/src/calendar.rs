//! Which puzzle belongs to which day. The page and the worker both need to know, so it lives apart from the puzzles.
//!
//! Days are counted from Monday 5 January 1970, so a day's remainder by 7 is its weekday.

use serde::{Deserialize, Serialize};

use crate::rules::Game;

/// Names one puzzle. Each kind is numbered from 0, and starts again when its stock runs out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PuzzleId {
    /// The puzzle of that day.
    Daily(u32),
    /// These follow the same weekly pattern as the daily puzzles.
    Practice(u32),
    /// The task is to find the only move that wins on points.
    FiveByFive(u32),
    /// Endgames, which take turns to be wins in 2, 3 and 4.
    Ultimate(u32),
}

/// How many numbers each kind of puzzle has. Links and saves depend on it.
pub const NUMBERS_PER_KIND: u32 = 7_000_000;

/// From Monday: the game, and in how many moves X wins. Classic is too small to fill a year,
/// and 5 x 5 always lasts 24 moves, so neither takes a day.
const WEEK: [(&str, u32); 7] = [
    ("pyramid", 2),
    ("advanced", 3),
    ("four-in-a-row", 3),
    ("advanced", 4),
    ("four-in-a-row", 4),
    ("four-in-a-row", 5),
    ("four-in-a-row", 6),
];

/// From 1 January 1970 to the first puzzle.
pub const DAYS_BEFORE_PUZZLES: u32 = 4;

/// The number of the puzzle for a date, given as days since 1 January 1970.
pub fn puzzle_number(unix_day: u32) -> u32 {
    unix_day.saturating_sub(DAYS_BEFORE_PUZZLES)
}

impl PuzzleId {
    pub fn game(self) -> Game {
        let id = match self {
            Self::Daily(number) | Self::Practice(number) => WEEK[number as usize % 7].0,
            Self::FiveByFive(_) => "five-by-five",
            Self::Ultimate(_) => "ultimate",
        };
        Game::from_id(id).expect("puzzles are set in registered games")
    }

    /// How many moves X has to find.
    pub fn moves(self) -> u32 {
        match self {
            Self::Daily(number) | Self::Practice(number) => WEEK[number as usize % 7].1,
            Self::FiveByFive(_) => 1,
            Self::Ultimate(number) => 2 + number % 3,
        }
    }

    /// Its day, if it is a daily puzzle.
    pub fn day(self) -> Option<u32> {
        if let Self::Daily(day) = self { Some(day) } else { None }
    }
}
