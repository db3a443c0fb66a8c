//! Generates the book for 5 x 5 counted once, by solving the whole game. It shares no code with the search, so each
//! checks the other. Stop it at any time: it carries on after the last of its four sweeps.

use std::time::Instant;
use std::{fs, io};

use noughts_engine::solvers::five_by_five::opening::{self, Entry, Marks, PLIES};
use noughts_engine::solvers::five_by_five::sweep::Sweep;
use noughts_game::rules::Game;

use crate::files;

const BOOK: &str = "assets/books/five-by-five-once-opening.bin";
const CHECKPOINTS: &str = "target/five-by-five-book";
const CELLS: u32 = 25;

pub fn generate() -> io::Result<()> {
    let (positions, scores) = (opening::positions(), scores());
    let reaching = |lead: i8| moves_reaching(lead, &positions, &scores);
    let (by_two, wins, draws, narrow_losses) = (reaching(2)?, reaching(1)?, reaching(0)?, reaching(-1)?);
    if by_two.iter().any(|&moves| moves != 0) || narrow_losses.contains(&0) {
        return Err(io::Error::other("a position has a lead of two, which the book cannot hold"));
    }
    let entry = |place: usize| match (wins[place], draws[place]) {
        (0, 0) => Entry { lead: -1, best_cells: narrow_losses[place] },
        (0, best_cells) => Entry { lead: 0, best_cells },
        (best_cells, _) => Entry { lead: 1, best_cells },
    };
    files::write_atomically(BOOK, &opening::pack(&(0..positions.len()).map(entry).collect::<Vec<_>>()))?;
    fs::remove_dir_all(CHECKPOINTS)
}

/// For each position, the moves with which X ends at least `lead` ahead.
fn moves_reaching(lead: i8, positions: &[Marks], scores: &[i8]) -> io::Result<Vec<u32>> {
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
    let good_moves = |&[x, o]: &Marks| -> u32 {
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

/// For every set of cells, the most threes within it that share no cell.
fn scores() -> Vec<i8> {
    let shape = Game::from_id("five-by-five").expect("5 x 5 is registered").shape();
    let threes = || shape.lines.iter().map(|three| three.0 as usize);
    let starting_at = |cell: u32| threes().filter(|three| three.trailing_zeros() == cell).collect();
    let starting_at: Vec<Vec<usize>> = (0..CELLS).map(starting_at).collect();
    let mut scores = vec![0; 1 << CELLS];
    for set in 1..scores.len() {
        // The set's first cell is in none of the chosen threes, or starts one.
        let within = starting_at[set.trailing_zeros() as usize].iter().filter(|&&three| set & three == three);
        scores[set] = within.map(|three| 1 + scores[set ^ three]).fold(scores[set & (set - 1)], i8::max);
    }
    scores
}
