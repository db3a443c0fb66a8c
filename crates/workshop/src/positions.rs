//! Positions of our own making at every move number, for the benchmarks, the fitter and the puzzles.

use std::io::{self, Write};

use fastrand::Rng;
use noughts_engine::self_play::{play_out, variants};
use noughts_engine::ultimate::is_ultimate;
use noughts_engine::{Engine, levels};
use noughts_game::address::{Level, Match, Setup};
use noughts_game::record::Record;
use noughts_game::rules::{Game, Options};

/// Few games reach the last move numbers, so the search for them gives up after this many for each position wanted.
const GAMES_PER_POSITION: usize = 300;
/// A game that can go on for ever has shown all that it has by then.
const MOST_PLIES_IF_ENDLESS: usize = 16;

/// A whole game of a level against itself.
pub fn game_at(level: Level, blank: &Record, rng: &mut Rng) -> Record {
    play_out(blank, |record| levels::choose(level, record.position(), rng))
}

/// For each number of plies from 0, up to `count` unfinished games of a level against itself.
pub fn by_length(level: Level, blank: &Record, count: usize, rng: &mut Rng) -> Vec<Vec<Record>> {
    let start = blank.position();
    let mut found =
        vec![Vec::new(); if start.can_repeat() { MOST_PLIES_IF_ENDLESS } else { start.vacant().len() }];
    for _ in 0..count * GAMES_PER_POSITION {
        let game = game_at(level, blank, rng);
        // One position from each game, so that no two are related.
        if let Some(length) =
            (0..game.len().min(found.len())).rev().find(|&length| found[length].len() < count)
        {
            found[length].push(game.truncated(length));
        } else if found.iter().take(found.len() - 1).all(|records| records.len() == count) {
            break;
        }
    }
    found
}

/// Ultimate's rounds are long and its questions slow, so each of `count` rounds gives every fifth position.
fn at_intervals(level: Level, blank: &Record, count: usize, seed: u64) -> Vec<Record> {
    let mut engine = Engine::new(seed);
    let rounds = (0..count).map(|_| play_out(blank, |record| engine.choose(level, record.position())));
    rounds.flat_map(|round| (0..round.len()).step_by(5).map(move |length| round.truncated(length))).collect()
}

/// Prints, tab-separated: the variant's name, the number of plies, and an address. Half are from random play, and
/// half from Medium against Medium.
pub fn print(count: usize, seed: u64) -> io::Result<()> {
    let mut out = io::stdout().lock();
    for (name, blank) in variants() {
        for level in [Level::Random, Level::Medium] {
            let records = if is_ultimate(blank.game()) {
                at_intervals(level, &blank, count.div_ceil(2), seed)
            } else {
                by_length(level, &blank, count.div_ceil(2), &mut Rng::with_seed(seed)).concat()
            };
            for record in records {
                writeln!(
                    out,
                    "{name}\t{}\t{}",
                    record.len(),
                    Match::new(Setup::default(), record).address("")
                )?;
            }
        }
    }
    Ok(())
}

/// Prints the moves of that many whole rounds of Four in a row, in which Medium and Hard play each other and themselves.
pub fn print_rounds(count: usize, seed: u64) -> io::Result<()> {
    let game = Game::from_id("four-in-a-row").expect("Four in a row is registered");
    let (blank, mut rng) = (Record::new(game, Options::default()), Rng::with_seed(seed));
    for _ in 0..count {
        let sides = [(); 2].map(|()| if rng.bool() { Level::Medium } else { Level::Hard });
        let round =
            play_out(&blank, |record| levels::choose(sides[record.len() % 2], record.position(), &mut rng));
        writeln!(io::stdout(), "{}", round.moves_text())?;
    }
    Ok(())
}
