//! What a screen has to say, as values. [`crate::words`] makes sentences of them.

use noughts_game::address::Level;
use noughts_game::rules::{Action, Game, Illegal, Mark, Outcome, Position, Task};

use super::hints::Hint;
use super::puzzle::Standing;
use super::review::Commentary;
use crate::round::Who;
use crate::saves::tips::Tip;

#[derive(Clone, Debug, PartialEq)]
pub enum Remark {
    /// What to do next, and for whom where two share the device.
    Prompt(Task, Option<Who>),
    Thinking(Level, Game),
    /// An action was taken in that position.
    Played(Position, Action),
    Refused(Illegal),
    TookBack(Mark),
    NewRound,
    ClockStarted(u32),
    SecondsLeft(u32),
    /// The result, and the winner if there is one.
    Ended(Outcome, Option<Who>),
    DrawDeclined(Level, Game),
    Looking,
    Hint(Hint),
    /// The board is showing a line, and not the game.
    Demonstrating,
    /// How many of the moves have a result so far.
    Valuing {
        known: usize,
        all: usize,
    },
    /// What the symbols on the squares mean.
    ValuesKey {
        are_leads: bool,
    },
    EstimatesKey,
    Tip(Tip),
    SendLink,
    AwaitFriend,
    /// By link: what the friend did in that position.
    YourTurn(Position, Action),
    Imported,
    Deleted,
}

/// What only a review or a puzzle says. It is apart from [`Remark`] so that its wording can load with those screens.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Narration {
    Review(Commentary),
    Puzzle(Standing),
}

/// A solved puzzle to share, which gives nothing away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Boast {
    pub game: Game,
    pub moves: u32,
    pub tries: u32,
    pub streak: u32,
}
