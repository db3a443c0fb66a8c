//! Twelve marks each on five by five; the most threes wins.

use std::sync::LazyLock;

use crate::rules::{About, Cells, Count, Lesson, Mark, OptionKind, Options, Outcome, Position, Rules, Shape};

pub(crate) struct FiveByFive;

impl Rules for FiveByFive {
    fn about(&self) -> &'static About {
        &About {
            id: "five-by-five",
            name: "5 x 5",
            tagline: "Most threes wins",
            sample: &[13, 8, 7, 9, 12, 14, 19, 17],
            lessons: &[
                Lesson(
                    "Every three in a row scores a point: across, down or on a diagonal.",
                    &[13, 8, 7, 9, 19, 10],
                ),
                Lesson(
                    "A run of four scores two, unless you choose to count each mark in one three only.",
                    &[11, 7, 12, 18, 13, 9, 14],
                ),
                Lesson(
                    "The game ends with one square left. The higher score wins.",
                    &[2, 1, 4, 3, 6, 7, 10, 8, 12, 9, 13, 11, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25],
                ),
            ],
        }
    }

    fn shape(&self) -> &'static Shape {
        static SHAPE: LazyLock<Shape> = LazyLock::new(|| Shape::new(&[5; 5], 3));
        &SHAPE
    }

    fn options(&self) -> &'static [OptionKind] {
        &[OptionKind::Count]
    }

    fn keeps_score(&self) -> bool {
        true
    }

    fn counted_lines(&self, marks: Cells, options: Options) -> Vec<Cells> {
        let threes: Vec<Cells> = self.shape().lines_within(marks).collect();
        match options.count() {
            Count::Overlap => threes,
            Count::Once => largest_disjoint_set(&threes, Cells::NONE),
        }
    }

    fn judge(&self, position: &Position, _mover: Mark) -> Option<Outcome> {
        (position.vacant().len() == 1).then(|| match position.lead(Mark::X) {
            0 => Outcome::Draw,
            1.. => Outcome::Won(Mark::X),
            _ => Outcome::Won(Mark::O),
        })
    }
}

/// The most of `threes` that share no cell with each other or with `used`.
fn largest_disjoint_set(threes: &[Cells], used: Cells) -> Vec<Cells> {
    let mut best = Vec::new();
    for (index, &three) in threes.iter().enumerate() {
        if (three & used).is_empty() {
            let mut set = largest_disjoint_set(&threes[index + 1..], used | three);
            if set.len() >= best.len() {
                set.push(three);
                best = set;
            }
        }
    }
    best
}
