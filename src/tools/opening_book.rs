//! Generates Four in a row's opening book. Stop it at any time: it carries on from its last checkpoint.

use std::collections::HashSet;
use std::time::Instant;
use std::{fs, io};

use crate::engine::oracle::{Goal, Oracle};
use crate::engine::solvers::four_in_a_row::Board;
use crate::engine::solvers::four_in_a_row::opening::{Book, PLIES};
use crate::rules::{Game, Options, Position};

const BOOK: &str = "assets/books/four-in-a-row-opening.bin";
/// A byte for each position solved so far: its sign plus one.
const CHECKPOINT: &str = "target/opening-book.progress";
const CHECKPOINT_EVERY: usize = 500;

pub(super) fn generate(table_megabytes: usize) -> io::Result<()> {
    let positions = book_positions();
    let mut solved = fs::read(CHECKPOINT).unwrap_or_default();
    let mut oracle = Oracle::new(&positions[0], table_megabytes, false);
    let started = Instant::now();
    for batch in positions[solved.len()..].chunks(CHECKPOINT_EVERY) {
        solved.extend(
            batch.iter().map(|position| (oracle.solve(position, Goal::Outcome).low.signum() + 1) as u8),
        );
        super::write_atomically(CHECKPOINT, &solved)?;
        eprintln!("{} of {} positions, {} s", solved.len(), positions.len(), started.elapsed().as_secs());
    }
    let mut book = Book::from_bytes(&[]);
    for (position, result) in positions.iter().zip(solved) {
        book.set(Board::of(position), i32::from(result) - 1);
    }
    super::write_atomically(BOOK, &book.packed)?;
    fs::remove_file(CHECKPOINT)
}

/// Every unfinished position at the book's depth, less mirror images.
/// Depth first, so that neighbours share most of their search through the table.
pub(crate) fn book_positions() -> Vec<Position> {
    let game = Game::from_id("four-in-a-row").expect("Four in a row is registered");
    let (mut seen, mut found) = (HashSet::new(), Vec::new());
    let mut unvisited = vec![Position::new(game, Options::default())];
    while let Some(position) = unvisited.pop() {
        if position.outcome().is_some() || !seen.insert(Board::of(&position).symmetric_key()) {
            continue;
        }
        if position.turns() == PLIES as u32 {
            found.push(position);
        } else {
            unvisited.extend(position.children().map(|(_, child)| child));
        }
    }
    found
}
