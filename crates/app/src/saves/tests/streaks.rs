use super::*;
use crate::saves::puzzles::{self, SolvedDays};

const HOUR: u32 = 3600;

/// Solves each day's puzzle at that many hours into the test, and gives the streak and the best on `today` at the last hour.
fn streaks(solved: &[(u32, u32)], today: u32) -> (u32, u32) {
    let (tab, start) = (Tab::new(), 1_800_000_000);
    for &(day, hours) in solved {
        let fact = puzzles::solve(&tab.saves(), day, start + hours * HOUR);
        tab.apply(Change::Fact(fact));
    }
    let now = start + (solved.last().unwrap().1 + 24 * today.saturating_sub(solved.last().unwrap().0)) * HOUR;
    let days = SolvedDays::of(&tab.saves(), today, now);
    (days.streak, days.best_streak)
}

#[test]
fn a_streak_counts_each_day_once_and_ends_only_on_a_missed_day() {
    let solved = [(40, 0), (100, 1000), (101, 1024), (101, 1025), (102, 1048)];
    assert_eq!([102, 103, 104].map(|today| streaks(&solved, today).0), [3, 3, 0]);
    assert_eq!(streaks(&[&solved[..], &[(104, 1096)]].concat(), 104), (1, 3));
}

#[test]
fn crossing_the_date_line_misses_no_day() {
    assert_eq!(streaks(&[(99, 0), (100, 24), (102, 40)], 102), (3, 3));
    assert_eq!(streaks(&[(99, 0), (100, 24), (102, 50)], 102), (1, 2));
}

#[test]
fn a_day_solved_under_a_wrong_date_does_not_hold_the_streak_back() {
    assert_eq!(streaks(&[(465, 9000), (100, 0), (101, 24)], 101), (2, 2));
}
