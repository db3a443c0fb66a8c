//! Marks, cells and sets of cells.

use std::fmt;
use std::ops::{BitAnd, BitOr, Sub};

use serde::{Deserialize, Serialize};

/// A player, and what that player puts on the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mark {
    /// Moves first.
    #[default]
    X,
    /// Moves second.
    O,
}

impl Mark {
    #[doc(hidden)]
    pub const BOTH: [Self; 2] = [Self::X, Self::O];

    /// The opponent's mark.
    #[must_use]
    pub fn other(self) -> Self {
        match self {
            Self::X => Self::O,
            Self::O => Self::X,
        }
    }

    /// As written in addresses and markup.
    #[doc(hidden)]
    pub fn id(self) -> &'static str {
        ["x", "o"][self as usize]
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["X", "O"][*self as usize])
    }
}

/// A square of the board, numbered from 1 in reading order.
///
/// In Ultimate the number has two digits, board then square: 19 is the last square of the first board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cell(pub u8);

impl Cell {
    #[doc(hidden)]
    pub fn index(self) -> usize {
        usize::from(self.0) - 1
    }

    /// Its two digits, where cells are grouped in small boards.
    #[doc(hidden)]
    pub fn board_and_square(self) -> (u8, u8) {
        (self.0 / 10, self.0 % 10)
    }
}

/// A set of cells. Bit 0 is cell 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cells(pub u128);

impl Cells {
    pub const NONE: Self = Self(0);

    pub fn has(self, cell: Cell) -> bool {
        !(self & cell.into()).is_empty()
    }

    pub fn covers(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// The cells in order of number.
    pub fn iter(self) -> impl Iterator<Item = Cell> {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let cell = (rest != 0).then(|| Cell(rest.trailing_zeros() as u8 + 1))?;
            rest &= rest - 1;
            Some(cell)
        })
    }
}

impl From<Cell> for Cells {
    fn from(cell: Cell) -> Self {
        Self(1u128.checked_shl(u32::from(cell.0).wrapping_sub(1)).unwrap_or(0))
    }
}

impl<T: Into<Cells>> FromIterator<T> for Cells {
    fn from_iter<I: IntoIterator<Item = T>>(parts: I) -> Self {
        parts.into_iter().fold(Self::NONE, |all, part| all | part.into())
    }
}

impl BitOr for Cells {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Cells {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Cells {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
