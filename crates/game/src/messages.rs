//! What the page asks the worker, and what the worker answers. The two ship together, so this may change freely.

mod assessment;
mod coach;
mod findings;
mod grade;
mod idea;
mod judgement;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use assessment::{Assessment, Forecast};
pub use coach::{Advice, Gift, Reason};
pub use findings::Findings;
pub use grade::{Grade, Graded};
pub use idea::Idea;
pub use judgement::{Fault, Flag, Judgement, Praise, Stake, Verdict};

use crate::address::Level;
use crate::calendar::PuzzleId;
use crate::puzzle::{StreamPuzzle, Wish};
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
    /// How good the last move is as an answer, beside the move that was played in its place, if there was one.
    Grade(Record, Option<Move>),
    /// That move, and the play that should follow it.
    Line(Record, Move),
    /// The best defence to a move in a puzzle, and where it leads.
    Defence(Record),
    Puzzle(PuzzleId),
    /// The next puzzle of a stream.
    Stream(Wish),
    /// One more spell of the analysis board's search.
    Analyse(Record),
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
            | Self::Grade(record, _)
            | Self::Line(record, _)
            | Self::Defence(record) => Some(record),
            Self::Analyse(record) => Some(record),
            Self::Puzzle(_) | Self::Stream(_) => None,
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
    Judgement(Box<Judgement>),
    Grade(Graded),
    Line(Vec<Move>),
    /// The forecast is for the defender.
    Defence(Move, Forecast),
    Puzzle(Record),
    /// There is none once all have been seen.
    Stream(Option<StreamPuzzle>),
    Findings(Findings),
}
