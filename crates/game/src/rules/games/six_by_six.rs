//! Five in a line on six by six. Never shipped: it tests a game that no solver can take.

use crate::rules::{About, Cell, Layout, Mark, Marks, Options, Outcome, Rules};

static ABOUT: About = About {
    id: "six-by-six",
    name: "6 x 6",
    layout: Layout::rows(&[6; 6], 5),
    options: &[],
    sample: &[15, 16, 22, 8],
    lessons: &[&[1, 7, 2, 8, 3, 9, 4, 10, 5]],
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SixBySix(Marks);

impl Rules for SixBySix {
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

    fn is_solved(&self) -> bool {
        false
    }
}
