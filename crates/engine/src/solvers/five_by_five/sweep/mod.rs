//! Answers a yes-or-no question for every position of a game at once, working back from the last move.
//!
//! A position is a filling of each half of the board, so those of one ply and class form a matrix of bits. A move
//! in the first half leads to another row and a move in the second to another column, so one instruction tries a
//! move in 128 positions. That makes 5 x 5's 160 billion positions a few minutes' work.

mod bit_matrix;
mod half;

use bit_matrix::{BitMatrix, STRIP};
pub use half::Filling;
use half::{Class, Half, Members};

/// A game in which the players take turns to fill any vacant cell, until one is left.
pub struct Sweep {
    cells: usize,
    rows: Half,
    columns: Half,
}

/// Whether the player to move gets their way, in every position after some number of plies.
pub struct Layer {
    pub plies: usize,
    /// Each with the class of its first half.
    blocks: Vec<(Class, BitMatrix)>,
}

impl Layer {
    fn block(&self, class: Class) -> Option<&BitMatrix> {
        self.blocks.iter().find(|block| block.0 == class).map(|block| &block.1)
    }
}

impl Sweep {
    pub fn new(cells: usize) -> Self {
        Self { cells, rows: Half::new(cells / 2..cells), columns: Half::new(0..cells / 2) }
    }

    pub fn succeeds(&self, layer: &Layer, board: Filling) -> bool {
        let (class, row) = self.rows.locate(board);
        let block = layer.block(class).expect("the board has the layer's number of marks");
        block.get(row, self.columns.locate(board).1)
    }

    /// The finished games, given whether the player who would be next has got their way.
    pub fn last_layer(&self, has_succeeded: impl Fn(Filling) -> bool) -> Layer {
        self.layer(self.cells - 1, &|_, rows, columns, block| {
            for (row, first) in rows.fillings.iter().enumerate() {
                for (word, seconds) in block.row_mut(row).iter_mut().zip(columns.fillings.chunks(64)) {
                    for (bit, second) in seconds.iter().enumerate() {
                        *word |=
                            u64::from(has_succeeded([first[0] | second[0], first[1] | second[1]])) << bit;
                    }
                }
            }
        })
    }

    /// A player gets their way if some move leaves the opponent unable to get theirs.
    pub fn layer_before(&self, next: &Layer) -> Layer {
        let plies = next.plies - 1;
        let mover = plies % 2;
        self.layer(plies, &|mut class, rows, columns, block| {
            if let Some(children) = next.block(class) {
                let (mut replies, mut results) = (children.blank_columns(), block.blank_columns());
                for top in (0..rows.fillings.len()).step_by(STRIP) {
                    children.read_columns(top, &mut replies);
                    for (result, moves) in results.iter_mut().zip(columns.moves(mover)) {
                        let replies = moves.iter().map(|&to| replies[to as usize]);
                        *result = replies.fold([0; 2], |any, reply| [any[0] | !reply[0], any[1] | !reply[1]]);
                    }
                    block.write_columns(top, &mut results);
                }
            }
            class[mover] += 1;
            if let Some(children) = next.block(class) {
                for (row, moves) in rows.moves(mover).enumerate() {
                    let words = block.row_mut(row);
                    for &to in moves {
                        words
                            .iter_mut()
                            .zip(children.row(to as usize))
                            .for_each(|(any, reply)| *any |= !reply);
                    }
                }
            }
        })
    }

    /// Has `fill` fill the block for each pair of classes that make up a position after `plies`.
    fn layer(&self, plies: usize, fill: &dyn Fn(Class, &Members, &Members, &mut BitMatrix)) -> Layer {
        let [firsts, seconds] = marks_after(plies);
        let mut blocks = Vec::new();
        for first in 0..=firsts {
            for second in 0..=seconds {
                let (class, rest) = ([first, second], [firsts - first, seconds - second]);
                if let (Some(rows), Some(columns)) = (self.rows.members(class), self.columns.members(rest)) {
                    let mut block = BitMatrix::new(rows.fillings.len(), columns.fillings.len());
                    fill(class, rows, columns, &mut block);
                    blocks.push((class, block));
                }
            }
        }
        Layer { plies, blocks }
    }
}

fn marks_after(plies: usize) -> Class {
    [plies.div_ceil(2), plies / 2]
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::half::class_of;
    use super::*;

    const CELLS: usize = 13;
    const PLIES: usize = CELLS - 1;

    /// An ending with no pattern to it, which the second player to move can sometimes force and sometimes not.
    fn has_succeeded(board: Filling) -> bool {
        fastrand::Rng::with_seed(u64::from(board[0] << CELLS | board[1])).u8(..100) < 72
    }

    fn minimax(board: Filling, known: &mut HashMap<Filling, bool>) -> bool {
        let taken = board[0] | board[1];
        if taken.count_ones() as usize == PLIES {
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
        let mut layer = sweep.last_layer(has_succeeded);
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
