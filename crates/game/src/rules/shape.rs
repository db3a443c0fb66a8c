//! A board's geometry: where its cells are, what one presses to reach them, and which of them form lines.

use super::{Cell, Cells, Move};

#[derive(Debug, PartialEq, Eq)]
pub struct Shape {
    pub columns: u8,
    pub rows: u8,
    /// Whether a move names a whole column rather than a cell.
    pub has_lanes: bool,
    pub lines: Vec<Cells>,
    /// The (row, column) of each cell, from the top left.
    places: Vec<(u8, u8)>,
    cells: Cells,
}

impl Shape {
    /// Centred rows of the given lengths, on which every straight run of `line_length` cells is a line.
    /// A board has at most 128 cells.
    pub(super) fn new(row_lengths: &[u8], line_length: u8) -> Self {
        let columns = row_lengths.iter().copied().max().unwrap_or(0);
        let mut places = Vec::new();
        for (row, &length) in (0..).zip(row_lengths) {
            let indent = (columns - length) / 2;
            places.extend((indent..indent + length).map(|column| (row, column)));
        }
        let cells = (1..=places.len() as u8).map(Cell).collect();
        let rows = row_lengths.len() as u8;
        let mut shape = Self { columns, rows, has_lanes: false, lines: Vec::new(), places, cells };
        for start in shape.cells.iter() {
            for step in [(0, 1), (1, 0), (1, 1), (1, -1)] {
                let run = std::iter::successors(Some(start), |&cell| shape.neighbour(cell, step));
                let line: Cells = run.take(line_length.into()).collect();
                if line.len() == usize::from(line_length) {
                    shape.lines.push(line);
                }
            }
        }
        shape
    }

    pub(super) fn in_lanes(self) -> Self {
        Self { has_lanes: true, ..self }
    }

    pub fn cells(&self) -> Cells {
        self.cells
    }

    /// The cell's (row, column), from the top left.
    pub fn place(&self, cell: Cell) -> (u8, u8) {
        self.places[cell.index()]
    }

    /// The cell that is a step of (rows down, columns right) away.
    fn neighbour(&self, cell: Cell, (down, right): (i8, i8)) -> Option<Cell> {
        let (row, column) = self.place(cell);
        let wanted = (row.checked_add_signed(down)?, column.checked_add_signed(right)?);
        self.places.iter().position(|&place| place == wanted).map(|index| Cell(index as u8 + 1))
    }

    pub fn move_count(&self) -> u8 {
        if self.has_lanes { self.columns } else { self.places.len() as u8 }
    }

    /// Every move, legal or not.
    pub fn moves(&self) -> impl Iterator<Item = Move> + use<> {
        (1..self.move_count() + 1).map(Move)
    }

    /// The move that reaches a cell.
    pub fn move_to(&self, cell: Cell) -> Move {
        Move(if self.has_lanes { self.place(cell).1 + 1 } else { cell.0 })
    }

    /// The lines that lie wholly within `cells`.
    pub fn lines_within(&self, cells: Cells) -> impl Iterator<Item = Cells> + '_ {
        self.lines.iter().copied().filter(move |&line| cells.covers(line))
    }
}
