//! A matrix of bits, which can be read and written by rows, or by columns a strip of rows at a time.

pub const STRIP: usize = 128;

/// A column's bits in a strip. The compiler works on both words with one instruction.
pub type Column = [u64; 2];

pub struct BitMatrix {
    words: Vec<u64>,
    words_per_row: usize,
}

impl BitMatrix {
    pub fn new(rows: usize, columns: usize) -> Self {
        let words_per_row = columns.div_ceil(64);
        Self { words: vec![0; rows.next_multiple_of(STRIP) * words_per_row], words_per_row }
    }

    pub fn row(&self, row: usize) -> &[u64] {
        &self.words[row * self.words_per_row..][..self.words_per_row]
    }

    pub fn row_mut(&mut self, row: usize) -> &mut [u64] {
        &mut self.words[row * self.words_per_row..][..self.words_per_row]
    }

    pub fn get(&self, row: usize, column: usize) -> bool {
        self.row(row)[column / 64] >> (column % 64) & 1 == 1
    }

    /// Room for the columns of a strip.
    pub fn blank_columns(&self) -> Vec<Column> {
        vec![[0; 2]; self.words_per_row * 64]
    }

    /// Fills `columns` from the strip whose first row is `top`.
    pub fn read_columns(&self, top: usize, columns: &mut [Column]) {
        let width = self.words_per_row;
        let (upper, lower) = self.words[top * width..][..STRIP * width].split_at(64 * width);
        for (word, square) in columns.as_chunks_mut::<64>().0.iter_mut().enumerate() {
            for (row, pair) in square.iter_mut().enumerate() {
                *pair = [upper[row * width + word], lower[row * width + word]];
            }
            transpose(square);
        }
    }

    /// The reverse. It leaves `columns` scrambled.
    pub fn write_columns(&mut self, top: usize, columns: &mut [Column]) {
        let width = self.words_per_row;
        let (upper, lower) = self.words[top * width..][..STRIP * width].split_at_mut(64 * width);
        for (word, square) in columns.as_chunks_mut::<64>().0.iter_mut().enumerate() {
            transpose(square);
            for (row, pair) in square.iter().enumerate() {
                [upper[row * width + word], lower[row * width + word]] = *pair;
            }
        }
    }
}

/// Transposes two squares of bits at once, by swapping their off-diagonal quarters, then those of each quarter, and
/// so on down to single bits.
fn transpose(squares: &mut [Column; 64]) {
    for size in [32, 16, 8, 4, 2, 1] {
        let low_halves = u64::MAX / ((1 << size) + 1);
        for pair in 0..32 {
            let row = pair + (pair & !(size - 1));
            let (upper, lower) = (squares[row & 63], squares[(row + size) & 63]);
            let difference = [0, 1].map(|side| (upper[side] >> size ^ lower[side]) & low_halves);
            squares[row & 63] = [0, 1].map(|side| upper[side] ^ difference[side] << size);
            squares[(row + size) & 63] = [0, 1].map(|side| lower[side] ^ difference[side]);
        }
    }
}
