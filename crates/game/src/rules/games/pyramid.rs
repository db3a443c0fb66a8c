//! Three in a line on rows of one, three and five.

use crate::rules::{About, Cell, Layout, Mark, Marks, Options, Outcome, Rules};

static ABOUT: About = About {
    id: "pyramid",
    name: "Pyramid",
    layout: Layout::rows(&[1, 3, 5], 3),
    options: &[],
    sample: &[7, 1, 3, 6],
    lessons: &[&[6, 1, 7, 3, 8], &[1, 3, 2, 7, 5], &[1, 7, 3, 2, 4, 9, 8, 5, 6]],
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pyramid(Marks);

impl Rules for Pyramid {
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

    fn is_won_for_x(&self) -> bool {
        true
    }
}
