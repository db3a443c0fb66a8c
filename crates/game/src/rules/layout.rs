//! How a game describes its board. A layout is a constant, so one that is too large stops the build.

use std::sync::OnceLock;

use super::shape::Shape;

/// A set of cells has one bit for each.
const MOST_CELLS: usize = u128::BITS as usize;

pub(super) struct Layout {
    kind: Kind,
    shape: OnceLock<Shape>,
}

enum Kind {
    Rows { lengths: &'static [u8], line_length: u8, marks_fall: bool },
    NineBoards,
}

impl Layout {
    /// Centred rows of the given lengths, on which every straight run of `line_length` cells is a line.
    pub const fn rows(lengths: &'static [u8], line_length: u8) -> Self {
        Self::new(Kind::Rows { lengths, line_length, marks_fall: false })
    }

    /// The same, where a move names a column and the mark falls down it.
    pub const fn falling(lengths: &'static [u8], line_length: u8) -> Self {
        Self::new(Kind::Rows { lengths, line_length, marks_fall: true })
    }

    /// Ultimate's board, whose last cell is 99.
    pub const fn nine_boards() -> Self {
        Self::new(Kind::NineBoards)
    }

    const fn new(kind: Kind) -> Self {
        if let Kind::Rows { mut lengths, .. } = kind {
            let mut cells = 0;
            while let [length, rest @ ..] = lengths {
                (cells, lengths) = (cells + *length as usize, rest);
            }
            assert!(cells <= MOST_CELLS, "a board can have no cell numbered over 128");
        }
        Self { kind, shape: OnceLock::new() }
    }

    pub fn shape(&self) -> &Shape {
        self.shape.get_or_init(|| match self.kind {
            Kind::Rows { lengths, line_length, marks_fall } => Shape::new(lengths, line_length, marks_fall),
            Kind::NineBoards => Shape::nine_boards(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Cell;

    #[test]
    fn a_board_of_128_cells_keeps_its_last() {
        let layout = Layout::rows(&[16; 8], 5);
        assert_eq!((layout.shape().cells().len(), layout.shape().place(Cell(128))), (128, (7, 15)));
    }

    #[test]
    #[should_panic(expected = "no cell numbered over 128")]
    fn a_board_of_129_cells_is_refused() {
        Layout::rows(&[43; 3], 3);
    }
}
