//! The daily puzzle's streak, and how far the latest puzzles have got. Days are puzzle numbers.

use noughts_game::calendar::{NUMBERS_PER_KIND, PuzzleId};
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

/// The latest daily puzzle and the latest puzzle of any other kind, each with the moves made in it.
#[derive(Default)]
pub struct Attempts(Vec<(PuzzleId, String)>);

impl Attempts {
    pub fn moves(&self, id: PuzzleId) -> &str {
        self.0.iter().find(|attempt| attempt.0 == id).map_or("", |attempt| &attempt.1)
    }

    pub fn note(&mut self, id: PuzzleId, moves: &str) {
        self.0.retain(|attempt| attempt.0.day().is_some() != id.day().is_some());
        self.0.push((id, moves.to_owned()));
    }
}

/// An attempt is stored under one number, in which each kind of puzzle has its own range.
fn stored_number(id: PuzzleId) -> u32 {
    match id {
        PuzzleId::Daily(day) => day,
        PuzzleId::Practice(number) => NUMBERS_PER_KIND + number,
        PuzzleId::FiveByFive(number) => 2 * NUMBERS_PER_KIND + number,
        PuzzleId::Ultimate(number) => 3 * NUMBERS_PER_KIND + number,
    }
}

fn from_stored_number(stored: u32) -> PuzzleId {
    match stored / NUMBERS_PER_KIND {
        0 => PuzzleId::Daily(stored),
        1 => PuzzleId::Practice(stored - NUMBERS_PER_KIND),
        2 => PuzzleId::FiveByFive(stored - 2 * NUMBERS_PER_KIND),
        _ => PuzzleId::Ultimate(stored - 3 * NUMBERS_PER_KIND),
    }
}

impl Entry for Attempts {
    const NAME: &str = "attempts";

    fn read(fields: Fields<'_>) -> Option<Self> {
        let attempt = |(number, moves): (&str, &str)| {
            Some((from_stored_number(number.parse().ok()?), moves.to_owned()))
        };
        fields.iter().map(attempt).collect::<Option<_>>().map(Self)
    }

    fn write(&self) -> String {
        let mut fields = FieldWriter::default();
        for (id, moves) in &self.0 {
            fields.add(&stored_number(*id).to_string(), moves);
        }
        fields.finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_puzzle_keeps_its_stored_numbers() {
        for (id, stored) in [
            (PuzzleId::Daily(20_804), 20_804),
            (PuzzleId::Practice(0), 7_000_000),
            (PuzzleId::FiveByFive(5), 14_000_005),
            (PuzzleId::Ultimate(59), 21_000_059),
        ] {
            assert_eq!((stored_number(id), from_stored_number(stored)), (stored, id));
        }
    }
}
