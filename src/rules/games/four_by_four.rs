//! Four in a line on four by four. Never shipped: it proves that a game takes one file and one line.

use std::sync::LazyLock;

use crate::rules::{About, Lesson, Rules, Shape};

pub(crate) struct FourByFour;

impl Rules for FourByFour {
    fn about(&self) -> &'static About {
        &About {
            id: "four-by-four",
            name: "4 x 4",
            tagline: "Four in a line",
            sample: &[6, 7, 11, 1],
            lessons: &[Lesson("Four in a line wins.", &[1, 5, 2, 6, 3, 7, 4])],
        }
    }

    fn shape(&self) -> &'static Shape {
        static SHAPE: LazyLock<Shape> = LazyLock::new(|| Shape::new(&[4; 4], 4));
        &SHAPE
    }
}
