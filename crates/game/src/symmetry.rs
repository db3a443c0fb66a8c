//! Turns and reflections of a board, which change nothing about a position but how it looks.

use crate::fields::check_value;
use crate::record::Record;
use crate::rules::{Action, Cell, Move, Position, Shape};

/// The same for two positions of one game only if they are turns or reflections of each other, as the player to move
/// sees them. It has a byte for each place on the board.
pub fn appearance(position: &Position) -> Vec<u8> {
    let (shape, view) = (position.shape(), position.view());
    let image = |symmetry: u8| {
        let mut image = vec![0; usize::from(shape.rows * shape.columns)];
        for square in &view.squares {
            let (row, column) = moved(shape, square.cell, symmetry);
            let owner = square.mark.map(|owner| 2 + u8::from(owner == position.to_move()));
            image[usize::from(row * shape.columns + column)] =
                4 * square.leaving_order.unwrap_or(0) + owner.unwrap_or(square.is_open.into());
        }
        image
    };
    let symmetries = if shape.rows == shape.columns && !shape.marks_fall { 8 } else { 2 };
    (0..symmetries).map(image).min().unwrap_or_default()
}

/// A short name for a position and its images. Saves depend on it.
pub fn key(position: &Position) -> String {
    let places: String = appearance(position).into_iter().map(|place| char::from(b'a' + place)).collect();
    check_value(&format!("{} {} {places}", position.game().id(), position.options().count() as u8))
}

/// The same round, with left and right exchanged.
pub fn mirrored(record: &Record) -> Record {
    let (shape, mut image) = (record.position().shape(), Record::new(record.game(), record.options()));
    for &action in record.actions() {
        let action =
            if let Action::Place(chosen) = action { Action::Place(mirror(shape, chosen)) } else { action };
        image.push(action).expect("every game's rules are the same in a mirror");
    }
    image
}

fn mirror(shape: &Shape, Move(number): Move) -> Move {
    if shape.marks_fall {
        return Move(shape.columns + 1 - number);
    }
    let place = moved(shape, Cell(number), 1);
    let image = shape.cells().iter().find(|&cell| shape.place(cell) == place);
    shape.move_to(image.expect("rows are centred"))
}

/// Where a cell goes. The three bits of `symmetry` exchange left and right, top and bottom, and rows and columns.
fn moved(shape: &Shape, cell: Cell, symmetry: u8) -> (u8, u8) {
    let (row, column) = shape.place(cell);
    let column = if symmetry & 1 == 0 { column } else { shape.columns - 1 - column };
    let row = if symmetry & 2 == 0 { row } else { shape.rows - 1 - row };
    if symmetry & 4 == 0 { (row, column) } else { (column, row) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::record;

    #[test]
    fn a_mirrored_round_has_the_same_key() {
        for (address, moves) in [
            ("classic?moves=1-5-6", "3-5-4"),
            ("advanced?moves=1-2-4-5-t-9", "3-2-6-5-t-7"),
            ("four-in-a-row?moves=4-4-5-1", "4-4-3-7"),
            ("pyramid?moves=1-2-5", "1-4-9"),
            ("five-by-five?moves=1-13-17", "5-13-19"),
            ("ultimate?moves=54-41-19", "56-63-37"),
        ] {
            let (original, image) = (record(address), mirrored(&record(address)));
            assert_eq!(image.moves_text(), moves);
            assert_eq!(key(image.position()), key(original.position()), "{address}");
        }
    }

    #[test]
    fn positions_that_play_differently_have_different_keys() {
        for addresses in [
            ["classic?moves=1-5", "misere?moves=1-5"],
            ["advanced?moves=1-5-2", "advanced?moves=2-5-1"],
            ["five-by-five?moves=1", "five-by-five?count=once&moves=1"],
            // The marks are the same, and the board to play in is not.
            ["ultimate?moves=12-25-52-21", "ultimate?moves=52-21-12-25"],
        ] {
            let [one, other] = addresses.map(|address| key(record(address).position()));
            assert_ne!(one, other, "{addresses:?}");
        }
        assert_eq!(key(record("classic?moves=2-1").position()), key(record("classic?moves=6-9").position()));
    }
}
