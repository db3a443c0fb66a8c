//! A board's geometry: where its cells are, what one presses to reach them, and which of them form lines.

use super::{Cell, Cells, Move};

#[derive(Debug, PartialEq, Eq)]
pub struct Shape {
    pub columns: u8,
    pub rows: u8,
    /// Whether a move names a column, and the mark falls down it.
    pub marks_fall: bool,
    /// Whether the cells are grouped in small boards, and numbered by board and square.
    pub has_groups: bool,
    /// Where there are groups, these are the lines that win one.
    pub lines: Vec<Cells>,
    /// The (row, column) of each cell, from the top left, in order of number.
    places: Vec<(u8, u8)>,
    cells: Cells,
}

impl Shape {
    /// Centred rows of the given lengths, on which every straight run of `line_length` cells is a line.
    pub(super) fn new(row_lengths: &[u8], line_length: u8, marks_fall: bool) -> Self {
        let columns = row_lengths.iter().copied().max().unwrap_or(0);
        let mut places = Vec::new();
        for (row, &length) in (0..).zip(row_lengths) {
            let indent = (columns - length) / 2;
            places.extend((indent..indent + length).map(|column| (row, column)));
        }
        let cells = (1..=places.len() as u8).map(Cell).collect();
        let rows = row_lengths.len() as u8;
        let mut shape =
            Self { columns, rows, marks_fall, has_groups: false, lines: Vec::new(), places, cells };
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

    /// Three by three small boards, each of three by three squares.
    pub(super) fn nine_boards() -> Self {
        let small = Self::new(&[3; 3], 3, false);
        let (mut lines, mut places, mut cells) = (Vec::new(), Vec::new(), Cells::NONE);
        for (board, &(top, left)) in (1..).zip(&small.places) {
            lines.extend(small.lines.iter().map(|&line| in_board(board, line)));
            places.extend(small.places.iter().map(|(row, column)| (3 * top + row, 3 * left + column)));
            cells = cells | in_board(board, small.cells);
        }
        Self { columns: 9, rows: 9, marks_fall: false, has_groups: true, lines, places, cells }
    }

    pub fn cells(&self) -> Cells {
        self.cells
    }

    /// The cells of a small board.
    pub fn group(&self, board: u8) -> Cells {
        in_board(board, (1..10).map(Cell).collect())
    }

    /// How many cells have a lower number. Numbers have gaps where there are groups.
    pub(super) fn rank(&self, cell: Cell) -> usize {
        (self.cells & Cells(Cells::from(cell).0 - 1)).len()
    }

    /// The cell's (row, column), from the top left.
    pub fn place(&self, cell: Cell) -> (u8, u8) {
        self.places[self.rank(cell)]
    }

    /// The cell that is a step of (rows down, columns right) away.
    fn neighbour(&self, cell: Cell, (down, right): (i8, i8)) -> Option<Cell> {
        let (row, column) = self.place(cell);
        let wanted = (row.checked_add_signed(down)?, column.checked_add_signed(right)?);
        self.cells.iter().find(|&other| self.place(other) == wanted)
    }

    pub fn move_count(&self) -> u8 {
        if self.marks_fall { self.columns } else { self.places.len() as u8 }
    }

    /// Every move, legal or not.
    pub fn moves(&self) -> impl Iterator<Item = Move> + use<> {
        let numbers = if self.marks_fall { Cells((1 << self.columns) - 1) } else { self.cells };
        numbers.iter().map(|Cell(number)| Move(number))
    }

    /// The move that reaches a cell.
    pub fn move_to(&self, cell: Cell) -> Move {
        Move(if self.marks_fall { self.place(cell).1 + 1 } else { cell.0 })
    }

    /// The lines that lie wholly within `cells`.
    pub fn lines_within(&self, cells: Cells) -> impl Iterator<Item = Cells> + '_ {
        self.lines.iter().copied().filter(move |&line| cells.covers(line))
    }
}

/// Squares numbered 1 to 9, as the cells that they are in a small board.
fn in_board(board: u8, squares: Cells) -> Cells {
    Cells(squares.0 << (10 * board))
}
