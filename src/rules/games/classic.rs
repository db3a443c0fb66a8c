//! Three in a row on three by three.

use std::sync::LazyLock;

use crate::rules::{About, Lesson, Rules, Shape};

pub(crate) struct Classic;

impl Rules for Classic {
    fn about(&self) -> &'static About {
        &About {
            id: "classic",
            name: "Classic",
            tagline: "Three in a row",
            sample: &[1, 2, 5, 7, 9],
            lessons: &[
                Lesson("Take turns to mark an empty square. X goes first.", &[5, 1]),
                Lesson("Three in a row wins: across, down or on a diagonal.", &[5, 2, 1, 3, 9]),
                Lesson("A full board with no line is a draw.", &[5, 1, 3, 7, 4, 6, 2, 8, 9]),
            ],
        }
    }

    fn shape(&self) -> &'static Shape {
        static SHAPE: LazyLock<Shape> = LazyLock::new(|| Shape::new(&[3; 3], 3));
        &SHAPE
    }
}
