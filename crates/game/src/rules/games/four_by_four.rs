//! Four in a line on four by four. Never shipped: it tests a game that has only the plain solver.

use crate::rules::{About, Cell, Layout, Mark, Marks, Options, Outcome, Rules};

static ABOUT: About = About {
    id: "four-by-four",
    name: "4 x 4",
    layout: Layout::rows(&[4; 4], 4),
    options: &[],
    sample: &[6, 7, 11, 1],
    lessons: &[&[1, 5, 2, 6, 3, 7, 4]],
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FourByFour(Marks);

impl Rules for FourByFour {
    fn new(_options: Options) -> Self {
        Self(Marks::default())
    }

    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn marks(&self) -> Marks {
        self.0
    }

    fn place(&mut self, mover: Mark, cell: Cell) -> Option<Outcome> {
        self.0.add(mover, cell);
        self.0.first_line_wins(mover, self.shape())
    }
}
