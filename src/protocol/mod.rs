//! What the page asks the worker, and what the worker answers.

mod wire;

use crate::record::Record;
use crate::record::setup::Level;
use crate::rules::{Cells, Move};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Question {
    /// The computer's move.
    Move(Level, Record),
    Hint(Record),
    /// Where each legal move leads.
    Values(Record),
    Review(Record),
    /// The best defence to a move in a puzzle, and where it leads.
    Defence(Record),
    /// The puzzle with this number.
    Puzzle(u32),
}

/// Where best play leads, for one player. A count is of the winner's own moves, and is absent if not proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Forecast {
    Win(Option<u32>),
    Draw,
    Loss(Option<u32>),
    /// The final lead, in a game that keeps score.
    Lead(i32),
}

/// A move and a sentence about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Advice {
    pub chosen: Move,
    /// The cells that the sentence speaks of.
    pub cells: Cells,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    /// Proved as good as any other move.
    Best,
    /// Keeps the result.
    Good,
    /// Worsens the result. The advice names a better move; then comes the reply that takes advantage.
    Mistake(Advice, Option<Move>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Judgement {
    /// The action's number, from 1.
    pub ply: usize,
    /// For X, before and after the action.
    pub standing: [Forecast; 2],
    pub verdict: Verdict,
}

/// A question gets any number of answers, and then `Done`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Answer {
    Move(Move),
    Hint(Advice),
    /// For the player who makes the move. A later value for the same move says more.
    Value(Move, Forecast),
    Judgement(Judgement),
    Puzzle(Record),
    Done,
}

impl Forecast {
    /// 1 for a win, 0 for a draw and -1 for a loss.
    pub fn sign(self) -> i32 {
        match self {
            Self::Win(_) => 1,
            Self::Draw => 0,
            Self::Loss(_) => -1,
            Self::Lead(lead) => lead.signum(),
        }
    }

    /// The same, for the other player.
    pub fn reversed(self) -> Self {
        match self {
            Self::Win(moves) => Self::Loss(moves),
            Self::Draw => Self::Draw,
            Self::Loss(moves) => Self::Win(moves),
            Self::Lead(lead) => Self::Lead(-lead),
        }
    }
}
