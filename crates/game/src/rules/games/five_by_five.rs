//! Twelve marks each on five by five; the most threes wins.

use std::cmp::Ordering;

use crate::rules::{
    About, BoardView, Cell, Cells, Count, Layout, Mark, Marks, OptionKind, Options, Outcome, Rules, Score,
};

/// One cell is left empty, so that both players have as many marks.
const LENGTH: usize = 24;

static ABOUT: About = About {
    id: "five-by-five",
    name: "5 x 5",
    layout: Layout::rows(&[5; 5], 3),
    options: &[OptionKind::Count, OptionKind::Time],
    sample: &[13, 8, 7, 9, 12, 14, 19, 17],
    lessons: &[
        &[13, 8, 7, 9, 19, 10],
        &[11, 7, 12, 18, 13, 9, 14],
        &[2, 1, 4, 3, 6, 7, 10, 8, 12, 9, 13, 11, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25],
    ],
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FiveByFive {
    marks: Marks,
    count: Count,
}

impl FiveByFive {
    fn threes(&self, owner: Mark) -> u32 {
        self.lines(owner).len() as u32
    }

    fn moves_left(&self) -> usize {
        LENGTH - self.marks.taken().len()
    }
}

impl Rules for FiveByFive {
    fn new(options: Options) -> Self {
        Self { marks: Marks::default(), count: options.count() }
    }

    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn marks(&self) -> Marks {
        self.marks
    }

    fn place(&mut self, mover: Mark, cell: Cell) -> Option<Outcome> {
        self.marks.add(mover, cell);
        (self.moves_left() == 0).then(|| match self.threes(Mark::X).cmp(&self.threes(Mark::O)) {
            Ordering::Greater => Outcome::Won(Mark::X),
            Ordering::Equal => Outcome::Draw,
            Ordering::Less => Outcome::Won(Mark::O),
        })
    }

    fn lines(&self, owner: Mark) -> Vec<Cells> {
        let threes: Vec<Cells> = self.shape().lines_within(self.marks.of(owner)).collect();
        match self.count {
            Count::Overlap => threes,
            Count::Once => largest_disjoint_set(&threes, Cells::NONE),
        }
    }

    fn points(&self, owner: Mark) -> Option<u32> {
        Some(self.threes(owner))
    }

    fn is_won_for_x(&self) -> bool {
        self.count == Count::Overlap
    }

    fn annotate(&self, _mover: Mark, view: &mut BoardView) {
        let points = Mark::BOTH.map(|owner| self.threes(owner));
        view.score = Some(Score { points, moves_left: self.moves_left() as u32 });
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
