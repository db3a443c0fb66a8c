//! The stock of puzzles: a line for each week, with seven puzzles from Monday, each as the moves that set it up.

use noughts_game::calendar::{self, FIRST_FOR_POINTS, FIRST_PRACTICE, FIRST_ULTIMATE};
use noughts_game::record::Record;
use noughts_game::rules::Options;

pub const STOCK: &str = include_str!("../../../assets/books/puzzles.txt");
/// The first lines are the daily puzzles. Practice has the rest, so that it spoils none of them.
pub const DAILY_WEEKS: u32 = 54;
pub const PRACTICE_WEEKS: u32 = 18;

/// A line for each puzzle in 5 x 5.
const FOR_POINTS: &str = include_str!("../../../assets/books/puzzles-five-by-five.txt");
pub const PUZZLES_FOR_POINTS: u32 = 60;

/// The empty board for a puzzle. Puzzles are untimed.
pub fn blank(number: u32) -> Record {
    Record::new(calendar::theme(number).0, Options::default().untimed())
}

pub fn numbered(number: u32) -> Record {
    let week = if number < FIRST_PRACTICE {
        number / 7 % DAILY_WEEKS
    } else {
        DAILY_WEEKS + number / 7 % PRACTICE_WEEKS
    };
    let moves = match number.checked_sub(FIRST_FOR_POINTS) {
        _ if number >= FIRST_ULTIMATE => crate::ultimate::puzzles::moves(number - FIRST_ULTIMATE),
        Some(index) => FOR_POINTS.lines().nth((index % PUZZLES_FOR_POINTS) as usize),
        None => STOCK.lines().nth(week as usize).and_then(|line| line.split(' ').nth(number as usize % 7)),
    };
    let mut record = blank(number);
    record.replay(moves.expect("the stock is full")).expect("puzzles are legal games");
    record
}
