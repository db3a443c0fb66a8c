//! Sets of places on a square board, as bits.

/// The indexes of a set's bits.
pub fn bits(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(index)
    })
}

/// Where one of the eight turns and reflections sends a place, on a board `side` wide. Symmetry 0 leaves it be.
pub fn turned(side: usize, place: usize, symmetry: usize) -> usize {
    let (row, column) = (place / side, place % side);
    let row = if symmetry & 1 == 0 { row } else { side - 1 - row };
    let column = if symmetry & 2 == 0 { column } else { side - 1 - column };
    if symmetry & 4 == 0 { side * row + column } else { side * column + row }
}

/// How many sets of `size` can be made from that many places.
pub fn combinations(places: usize, size: usize) -> usize {
    (0..size).fold(1, |ways, taken| ways * places.saturating_sub(taken) / (taken + 1))
}
