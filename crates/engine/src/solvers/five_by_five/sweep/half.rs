//! Every way to fill half of the cells, numbered within its class.

use std::ops::Range;

/// The cells of the player who moves first, and of the other.
pub type Filling = [u32; 2];
/// How many marks each has.
pub type Class = [usize; 2];

pub fn class_of(filling: Filling) -> Class {
    filling.map(|marks| marks.count_ones() as usize)
}

/// The fillings of one class.
#[derive(Clone, Default)]
pub struct Members {
    pub fillings: Vec<Filling>,
    /// For each player: filling after filling, the numbers of those that have one more of that player's marks.
    successors: [Vec<u32>; 2],
}

impl Members {
    /// Where the player's moves lead from each filling. Nothing if the half is full.
    pub fn moves(&self, player: usize) -> impl Iterator<Item = &[u32]> {
        let successors = &self.successors[player];
        successors.chunks_exact((successors.len() / self.fillings.len()).max(1))
    }
}

pub struct Half {
    cells: Range<usize>,
    /// By the first player's marks, and then the other's.
    classes: Vec<Vec<Members>>,
    /// By a filling read as a number in base three: 0 for a vacant cell, 1 and 2 for the players.
    numbers: Vec<u32>,
}

impl Half {
    pub fn new(cells: Range<usize>) -> Self {
        let mut fillings = vec![[0, 0]];
        for cell in cells.clone() {
            let without_cell = fillings.len();
            for player in 0..2 {
                fillings.extend_from_within(..without_cell);
                fillings[(player + 1) * without_cell..]
                    .iter_mut()
                    .for_each(|marks| marks[player] |= 1 << cell);
            }
        }
        let mut classes = vec![vec![Members::default(); cells.len() + 1]; cells.len() + 1];
        let mut numbers = Vec::with_capacity(fillings.len());
        for &filling in &fillings {
            let [first, second] = class_of(filling);
            numbers.push(classes[first][second].fillings.len() as u32);
            classes[first][second].fillings.push(filling);
        }
        for (code, &filling) in fillings.iter().enumerate() {
            let [first, second] = class_of(filling);
            let successors = &mut classes[first][second].successors;
            let mut place_value = 1;
            for cell in cells.clone() {
                if (filling[0] | filling[1]) >> cell & 1 == 0 {
                    successors[0].push(numbers[code + place_value]);
                    successors[1].push(numbers[code + 2 * place_value]);
                }
                place_value *= 3;
            }
        }
        Self { cells, classes, numbers }
    }

    pub fn members(&self, [first, second]: Class) -> Option<&Members> {
        self.classes.get(first)?.get(second).filter(|members| !members.fillings.is_empty())
    }

    /// The class and number of this half's part of a whole board.
    pub fn locate(&self, board: Filling) -> (Class, usize) {
        let part = board.map(|marks| marks & ((1 << self.cells.end) - (1 << self.cells.start)));
        let digit = |cell: usize| (part[0] >> cell & 1) + 2 * (part[1] >> cell & 1);
        let code = self.cells.clone().rev().fold(0, |code, cell| 3 * code + digit(cell));
        (class_of(part), self.numbers[code as usize] as usize)
    }
}
