//! A move that is to be explained, and what is found to explain it.

use noughts_game::messages::Reason;
use noughts_game::rules::{Cell, Cells, Mark, Move, Position};

use crate::coach::rivals::Rivals;

#[derive(Clone, Copy, Debug)]
pub struct Finding {
    pub reason: Reason,
    pub number: u8,
    pub cells: Cells,
}

impl Finding {
    pub(super) fn new(reason: Reason, number: u8, cells: Cells) -> Self {
        Self { reason, number, cells }
    }
}

pub(super) struct Candidate<'a> {
    pub before: &'a Position,
    pub after: Position,
    pub chosen: Move,
    pub cell: Cell,
    pub mover: Mark,
    /// 1, 0 or -1: the mover's result with best play.
    pub sign: i32,
    /// The opponent's run of forcing moves, if it were their turn.
    pub danger: Option<&'a [Move]>,
    pub rivals: &'a Rivals,
}

/// The lines that hold none of the other player's marks and are not yet made.
pub(super) fn open_lines(position: &Position, player: Mark) -> impl Iterator<Item = Cells> + use<> {
    let own = position.marks(player);
    position.shape().lines_within(own | position.vacant()).filter(move |&line| !own.covers(line))
}

/// How many of the board's lines a cell is on, whatever they hold.
pub(super) fn lines_through(position: &Position, cell: Cell) -> usize {
    position.shape().lines.iter().filter(|line| line.has(cell)).count()
}
