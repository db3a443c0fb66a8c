//! Generates the book for 5 x 5 counted once, by solving the whole game. It sweeps and never searches, so a search
//! can check it. Stop it at any time: it carries on after the last of its four sweeps.

use std::time::Instant;
use std::{fs, io};

use noughts_engine::solvers::five_by_five::opening::{self, PLIES, SolvedPosition};
use noughts_engine::solvers::five_by_five::remainder::whole_board_scores;
use noughts_engine::solvers::five_by_five::sweep::{Filling, Sweep};
use noughts_game::rules::Game;

use crate::files;

const BOOK: &str = "assets/books/five-by-five-once-opening.bin";
const CHECKPOINTS: &str = "target/five-by-five-book";
const CELLS: u32 = 25;

pub fn generate() -> io::Result<()> {
    let shape = Game::from_id("five-by-five").expect("5 x 5 is registered").shape();
    let (positions, scores) = (opening::positions(), whole_board_scores(shape));
    let reaching = |lead: i8| moves_reaching(lead, &positions, &scores);
    let (by_two, wins, draws, narrow_losses) = (reaching(2)?, reaching(1)?, reaching(0)?, reaching(-1)?);
    if by_two.iter().any(|&moves| moves != 0) || narrow_losses.contains(&0) {
        return Err(io::Error::other("a position has a lead of two, which the book cannot hold"));
    }
    let entry = |place: usize| match (wins[place], draws[place]) {
        (0, 0) => SolvedPosition { lead: -1, best_cells: narrow_losses[place] },
        (0, best_cells) => SolvedPosition { lead: 0, best_cells },
        (best_cells, _) => SolvedPosition { lead: 1, best_cells },
    };
    files::write_atomically(BOOK, &opening::pack(&(0..positions.len()).map(entry).collect::<Vec<_>>()))?;
    fs::remove_dir_all(CHECKPOINTS)
}

/// For each position, the moves with which X ends at least `lead` ahead.
fn moves_reaching(lead: i8, positions: &[Filling], scores: &[i8]) -> io::Result<Vec<u32>> {
    let checkpoint = format!("{CHECKPOINTS}/lead{lead}");
    if let Some(bytes) = fs::read(&checkpoint).ok().filter(|bytes| bytes.len() == 4 * positions.len()) {
        return Ok(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect());
    }
    let (sweep, started) = (Sweep::new(CELLS as usize), Instant::now());
    let mut layer = sweep.last_layer(|[x, o]| scores[x as usize] - scores[o as usize] >= lead);
    while layer.plies > PLIES as usize + 1 {
        layer = sweep.layer_before(&layer);
        eprintln!("A lead of {lead}: back to ply {}, {} s", layer.plies, started.elapsed().as_secs());
    }
    let good_moves = |&[x, o]: &Filling| -> u32 {
        let vacant = (0..CELLS).map(|cell| 1 << cell).filter(|cell| cell & (x | o) == 0);
        vacant.filter(|cell| !sweep.succeeds(&layer, [x | cell, o])).sum()
    };
    let moves: Vec<u32> = positions.iter().map(good_moves).collect();
    files::write_atomically(
        &checkpoint,
        &moves.iter().flat_map(|moves| moves.to_le_bytes()).collect::<Vec<u8>>(),
    )?;
    Ok(moves)
}
