//! Seeded games between the computer's levels.

use std::io::{self, Write};

use crate::engine::Engine;
use crate::record::Record;
use crate::record::address::Match;
use crate::record::setup::{Level, Opponent, Setup};
use crate::rules::{Action, Count, Game, Mark, Move, OptionKind, Options, Outcome, Position};

/// Books are filled from games with other seeds, so that benchmarks do not measure memorised games.
const SEED: u64 = 1 << 40;

/// The empty board of each game, under each option that changes best play.
pub(crate) fn variants() -> Vec<(String, Record)> {
    let mut variants = Vec::new();
    for game in Game::all() {
        variants.push((game.name().to_owned(), Record::new(game, Options::default())));
        if game.rules().options().contains(&OptionKind::Count) {
            let once = Options::default().with(OptionKind::Count, Count::Once as usize);
            variants.push((format!("{}, once", game.name()), Record::new(game, once)));
        }
    }
    variants
}

/// Plays a game to its end. A third repetition is a draw.
pub(crate) fn play_out(blank: &Record, mut choose: impl FnMut(&Record) -> Move) -> Record {
    let mut record = blank.clone();
    while !record.is_over() {
        let action = if record.may_agree_draw() { Action::AgreeDraw } else { Action::Place(choose(&record)) };
        record.push(action).expect("the computer plays legal moves");
    }
    record
}

/// One game in which `level` has `side` against `rival`.
fn bout(engine: &mut Engine, blank: &Record, (level, side): (Level, Mark), rival: Level) -> Record {
    let level_for = |position: &Position| if position.to_move() == side { level } else { rival };
    play_out(blank, |record| engine.choose(level_for(record.position()), record.position()))
}

/// The percentage that `level` scores against `rival`, with sides alternating and a draw worth half.
pub(crate) fn score(blank: &Record, level: Level, rival: Level, games: usize) -> f64 {
    let mut engine = Engine::new(SEED);
    let points = (0..games).map(|round| {
        let side = Mark::BOTH[round % 2];
        match bout(&mut engine, blank, (level, side), rival).position().outcome() {
            Some(Outcome::Won(winner)) => f64::from(winner == side),
            _ => 0.5,
        }
    });
    100.0 * points.sum::<f64>() / games as f64
}

pub(super) fn print_table(games: usize) -> io::Result<()> {
    let mut out = io::stdout();
    writeln!(
        out,
        "| Game | Easy v Random | Medium v Easy | Hard v Medium | Perfect v Hard |\n|---|---|---|---|---|"
    )?;
    for (name, blank) in variants() {
        write!(out, "| {name} |")?;
        for pair in Level::ALL.windows(2) {
            write!(out, " {:.1}% |", score(&blank, pair[1], pair[0], games))?;
            out.flush()?;
        }
        writeln!(out)?;
    }
    Ok(())
}

/// Prints each game as its variant's name, a tab and its address, in which Perfect is the computer.
pub(super) fn print_games(count: usize) -> io::Result<()> {
    for (name, blank) in variants() {
        let mut engine = Engine::new(SEED + 1);
        for round in 0..count {
            let side = Mark::BOTH[round % 2];
            let record =
                bout(&mut engine, &blank, (Level::Perfect, side), Level::ALL[round % Level::ALL.len()]);
            let setup = Setup::new(Opponent::Computer(Level::Perfect), side.other(), false);
            writeln!(io::stdout(), "{name}\t{}", Match { setup, record }.address(""))?;
        }
    }
    Ok(())
}
