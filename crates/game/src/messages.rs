//! What the page asks the worker, and what the worker answers. The two ship together, so this may change freely.

mod coach;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use coach::{Advice, Fault, Flag, Harm, Judgement, Reason, Slip, Verdict};

use crate::address::Level;
use crate::calendar::PuzzleId;
use crate::record::Record;
use crate::rules::{Mark, Move};

pub fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(message).unwrap_or_default()
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    postcard::from_bytes(bytes).ok()
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Question {
    /// The computer's move.
    Move(Level, Record),
    /// Whether the computer, playing that mark, accepts a draw.
    Draw(Level, Mark, Record),
    Hint(Record),
    /// Where each legal move leads.
    Values(Record),
    Review(Record),
    /// A review of the last action alone.
    Judge(Record),
    /// That move, and the play that should follow it.
    Line(Record, Move),
    /// The best defence to a move in a puzzle, and where it leads.
    Defence(Record),
    Puzzle(PuzzleId),
}

impl Question {
    /// The game that it is about.
    pub fn record(&self) -> Option<&Record> {
        match self {
            Self::Move(_, record)
            | Self::Draw(_, _, record)
            | Self::Hint(record)
            | Self::Values(record)
            | Self::Review(record)
            | Self::Judge(record)
            | Self::Line(record, _)
            | Self::Defence(record) => Some(record),
            Self::Puzzle(_) => None,
        }
    }
}

/// A question gets any number of answers, and then `Done`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Answer {
    Done,
    Move(Move),
    /// Whether the draw is accepted.
    Draw(bool),
    Hint(Advice),
    /// For the player who makes the move. A later value for the same move says more.
    Value(Move, Assessment),
    Judgement(Judgement),
    Line(Vec<Move>),
    /// The forecast is for the defender.
    Defence(Move, Forecast),
    Puzzle(Record),
}

/// Where best play leads, for one player. A count is of the moves of whoever moves last, and is absent if not proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Forecast {
    Win(Option<u32>),
    Draw,
    Loss(Option<u32>),
    /// The final lead, in a game that points decide.
    Lead(i32),
}

/// How a player stands, and how sure that is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Assessment {
    Proved(Forecast),
    /// A guess, from -100 for a sure loss to 100 for a sure win.
    Estimated(i32),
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

impl Assessment {
    /// 1 if it favours the player, 0 if it is level and -1 if it does not.
    pub fn sign(self) -> i32 {
        match self {
            Self::Proved(forecast) => forecast.sign(),
            Self::Estimated(lean) => lean.signum(),
        }
    }

    /// The same, for the other player.
    pub fn reversed(self) -> Self {
        match self {
            Self::Proved(forecast) => Self::Proved(forecast.reversed()),
            Self::Estimated(lean) => Self::Estimated(-lean),
        }
    }
}
