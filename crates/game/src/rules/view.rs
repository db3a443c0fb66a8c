//! A position as the board should show it. Whoever draws this needs to know no rules.

use super::{Cell, Cells, Mark, Move, Shape};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BoardView {
    pub shape: &'static Shape,
    /// In reading order.
    pub squares: Vec<Square>,
    /// The lines to draw, and whose they are.
    pub lines: Vec<(Mark, Cells)>,
    /// The cells of the line with which a player has won, if that is how the game ended.
    pub winning_cells: Cells,
    pub score: Option<Score>,
    pub task: Task,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Square {
    pub cell: Cell,
    pub mark: Option<Mark>,
    /// Whether a legal move would fill it.
    pub is_open: bool,
    /// Where marks leave in turn: 1 for its owner's first to go.
    pub leaving_order: Option<u8>,
    /// Whether its owner's next move removes it.
    pub is_leaving: bool,
}

/// The running count, in a game that points decide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Score {
    /// X's, then O's.
    pub points: [u32; 2],
    pub moves_left: u32,
}

/// What the player to move is asked to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    PickSquare,
    PickColumn,
    PlaceThirdMark,
    ReplaceOldest,
}

impl BoardView {
    /// The squares that one presses to make a move, from the top.
    pub fn squares_of(&self, chosen: Move) -> impl DoubleEndedIterator<Item = &Square> {
        self.squares.iter().filter(move |square| self.shape.move_to(square.cell) == chosen)
    }

    pub(super) fn square_mut(&mut self, cell: Cell) -> &mut Square {
        &mut self.squares[cell.index()]
    }
}
