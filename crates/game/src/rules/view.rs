//! A position as the board should show it. Whoever draws this needs to know no rules.

use super::{Cell, Cells, Mark, Move, Outcome, Shape};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BoardView {
    pub shape: &'static Shape,
    /// In order of number.
    pub squares: Vec<Square>,
    /// The small boards, where there are any, in order of number.
    pub groups: Vec<Group>,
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
    /// The cells of the groups in which the opponent could reply to a move here.
    pub sends_to: Cells,
}

/// A small board within the large one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Group {
    pub number: u8,
    pub cells: Cells,
    /// Who has won it, or a draw if it filled up first.
    pub result: Option<Outcome>,
    /// Whether a legal move would be in it.
    pub is_open: bool,
}

impl Group {
    pub fn winner(&self) -> Option<Mark> {
        if let Some(Outcome::Won(winner)) = self.result { Some(winner) } else { None }
    }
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
    PlayInBoard(u8),
    PickAnyBoard,
}

impl BoardView {
    /// The squares that one presses to make a move, from the top.
    pub fn squares_of(&self, chosen: Move) -> impl DoubleEndedIterator<Item = &Square> {
        self.squares.iter().filter(move |square| self.shape.move_to(square.cell) == chosen)
    }

    pub fn group_of(&self, cell: Cell) -> Option<&Group> {
        self.groups.iter().find(|group| group.cells.has(cell))
    }

    /// The groups that lie wholly within `cells`.
    pub fn groups_within(&self, cells: Cells) -> impl Iterator<Item = &Group> {
        self.groups.iter().filter(move |group| cells.covers(group.cells))
    }

    pub(super) fn square_mut(&mut self, cell: Cell) -> &mut Square {
        &mut self.squares[self.shape.rank(cell)]
    }
}
