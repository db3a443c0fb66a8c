//! How good a player's answer is, in a review, a lesson or a puzzle.

use serde::{Deserialize, Serialize};

use super::{Advice, Assessment};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Grade {
    /// Finds what was there to find.
    Best,
    /// Beats the move that was played, and falls short of the best.
    Better,
    Wrong,
}

impl Grade {
    /// Its name in markup.
    pub fn id(self) -> &'static str {
        ["best", "better", "wrong"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Graded {
    pub grade: Grade,
    /// The answer, what it does, and where it leads.
    pub advice: Advice,
    /// Where the best move leads.
    pub possible: Assessment,
    /// The reply that punishes a wrong answer, unless that has ended the game.
    pub reply: Option<Advice>,
}
