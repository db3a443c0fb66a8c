//! Classic with three marks each and a clock.

use std::sync::LazyLock;

use crate::rules::{About, Lesson, OptionKind, Position, Rules, Shape, Timed};

pub(crate) struct Advanced;

impl Rules for Advanced {
    fn about(&self) -> &'static About {
        &About {
            id: "advanced",
            name: "Advanced",
            tagline: "Three marks each, on the clock",
            sample: &[1, 3, 5, 9, 6],
            lessons: &[
                Lesson(
                    "You have three marks. A fourth removes your oldest, which is shown small and faint.",
                    &[1, 3, 5, 9, 6],
                ),
                Lesson("Three in a row wins. The mark that leaves does not count.", &[1, 3, 5, 9, 6, 7, 4]),
                Lesson(
                    "The clock runs while you place your third mark. If it runs out, you lose your oldest mark and your turn.",
                    &[1, 3, 5, 9],
                ),
            ],
        }
    }

    fn shape(&self) -> &'static Shape {
        static SHAPE: LazyLock<Shape> = LazyLock::new(|| Shape::new(&[3; 3], 3));
        &SHAPE
    }

    fn options(&self) -> &'static [OptionKind] {
        &[OptionKind::Clock, OptionKind::Timed]
    }

    fn mark_limit(&self) -> Option<usize> {
        Some(3)
    }

    fn is_timed(&self, position: &Position) -> bool {
        let held = position.marks(position.to_move()).len();
        match position.options().timed() {
            Timed::Third => held == 2,
            Timed::Every => held >= 2,
        }
    }
}
