//! What a player can do on a turn, and why it may be refused.

use std::fmt;

use serde::{Deserialize, Serialize};

/// What a player names to move: a [`Cell`](super::Cell) by its number, or where marks fall a column, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Move(pub u8);

/// One entry in a game's history.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Action {
    /// The player to move places a mark.
    Place(Move),
    /// The player to move ran out of time.
    TimeOut,
    /// The players end a game that keeps repeating.
    AgreeDraw,
}

/// The form used in addresses.
impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Place(Move(number)) => number.fmt(f),
            Self::TimeOut => f.write_str("t"),
            Self::AgreeDraw => f.write_str("d"),
        }
    }
}

/// Why an action was refused. Displays as a clause that a player can read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Illegal {
    /// The game already has a result.
    GameOver,
    /// The board has no cell of that number.
    NoSuchCell(Move),
    /// The board has no column of that number.
    NoSuchColumn(Move),
    /// The cell holds a mark.
    CellTaken(Move),
    /// The column has no room left.
    ColumnFull(Move),
    /// A time-out, on a turn that is not timed.
    NoClock,
    /// An agreed draw, before any position has come up three times.
    NoRepetition,
    /// The history is at its limit.
    TooLong,
    /// The move must be in the small board of this number, and is in another.
    WrongBoard(u8),
    /// The small board of this number is won or full.
    BoardClosed(u8),
    /// The square of a small board holds a mark.
    SquareTaken(Move),
}

impl fmt::Display for Illegal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::GameOver => f.write_str("the game is already over"),
            Self::NoSuchCell(Move(number)) => write!(f, "there is no cell {number}"),
            Self::NoSuchColumn(Move(number)) => write!(f, "there is no column {number}"),
            Self::CellTaken(Move(number)) | Self::SquareTaken(Move(number)) => {
                write!(f, "cell {number} is taken")
            }
            Self::ColumnFull(Move(number)) => write!(f, "column {number} is full"),
            Self::NoClock => f.write_str("the clock is not running, so time cannot run out"),
            Self::NoRepetition => {
                f.write_str("a draw can be agreed only once a position has come up three times")
            }
            Self::TooLong => f.write_str("a game cannot have more than 10,000 moves"),
            Self::WrongBoard(required) => write!(f, "this move must be in board {required}"),
            Self::BoardClosed(board) => write!(f, "board {board} is closed, as it is won or full"),
        }
    }
}

impl std::error::Error for Illegal {}
