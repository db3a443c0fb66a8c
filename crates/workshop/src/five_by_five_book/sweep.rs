//! Answers a yes-or-no question for every position of a game at once, working back from the last move.
//!
//! A position is a filling of each half of the board, so those of one ply and class form a matrix of bits. A move
//! in the first half leads to another row and a move in the second to another column, so one operation on a word
//! tries a move in 64 positions. That makes 5 x 5's 160 billion positions a few minutes' work.

use std::collections::HashMap;

use super::bit_matrix::{BitMatrix, STRIP};
use super::half::{Class, Filling, Half, class_of};

/// A game in which the players take turns to fill any vacant cell.
pub struct Sweep {
    rows: Half,
    columns: Half,
}

/// Whether the player to move gets their way, in every position after some number of plies.
pub struct Layer {
    pub plies: u32,
    /// By the class of the first half.
    blocks: HashMap<Class, BitMatrix>,
}

impl Sweep {
    pub fn new(cells: u32) -> Self {
        let second_half = (1 << (cells / 2)) - 1;
        Self { rows: Half::new((1 << cells) - 1 - second_half), columns: Half::new(second_half) }
    }

    pub fn succeeds(&self, layer: &Layer, board: Filling) -> bool {
        debug_assert_eq!(class_of(board), marks_after(layer.plies));
        let (class, row) = self.rows.locate(board);
        layer.blocks[&class].get(row, self.columns.locate(board).1)
    }

    /// The finished games, given whether the player who would be next has got their way.
    pub fn last_layer(&self, plies: u32, has_succeeded: impl Fn(Filling) -> bool) -> Layer {
        self.layer(plies, |row_class, column_class, block| {
            for (row, first) in self.rows.fillings(row_class).iter().enumerate() {
                for (column, second) in self.columns.fillings(column_class).iter().enumerate() {
                    let bit = u64::from(has_succeeded([first[0] | second[0], first[1] | second[1]]));
                    block.row_mut(row)[column / 64] |= bit << (column % 64);
                }
            }
        })
    }

    /// A player gets their way if some move leaves the opponent unable to get theirs.
    pub fn layer_before(&self, next: &Layer) -> Layer {
        let plies = next.plies - 1;
        let mover = plies as usize % 2;
        self.layer(plies, |row_class, column_class, block| {
            if let Some(children) = next.blocks.get(&row_class) {
                let moves = self.columns.successors(column_class, mover);
                for top in (0..self.rows.fillings(row_class).len()).step_by(STRIP) {
                    let replies = children.columns(top);
                    let any_good =
                        |moves: &Vec<u32>| moves.iter().fold(0, |any, &to| any | !replies[to as usize]);
                    block.set_columns(top, &moves.iter().map(any_good).collect::<Vec<u64>>());
                }
            }
            let mut next_class = row_class;
            next_class[mover] += 1;
            if let Some(children) = next.blocks.get(&next_class) {
                for (row, moves) in self.rows.successors(row_class, mover).iter().enumerate() {
                    for &to in moves {
                        let words = block.row_mut(row).iter_mut().zip(children.row(to as usize));
                        words.for_each(|(any, reply)| *any |= !reply);
                    }
                }
            }
        })
    }

    /// Has `fill` fill the block for each pair of classes that make up a position after `plies`.
    fn layer(&self, plies: u32, fill: impl Fn(Class, Class, &mut BitMatrix)) -> Layer {
        let [x, o] = marks_after(plies);
        let block = |row_class: Class| {
            let column_class = [x.checked_sub(row_class[0])?, o.checked_sub(row_class[1])?];
            let columns = Some(self.columns.fillings(column_class).len()).filter(|&count| count > 0)?;
            let mut block = BitMatrix::new(self.rows.fillings(row_class).len(), columns);
            fill(row_class, column_class, &mut block);
            Some((row_class, block))
        };
        Layer { plies, blocks: self.rows.classes().filter_map(block).collect() }
    }
}

fn marks_after(plies: u32) -> Class {
    [plies.div_ceil(2), plies / 2]
}

#[cfg(test)]
mod tests {
    use super::*;

    const CELLS: u32 = 13;
    const PLIES: u32 = 12;

    /// An ending with no pattern to it, which the second player to move can sometimes force and sometimes not.
    fn has_succeeded(board: Filling) -> bool {
        fastrand::Rng::with_seed(u64::from(board[0] << CELLS | board[1])).u8(..100) < 72
    }

    fn minimax(board: Filling, known: &mut HashMap<Filling, bool>) -> bool {
        let taken = board[0] | board[1];
        if taken.count_ones() == PLIES {
            return has_succeeded(board);
        }
        if let Some(&answer) = known.get(&board) {
            return answer;
        }
        let mut answer = false;
        for cell in (0..CELLS).filter(|cell| taken >> cell & 1 == 0) {
            let mut child = board;
            child[taken.count_ones() as usize % 2] |= 1 << cell;
            answer |= !minimax(child, known);
        }
        known.insert(board, answer);
        answer
    }

    #[test]
    fn a_sweep_agrees_with_minimax_in_every_position() {
        let (sweep, mut known) = (Sweep::new(CELLS), HashMap::new());
        minimax([0, 0], &mut known);
        let mut layer = sweep.last_layer(PLIES, has_succeeded);
        while layer.plies > 0 {
            layer = sweep.layer_before(&layer);
            for (&board, &answer) in
                known.iter().filter(|(board, _)| class_of(**board) == marks_after(layer.plies))
            {
                assert_eq!(sweep.succeeds(&layer, board), answer, "{board:?}");
            }
        }
    }
}
