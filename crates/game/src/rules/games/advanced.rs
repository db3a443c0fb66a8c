//! Classic with three marks each and a clock.

use crate::rules::{
    About, BoardView, Cell, Layout, Mark, Marks, OptionKind, Options, Outcome, Rules, Task, Timed,
};

const MOST_MARKS: usize = 3;

static ABOUT: About = About {
    id: "advanced",
    name: "Advanced",
    layout: Layout::rows(&[3; 3], 3),
    options: &[OptionKind::Clock, OptionKind::Timed],
    sample: &[1, 3, 5, 9, 6],
    lessons: &[&[1, 3, 5, 9, 6], &[1, 3, 5, 9, 6, 7, 4], &[1, 3, 5, 9]],
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Advanced {
    marks: Marks,
    /// Each player's cells, oldest first.
    queues: [[Option<Cell>; MOST_MARKS]; 2],
    options: Options,
}

impl Advanced {
    fn held(&self, owner: Mark) -> usize {
        self.marks.of(owner).len()
    }

    fn remove_oldest(&mut self, owner: Mark) {
        let [oldest, middle, newest] = self.queues[owner as usize];
        self.queues[owner as usize] = [middle, newest, None];
        if let Some(cell) = oldest {
            self.marks.remove(owner, cell);
        }
    }
}

impl Rules for Advanced {
    fn new(options: Options) -> Self {
        Self { marks: Marks::default(), queues: Default::default(), options }
    }

    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn marks(&self) -> Marks {
        self.marks
    }

    fn place(&mut self, mover: Mark, cell: Cell) -> Option<Outcome> {
        if self.held(mover) == MOST_MARKS {
            self.remove_oldest(mover);
        }
        self.queues[mover as usize][self.held(mover)] = Some(cell);
        self.marks.add(mover, cell);
        self.marks.first_line_wins(mover, self.shape())
    }

    fn is_won_for_x(&self) -> bool {
        true
    }

    fn side_key(&self, owner: Mark) -> u128 {
        let cells = self.queues[owner as usize].iter().flatten();
        cells.fold(0, |key: u32, cell| key << 4 | u32::from(cell.0)).into()
    }

    fn can_repeat(&self) -> bool {
        true
    }

    fn next_to_go(&self, owner: Mark) -> Option<Cell> {
        self.queues[owner as usize][0].filter(|_| self.held(owner) == MOST_MARKS)
    }

    fn turn_seconds(&self, mover: Mark) -> Option<u32> {
        let is_timed = match self.options.timed() {
            Timed::Third => self.held(mover) == 2,
            Timed::Every => self.held(mover) >= 2,
        };
        if is_timed { self.options.clock_seconds() } else { None }
    }

    fn penalise(&mut self, mover: Mark) {
        self.remove_oldest(mover);
    }

    fn annotate(&self, mover: Mark, view: &mut BoardView) {
        for queue in self.queues {
            for (order, &cell) in (1..).zip(queue.iter().flatten()) {
                view.square_mut(cell).leaving_order = Some(order);
            }
        }
        view.task = match self.held(mover) {
            2 => Task::PlaceThirdMark,
            MOST_MARKS => Task::ReplaceOldest,
            _ => Task::PickSquare,
        };
    }
}
