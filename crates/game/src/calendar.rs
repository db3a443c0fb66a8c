//! Which puzzle belongs to which day. The page and the worker both need to know, so it lives apart from the puzzles.
//!
//! Days are counted from Monday 5 January 1970, so a day's remainder by 7 is its weekday.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::fields::numbers;
use crate::puzzle::Aim;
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

    pub fn aim(self) -> Aim {
        if let Self::FiveByFive(_) = self { Aim::WinOnPoints } else { Aim::Win(self.moves()) }
    }

    /// Its day, if it is a daily puzzle.
    pub fn day(self) -> Option<u32> {
        if let Self::Daily(day) = self { Some(day) } else { None }
    }
}

/// A day's date, as `2026-12-21`.
pub fn date_text(day: u32) -> String {
    let month = Month::of(day);
    format!("{}-{:02}-{:02}", month.year, month.number, month.date(day))
}

/// The day that [`date_text`] writes, if there is such a date and it has a puzzle.
pub fn parse_date(text: &str) -> Option<u32> {
    let [year, number, date] = numbers(text).filter(|&[year, _, _]| year <= 9999)?;
    let month = Month::all().find(|month| (month.year, month.number) >= (year, number))?;
    month.days().find(|&day| [month.year, month.number, month.date(day)] == [year, number, date])
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Month {
    year: u32,
    /// From 1.
    number: u32,
    /// Days count from 1 January 1970 here, so that the first month is whole.
    unix_days: Range<u32>,
}

impl Month {
    /// The month that a day is in.
    pub fn of(day: u32) -> Self {
        Self::all().find(|month| day < month.days().end).expect("the months never end")
    }

    fn all() -> impl Iterator<Item = Self> {
        let mut end = 0;
        (0..).map(move |index: u32| {
            let (year, first) = (1970 + index / 12, end);
            let is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
            end += [31, 28 + u32::from(is_leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][index as usize % 12];
            Self { year, number: index % 12 + 1, unix_days: first..end }
        })
    }

    /// Those that have a puzzle.
    pub fn days(&self) -> Range<u32> {
        self.unix_days.start.saturating_sub(DAYS_BEFORE_PUZZLES)..self.unix_days.end - DAYS_BEFORE_PUZZLES
    }

    /// A day's date within the month, from 1.
    pub fn date(&self, day: u32) -> u32 {
        day + DAYS_BEFORE_PUZZLES - self.unix_days.start + 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn months_have_their_dates() {
        // Monday 21 December 2026, Tuesday 29 February 2028 and Monday 5 January 1970.
        for (day, date, length) in [(20_804, 21, 31), (21_239, 29, 29), (0, 5, 27)] {
            let month = Month::of(day);
            assert_eq!((month.date(day), month.days().len()), (date, length));
        }
    }

    #[test]
    fn a_day_is_written_as_its_date_and_only_true_dates_are_read() {
        for (day, date) in [(20_804, "2026-12-21"), (21_239, "2028-02-29"), (0, "1970-01-05")] {
            assert_eq!((date_text(day).as_str(), parse_date(date)), (date, Some(day)));
        }
        for date in [
            "2027-02-29",
            "2026-13-01",
            "2026-12-00",
            "1970-01-04",
            "1969-12-31",
            "99999999-01-01",
            "2026-12",
        ] {
            assert_eq!(parse_date(date), None, "{date}");
        }
    }
}
