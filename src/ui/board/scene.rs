//! What a board has to show: a position, the action that led to it, and whatever a screen adds.

use noughts_app::screens::feedback::RefusedPress;
use noughts_app::words;
use noughts_game::messages::Assessment;
use noughts_game::record::Record;
use noughts_game::rules::{BoardView, Cell, Cells, Mark, Move, Outcome};

/// What is drawn over the marks.
#[derive(Default)]
pub(in crate::ui) struct Decor {
    /// The cells that the coach is speaking of.
    pub highlighted: Cells,
    /// The coach's move.
    pub suggested: Option<Cell>,
    /// The reply that the coach foresees.
    pub foreseen: Option<Cell>,
    /// A square to keep off.
    pub barred: Option<Cell>,
    /// The Helper's: where the player can make a line, and where the opponent could.
    pub winning: Cells,
    pub to_block: Cells,
    pub values: Vec<(Move, Assessment)>,
    /// Whether an estimate among them is given as a percentage.
    pub shows_percentages: bool,
    pub refusal: Option<RefusedPress>,
    /// For the markup: the moves that lead to it, where the address does not give them.
    pub moves: Option<String>,
    pub live: Option<LiveDecor>,
    /// In a review, the number of the move that is asked about or shown.
    pub at: Option<usize>,
}

impl Decor {
    pub(super) fn percent(&self, value: Option<Assessment>) -> Option<i32> {
        let Assessment::Estimated(lean) = value? else { return None };
        self.shows_percentages.then(|| words::analysis::percent(lean))
    }
}

#[derive(Clone, Copy)]
pub(in crate::ui) struct LiveDecor {
    /// The viewer's mark, or "none".
    pub seat: &'static str,
    /// The server's result, which may not be on the board.
    pub outcome: Option<Outcome>,
    /// Whether the last move is still on its way.
    pub is_pending: bool,
}

/// All that the squares need in order to draw themselves.
pub(super) struct Scene {
    pub view: BoardView,
    pub decor: Decor,
    /// The mark that the last action placed, and the points that it made.
    pub last: Option<(Cell, u32)>,
    /// The mark that the last action removed.
    pub vanished: Option<(Cell, Mark)>,
    /// The cells of the line that ended the game.
    pub decisive: Cells,
}

impl Scene {
    pub fn new(record: &Record, length: usize, decor: Decor) -> Self {
        let (before, after) = (&record.positions()[length.saturating_sub(1)], &record.positions()[length]);
        let (view, mover) = (after.view(), before.to_move());
        let points = after.points(mover).unwrap_or(0).saturating_sub(before.points(mover).unwrap_or(0));
        Self {
            last: (after.marks(mover) - before.marks(mover)).iter().next().map(|cell| (cell, points)),
            vanished: (before.marks(mover) - after.marks(mover)).iter().next().map(|cell| (cell, mover)),
            decisive: view.lines.iter().filter(|_| view.score.is_none()).map(|line| line.1).collect(),
            view,
            decor,
        }
    }
}
