//! The daily puzzle's streak, and how far the latest puzzles have got. Days are puzzle numbers.

use noughts_game::calendar::FIRST_PRACTICE;
use noughts_game::fields::{FieldWriter, Fields};

use super::Entry;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// The last day whose puzzle was solved.
    solved_on: u32,
    streak: u32,
    pub best_streak: u32,
    /// The last day whose puzzle was tried, and how many of its tries failed.
    tried_on: u32,
    failures: u32,
}

impl Progress {
    pub fn is_solved(&self, day: u32) -> bool {
        self.streak > 0 && self.solved_on == day
    }

    /// A streak lasts until a whole day is missed.
    pub fn streak(&self, today: u32) -> u32 {
        if today.saturating_sub(self.solved_on) <= 1 { self.streak } else { 0 }
    }

    /// Whether a day is one of those in the latest streak.
    pub fn is_in_streak(&self, day: u32) -> bool {
        self.solved_on.checked_sub(day).is_some_and(|days_before| days_before < self.streak)
    }

    /// The first and last days of the latest streak.
    pub fn latest_streak(&self) -> Option<(u32, u32)> {
        Some((self.solved_on.saturating_sub(self.streak.checked_sub(1)?), self.solved_on))
    }

    /// Which try the player is on, or solved it on.
    pub fn tries(&self, day: u32) -> u32 {
        if self.tried_on == day { self.failures.saturating_add(1) } else { 1 }
    }

    pub fn fail(&mut self, day: u32) {
        if !self.is_solved(day) && day >= self.tried_on {
            (self.failures, self.tried_on) = (self.tries(day), day);
        }
    }

    pub fn solve(&mut self, day: u32) {
        // An earlier day comes back with travel, a stale tab or a wrong date. It neither counts nor costs.
        if self.streak == 0 || day > self.solved_on {
            self.streak = self.streak(day).saturating_add(1);
            self.best_streak = self.best_streak.max(self.streak);
            self.solved_on = day;
        }
    }
}

impl Entry for Progress {
    const NAME: &str = "puzzles";

    fn read(fields: Fields<'_>) -> Option<Self> {
        let [solved_on, streak, best_streak] = fields.numbers("solved")?;
        let [tried_on, failures] = fields.numbers("tried")?;
        Some(Self { solved_on, streak, best_streak, tried_on, failures })
    }

    fn write(&self) -> String {
        FieldWriter::default()
            .numbers("solved", &[self.solved_on, self.streak, self.best_streak])
            .numbers("tried", &[self.tried_on, self.failures])
            .finish()
    }
}

/// The number of the latest daily puzzle and of the latest practice puzzle, each with the moves made in it.
#[derive(Default)]
pub struct Attempts(Vec<(u32, String)>);

impl Attempts {
    pub fn moves(&self, number: u32) -> &str {
        self.0.iter().find(|attempt| attempt.0 == number).map_or("", |attempt| &attempt.1)
    }

    pub fn note(&mut self, number: u32, moves: &str) {
        self.0.retain(|attempt| (attempt.0 < FIRST_PRACTICE) != (number < FIRST_PRACTICE));
        self.0.push((number, moves.to_owned()));
    }
}

impl Entry for Attempts {
    const NAME: &str = "attempts";

    fn read(fields: Fields<'_>) -> Option<Self> {
        let attempt = |(number, moves): (&str, &str)| Some((number.parse().ok()?, moves.to_owned()));
        fields.iter().map(attempt).collect::<Option<_>>().map(Self)
    }

    fn write(&self) -> String {
        let mut fields = FieldWriter::default();
        for (number, moves) in &self.0 {
            fields.add(&number.to_string(), moves);
        }
        fields.finish()
    }
}
