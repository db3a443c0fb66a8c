//! A month of the calendar. Days are puzzle numbers, which count from Monday 5 January 1970.

use std::ops::Range;

use noughts_game::calendar::DAYS_BEFORE_PUZZLES;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Month {
    /// Days count from 1 January 1970 here, so that the first month is whole.
    unix_days: Range<u32>,
}

impl Month {
    /// The month that a day is in.
    pub fn of(day: u32) -> Self {
        let (mut year, mut index, mut first) = (1970, 0, 0);
        loop {
            let is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
            let end = first + [31, 28 + u32::from(is_leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][index];
            if day + DAYS_BEFORE_PUZZLES < end {
                return Self { unix_days: first..end };
            }
            (year, index, first) = (year + u32::from(index == 11), (index + 1) % 12, end);
        }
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
}
