//! Where each player's marks are.

use super::{Cell, Cells, Mark, Outcome, Shape};

/// Each player's cells: the part of its state that every game has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Marks([Cells; 2]);

impl Marks {
    pub fn of(self, owner: Mark) -> Cells {
        self.0[owner as usize]
    }

    pub fn taken(self) -> Cells {
        self.0[0] | self.0[1]
    }

    pub fn add(&mut self, owner: Mark, cell: Cell) {
        self.0[owner as usize] = self.of(owner) | cell.into();
    }

    pub fn remove(&mut self, owner: Mark, cell: Cell) {
        self.0[owner as usize] = self.of(owner) - cell.into();
    }

    /// The usual result after a move: a line wins, and a full board without one is a draw.
    pub fn first_line_wins(self, mover: Mark, shape: &Shape) -> Option<Outcome> {
        if shape.lines_within(self.of(mover)).next().is_some() {
            Some(Outcome::Won(mover))
        } else {
            (self.taken() == shape.cells()).then_some(Outcome::Draw)
        }
    }

    /// The unfinished lines that the player could still make, each worth the square of its marks.
    pub fn open_lines(self, player: Mark, shape: &Shape) -> i32 {
        let own = self.of(player);
        let open =
            shape.lines_within(shape.cells() - self.of(player.other())).filter(|&line| !own.covers(line));
        open.map(|line| (line & own).len().pow(2) as i32).sum()
    }
}
