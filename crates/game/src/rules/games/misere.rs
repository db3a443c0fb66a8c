//! Classic turned round: whoever makes three in a row loses.

use crate::rules::{About, Cell, Layout, Mark, Marks, Options, Outcome, Rules};

static ABOUT: About = About {
    id: "misere",
    name: "Misère",
    layout: Layout::rows(&[3; 3], 3),
    options: &[],
    sample: &[5, 3, 7, 6, 2, 9],
    lessons: &[&[5, 1], &[1, 4, 2, 9, 3], &[5, 1, 9, 2, 8, 6, 4, 7, 3]],
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Misere(Marks);

impl Rules for Misere {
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
        self.0.first_line_wins(mover, self.shape()).map(|outcome| match outcome {
            Outcome::Won(maker) => Outcome::Won(maker.other()),
            Outcome::Draw => Outcome::Draw,
        })
    }

    fn lines_win(&self) -> bool {
        false
    }

    /// Every line in the making is a square that its owner must keep out of.
    fn prospects(&self, player: Mark) -> i32 {
        -self.0.open_lines(player, self.shape())
    }
}
