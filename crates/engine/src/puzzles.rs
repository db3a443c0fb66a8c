//! The stock of puzzles: a line for each week, with seven puzzles from Monday, each as the moves that set it up.

use noughts_game::calendar::PuzzleId;
use noughts_game::puzzle;
use noughts_game::record::Record;

pub const STOCK: &str = include_str!("../../../assets/books/puzzles.txt");
/// The first lines are the daily puzzles. Practice has the rest, so that it spoils none of them.
pub const DAILY_WEEKS: u32 = 54;
pub const PRACTICE_WEEKS: u32 = 18;
/// Which of its weeks practice puzzle 0 is in. Links to puzzles depend on it.
const FIRST_PRACTICE_WEEK: u32 = 10;

/// A line for each puzzle in 5 x 5.
const FOR_POINTS: &str = include_str!("../../../assets/books/puzzles-five-by-five.txt");
pub const PUZZLES_FOR_POINTS: u32 = 60;

pub fn blank(id: PuzzleId) -> Record {
    puzzle::blank(id.game())
}

/// Every puzzle that has a date or a number, once.
pub fn all() -> impl Iterator<Item = PuzzleId> {
    (0..7 * DAILY_WEEKS)
        .map(PuzzleId::Daily)
        .chain((0..7 * PRACTICE_WEEKS).map(PuzzleId::Practice))
        .chain((0..PUZZLES_FOR_POINTS).map(PuzzleId::FiveByFive))
        .chain((0..crate::ultimate::puzzles::PUZZLES).map(PuzzleId::Ultimate))
}

/// The moves that set a puzzle up.
pub fn setting(id: PuzzleId) -> Record {
    let in_week =
        |week: u32, number: u32| STOCK.lines().nth(week as usize)?.split(' ').nth(number as usize % 7);
    let moves = match id {
        PuzzleId::Daily(day) => in_week(day / 7 % DAILY_WEEKS, day),
        PuzzleId::Practice(number) => {
            in_week(DAILY_WEEKS + (FIRST_PRACTICE_WEEK + number / 7) % PRACTICE_WEEKS, number)
        }
        PuzzleId::FiveByFive(number) => FOR_POINTS.lines().nth((number % PUZZLES_FOR_POINTS) as usize),
        PuzzleId::Ultimate(number) => crate::ultimate::puzzles::moves(number),
    };
    let mut record = blank(id);
    record.replay(moves.expect("the stock is full")).expect("puzzles are legal games");
    record
}
