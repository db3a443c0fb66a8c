//! The daily puzzle's streak. Days are puzzle numbers.

use super::Entry;
use crate::record::fields::Fields;
use crate::record::join;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Progress {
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

    /// Which try the player is on, or solved it on.
    pub fn tries(&self, day: u32) -> u32 {
        if self.tried_on == day { self.failures.saturating_add(1) } else { 1 }
    }

    pub fn fail(&mut self, day: u32) {
        if !self.is_solved(day) {
            (self.failures, self.tried_on) = (self.tries(day), day);
        }
    }

    pub fn solve(&mut self, day: u32) {
        // Travelling west can bring yesterday back; it must not count twice.
        if self.streak == 0 || day.abs_diff(self.solved_on) > 1 || day > self.solved_on {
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
        let solved = join(&[self.solved_on, self.streak, self.best_streak]);
        format!("solved={solved}&tried={}", join(&[self.tried_on, self.failures]))
    }
}
