//! Four in a row, with marks that fall down seven columns.

use std::sync::LazyLock;

use crate::rules::{About, Lesson, Rules, Shape};

pub(crate) struct FourInARow;

impl Rules for FourInARow {
    fn about(&self) -> &'static About {
        &About {
            id: "four-in-a-row",
            name: "Four in a row",
            tagline: "Fill the columns from the bottom",
            sample: &[4, 3, 4, 4, 5, 6, 4, 5],
            lessons: &[
                Lesson("Pick a column. Your mark falls to its lowest empty square.", &[4, 4, 3]),
                Lesson(
                    "Four in a row wins: across, down or on a diagonal. A full board is a draw.",
                    &[2, 3, 3, 4, 4, 5, 4, 5, 5, 1, 5],
                ),
            ],
        }
    }

    fn shape(&self) -> &'static Shape {
        static SHAPE: LazyLock<Shape> = LazyLock::new(|| Shape::new(&[7; 6], 4).falling());
        &SHAPE
    }
}
