//! Three in a row on three by three.

use crate::rules::{About, Cell, Layout, Mark, Marks, Options, Outcome, Rules};

static ABOUT: About = About {
    id: "classic",
    name: "Classic",
    layout: Layout::rows(&[3; 3], 3),
    options: &[],
    sample: &[1, 2, 5, 7, 9],
    lessons: &[&[5, 1], &[5, 2, 1, 3, 9], &[5, 1, 3, 7, 4, 6, 2, 8, 9]],
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Classic(Marks);

impl Rules for Classic {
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
