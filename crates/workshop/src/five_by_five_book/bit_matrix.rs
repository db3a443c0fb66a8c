//! A matrix of bits, which can be read and written by rows, or by columns 64 rows at a time.

pub const STRIP: usize = 64;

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

    /// A word for each column, holding its bits in the strip of rows from `top`.
    pub fn columns(&self, top: usize) -> Vec<u64> {
        let mut columns = Vec::with_capacity(self.words_per_row * 64);
        for word in 0..self.words_per_row {
            columns.extend(transposed(std::array::from_fn(|row| self.row(top + row)[word])));
        }
        columns
    }

    pub fn set_columns(&mut self, top: usize, columns: &[u64]) {
        for (word, chunk) in columns.chunks(64).enumerate() {
            let mut square = [0; 64];
            square[..chunk.len()].copy_from_slice(chunk);
            for (row, bits) in transposed(square).into_iter().enumerate() {
                self.row_mut(top + row)[word] = bits;
            }
        }
    }
}

/// Swaps the square's off-diagonal quarters, then theirs, and so on down to single bits.
fn transposed(mut square: [u64; 64]) -> [u64; 64] {
    swap_quarters::<32>(&mut square);
    swap_quarters::<16>(&mut square);
    swap_quarters::<8>(&mut square);
    swap_quarters::<4>(&mut square);
    swap_quarters::<2>(&mut square);
    swap_quarters::<1>(&mut square);
    square
}

fn swap_quarters<const SIZE: usize>(square: &mut [u64; 64]) {
    let low_halves = u64::MAX / ((1 << SIZE) + 1);
    for rows in square.chunks_exact_mut(2 * SIZE) {
        let (upper, lower) = rows.split_at_mut(SIZE);
        for (upper, lower) in upper.iter_mut().zip(lower) {
            let difference = (*upper >> SIZE ^ *lower) & low_halves;
            *upper ^= difference << SIZE;
            *lower ^= difference;
        }
    }
}
