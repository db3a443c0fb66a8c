//! Generates Four in a row's opening book. Stop it at any time: it carries on from its last checkpoint.

use std::time::Instant;
use std::{fs, io};

use noughts_engine::oracle::{Goal, Oracle};
use noughts_engine::solvers::four_in_a_row::Board;
use noughts_engine::solvers::four_in_a_row::opening::{Book, book_positions};

use crate::files;

const BOOK: &str = "assets/books/four-in-a-row-opening.bin";
/// A byte for each position solved so far: its sign plus one.
const CHECKPOINT: &str = "target/opening-book.progress";
const CHECKPOINT_EVERY: usize = 500;

pub fn generate(table_megabytes: usize) -> io::Result<()> {
    let positions = book_positions();
    let mut solved = fs::read(CHECKPOINT).unwrap_or_default();
    let mut oracle = Oracle::new(&positions[0], table_megabytes, false).expect("Four in a row has a solver");
    let started = Instant::now();
    for batch in positions[solved.len()..].chunks(CHECKPOINT_EVERY) {
        solved.extend(
            batch.iter().map(|position| (oracle.solve(position, Goal::Outcome).low.signum() + 1) as u8),
        );
        files::write_atomically(CHECKPOINT, &solved)?;
        eprintln!("{} of {} positions, {} s", solved.len(), positions.len(), started.elapsed().as_secs());
    }
    let mut book = Book::from_bytes(&[]);
    for (position, result) in positions.iter().zip(solved) {
        book.set(Board::of(position), i32::from(result) - 1);
    }
    files::write_atomically(BOOK, &book.packed)?;
    fs::remove_file(CHECKPOINT)
}
