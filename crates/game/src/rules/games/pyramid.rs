//! Three in a line on rows of one, three and five.

use std::sync::LazyLock;

use crate::rules::{About, Cell, Mark, Marks, Options, Outcome, Rules, Shape};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pyramid(Marks);

impl Rules for Pyramid {
    fn new(_options: Options) -> Self {
        Self(Marks::default())
    }

    fn about(&self) -> &'static About {
        &About {
            id: "pyramid",
            name: "Pyramid",
            options: &[],
            sample: &[7, 1, 3, 6],
            lessons: &[&[6, 1, 7, 3, 8], &[1, 3, 2, 7, 5], &[1, 7, 3, 2, 4, 9, 8, 5, 6]],
        }
    }

    fn shape(&self) -> &'static Shape {
        static SHAPE: LazyLock<Shape> = LazyLock::new(|| Shape::new(&[1, 3, 5], 3));
        &SHAPE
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
