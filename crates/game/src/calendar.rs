//! Which puzzle belongs to which day. The page and the worker both need to know, so it lives apart from the puzzles.
//!
//! Puzzles are numbered. A day's puzzle has that day's number, counted from Monday 5 January 1970, so a number's
//! remainder by 7 is its weekday. Practice puzzles follow the same weekly pattern from [`FIRST_PRACTICE`].

use crate::rules::Game;

/// A multiple of 7, and later than any date.
pub const FIRST_PRACTICE: u32 = 7_000_000;

/// The puzzles from here on are in 5 x 5, where the task is to find the only move that wins.
pub const FIRST_FOR_POINTS: u32 = 2 * FIRST_PRACTICE;

/// The puzzles from here on are endgames of Ultimate, which take turns to be wins in 2, 3 and 4.
pub const FIRST_ULTIMATE: u32 = 3 * FIRST_PRACTICE;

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

/// A puzzle's game, and how many moves X has to find.
pub fn theme(number: u32) -> (Game, u32) {
    let (id, moves) = match number {
        ..FIRST_FOR_POINTS => WEEK[number as usize % WEEK.len()],
        FIRST_FOR_POINTS..FIRST_ULTIMATE => ("five-by-five", 1),
        FIRST_ULTIMATE.. => ("ultimate", 2 + (number - FIRST_ULTIMATE) % 3),
    };
    (Game::from_id(id).expect("puzzles are set in registered games"), moves)
}
