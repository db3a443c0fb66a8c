//! The days whose puzzle was solved, the streak that follows from them, and how far the latest puzzles have got.
//! Days are puzzle numbers.

use noughts_game::calendar::PuzzleId;
use noughts_game::fields::numbers;
use noughts_progress::{Fact, PlayerId};

use super::Saves;
use super::facts::Facts;
use super::notes::Topic;
use super::sorting::sorted;
use crate::round::Date;

const DAY: Date = 24 * 3600;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Run {
    first: u32,
    last: u32,
    /// When it was solved, if that is known.
    date: Date,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SolvedDays {
    /// In order. They may overlap.
    runs: Vec<Run>,
    pub streak: u32,
    pub best_streak: u32,
    /// How many there are.
    pub(super) count: u32,
}

impl SolvedDays {
    /// The streak is as it stands on the day `today`, at the time `now`.
    pub fn of(saves: &Saves, today: u32, now: Date) -> Self {
        Self::from_facts(&saves.facts, saves.player(), today, now)
    }

    pub(super) fn from_facts(facts: &Facts, player: PlayerId, today: u32, now: Date) -> Self {
        let run = |(days, note): (&str, &noughts_progress::Note)| {
            let [first, last] = numbers(days).filter(|[first, last]| first <= last)?;
            Some(Run { first, last, date: note.text.parse().unwrap_or(0) })
        };
        let runs =
            sorted(Topic::Days.all(facts, player).filter_map(run), |run| [run.first.into(), run.last.into()]);
        let mut days = Self { runs, ..Self::default() };
        days.best_streak = Topic::BestStreak.find(facts, player, "").map_or(0, |note| note.revision);
        let (mut length, mut latest) = (0, None::<Run>);
        for run in days.runs.clone() {
            let first = latest.map_or(run.first, |latest| run.first.max(latest.last.saturating_add(1)));
            if first > run.last {
                continue;
            }
            let is_unbroken = latest.is_some_and(|latest| latest.leads_to(first, run.date));
            let added = (run.last - first).saturating_add(1);
            length = added.saturating_add(if is_unbroken { length } else { 0 });
            (days.count, days.best_streak) = (days.count.saturating_add(added), days.best_streak.max(length));
            // Tomorrow may have been solved further east. A later day came of a wrong date, and waits for its time.
            if run.first <= today + 1 {
                days.streak = if run.leads_to(today, now) { length } else { 0 };
            }
            latest = Some(run);
        }
        days
    }

    pub fn has(&self, day: u32) -> bool {
        self.runs.iter().any(|run| (run.first..=run.last).contains(&day))
    }
}

impl Run {
    /// Whether no day is missed between this run and `day`. Crossing the date line skips a day in less than 24 hours.
    fn leads_to(self, day: u32, date: Date) -> bool {
        let gap = day.saturating_sub(self.last);
        gap <= 1 || gap == 2 && self.date > 0 && date.abs_diff(self.date) < DAY
    }
}

/// How much the coach has given away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Help {
    Move = 1,
    Solution = 2,
}

/// How the player has got on with one day's puzzle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effort {
    failures: u32,
    help: u32,
}

impl Effort {
    pub fn of(saves: &Saves, day: u32) -> Self {
        let count =
            |topic: Topic| topic.find(&saves.facts, saves.player(), day).map_or(0, |note| note.revision);
        Self { failures: count(Topic::Tries), help: count(Topic::Help) }
    }

    /// Which try the player is on, or solved it on. Seeing the solution is one, however often it is seen.
    pub fn tries(self) -> u32 {
        self.failures.saturating_add(1 + u32::from(self.help == Help::Solution as u32))
    }

    pub fn is_helped(self) -> bool {
        self.help > 0
    }
}

pub fn solve(saves: &Saves, day: u32, date: Date) -> Fact {
    Topic::Days.note(saves.player(), format!("{day}-{day}"), 0, date.to_string())
}

pub fn fail(saves: &Saves, day: u32) -> Fact {
    Topic::Tries.revised(&saves.facts, saves.player(), day, String::new())
}

pub fn take_help(saves: &Saves, day: u32, help: Help) -> Fact {
    Topic::Help.note(saves.player(), day, help as u32, String::new())
}

/// The latest daily puzzle and the latest of any other kind each have a note. Its text is the puzzle, a colon and the moves.
pub(super) fn attempt_parts(id: PuzzleId) -> (&'static str, String) {
    match id {
        PuzzleId::Daily(day) => ("daily", format!("{day}:")),
        PuzzleId::Practice(number) => ("practice", format!("{number}:")),
        PuzzleId::FiveByFive(number) => ("practice", format!("five-by-five/{number}:")),
        PuzzleId::Ultimate(number) => ("practice", format!("ultimate/{number}:")),
    }
}

/// The moves made in a puzzle, if it is the latest of its kind to have been begun.
pub fn attempt(saves: &Saves, id: PuzzleId) -> Option<&str> {
    let (kind, puzzle) = attempt_parts(id);
    Topic::Attempt.find(&saves.facts, saves.player(), kind)?.text.strip_prefix(&puzzle)
}

pub fn note_attempt(saves: &Saves, id: PuzzleId, moves: &str) -> Fact {
    let (kind, puzzle) = attempt_parts(id);
    Topic::Attempt.revised(&saves.facts, saves.player(), kind, puzzle + moves)
}
