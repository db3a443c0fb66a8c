//! What a game's file provides.

use super::{
    BoardView, Cell, Cells, Illegal, Layout, Mark, Marks, Move, OptionKind, Options, Outcome, Shape,
};

/// What is the same in every position of a game. Its words are in the catalogue, under its id.
pub struct About {
    /// Its name in addresses and saves. Never changes once released.
    pub id: &'static str,
    /// Its name in the library and on the command line.
    pub name: &'static str,
    pub(super) layout: Layout,
    pub options: &'static [OptionKind],
    /// The moves that set up its picture on the menu.
    pub sample: &'static [u8],
    /// The moves that set up the picture for each step of "How to play".
    pub lessons: &'static [&'static [u8]],
}

/// A game, implemented by its state. The defaults describe marks that stay put, in cells chosen freely.
pub(super) trait Rules {
    /// The empty board.
    fn new(options: Options) -> Self
    where
        Self: Sized;

    fn about(&self) -> &'static About;

    fn shape(&self) -> &'static Shape {
        self.about().layout.shape()
    }

    fn marks(&self) -> Marks;

    /// Puts a mark in a cell that [`Rules::target`] gave, and says whether that ends the game.
    fn place(&mut self, mover: Mark, cell: Cell) -> Option<Outcome>;

    /// The cell that a move would fill.
    fn target(&self, chosen: Move) -> Result<Cell, Illegal> {
        let cell = Cell(chosen.0);
        if !self.shape().cells().has(cell) {
            Err(Illegal::NoSuchCell(chosen))
        } else if self.marks().taken().has(cell) {
            Err(Illegal::CellTaken(chosen))
        } else {
            Ok(cell)
        }
    }

    /// The lines that count for or against a player.
    fn lines(&self, owner: Mark) -> Vec<Cells> {
        self.shape().lines_within(self.marks().of(owner)).collect()
    }

    /// Whether a line is good for its maker.
    fn lines_win(&self) -> bool {
        true
    }

    /// A player's points, where points decide the game.
    fn points(&self, _owner: Mark) -> Option<u32> {
        None
    }

    /// A rough guess at what a player's marks may yet bring. Higher is better.
    fn prospects(&self, player: Mark) -> i32 {
        self.marks().open_lines(player, self.shape())
    }

    /// Whether X can force a win from the empty board. The engine's tests hold each game to its word.
    fn is_won_for_x(&self) -> bool {
        false
    }

    /// Whether best play is known, so that the top level is Perfect rather than Expert.
    fn is_solved(&self) -> bool {
        true
    }

    /// All that matters about one player's marks, as a number.
    fn side_key(&self, owner: Mark) -> u128 {
        self.marks().of(owner).0
    }

    /// Whether a position can come up again, so that the players may need to agree a draw.
    fn can_repeat(&self) -> bool {
        false
    }

    /// The mark that the player's next move will remove.
    fn next_to_go(&self, _owner: Mark) -> Option<Cell> {
        None
    }

    /// The time allowed for this turn, if it is timed.
    fn turn_seconds(&self, _mover: Mark) -> Option<u32> {
        None
    }

    /// What running out of time costs, besides the turn.
    fn penalise(&mut self, _mover: Mark) {}

    /// Adds whatever else the board should show.
    fn annotate(&self, _mover: Mark, _view: &mut BoardView) {}
}
