//! Four in a row, with marks that fall down seven columns.

use crate::rules::{
    About, BoardView, Cell, Illegal, Layout, Mark, Marks, Move, OptionKind, Options, Outcome, Rules, Task,
};

const COLUMNS: u8 = 7;
const ROWS: u8 = 6;

static ABOUT: About = About {
    id: "four-in-a-row",
    name: "Four in a row",
    layout: Layout::falling(&[COLUMNS; ROWS as usize], 4),
    options: &[OptionKind::Time],
    sample: &[4, 3, 4, 4, 5, 6, 4, 5],
    lessons: &[&[4, 4, 3], &[2, 3, 3, 4, 4, 5, 4, 5, 5, 1, 5]],
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FourInARow {
    marks: Marks,
    heights: [u8; COLUMNS as usize],
}

impl Rules for FourInARow {
    fn new(_options: Options) -> Self {
        Self { marks: Marks::default(), heights: [0; COLUMNS as usize] }
    }

    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn marks(&self) -> Marks {
        self.marks
    }

    fn target(&self, chosen: Move) -> Result<Cell, Illegal> {
        match self.heights.get(usize::from(chosen.0).wrapping_sub(1)) {
            None => Err(Illegal::NoSuchColumn(chosen)),
            Some(&ROWS) => Err(Illegal::ColumnFull(chosen)),
            Some(height) => Ok(Cell((ROWS - 1 - height) * COLUMNS + chosen.0)),
        }
    }

    fn place(&mut self, mover: Mark, cell: Cell) -> Option<Outcome> {
        self.marks.add(mover, cell);
        self.heights[cell.index() % usize::from(COLUMNS)] += 1;
        self.marks.first_line_wins(mover, self.shape())
    }

    fn is_won_for_x(&self) -> bool {
        true
    }

    fn annotate(&self, _mover: Mark, view: &mut BoardView) {
        view.task = Task::PickColumn;
    }
}
