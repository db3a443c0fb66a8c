//! Three in a line on rows of one, three and five.

use std::sync::LazyLock;

use crate::rules::{About, Lesson, Rules, Shape};

pub(crate) struct Pyramid;

impl Rules for Pyramid {
    fn about(&self) -> &'static About {
        &About {
            id: "pyramid",
            name: "Pyramid",
            tagline: "Rows of one, three and five",
            sample: &[7, 1, 3, 6],
            lessons: &[
                Lesson("Take turns to mark an empty square. Three side by side wins.", &[6, 1, 7, 3, 8]),
                Lesson(
                    "So does a line from the top: down the middle or down either slope.",
                    &[1, 3, 2, 7, 5],
                ),
                Lesson("A full board with no line is a draw.", &[1, 7, 3, 2, 4, 9, 8, 5, 6]),
            ],
        }
    }

    fn shape(&self) -> &'static Shape {
        static SHAPE: LazyLock<Shape> = LazyLock::new(|| Shape::new(&[1, 3, 5], 3));
        &SHAPE
    }
}
