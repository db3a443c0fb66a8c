//! Finds a game's puzzles, measures them, and keeps an even spread of difficulty.

use std::collections::{BTreeMap, HashSet, VecDeque};
use std::io;

use fastrand::Rng;
use noughts_engine::Engine;
use noughts_engine::self_play::play_out;
use noughts_engine::solvers::is_small;
use noughts_game::address::Level;
use noughts_game::puzzle::{Aim, blank, stream_games};
use noughts_game::record::Record;
use noughts_game::rules::{Action, Game};
use noughts_game::symmetry::appearance;

use super::difficulty::{self, Examiner};
use super::is_big;
use super::proof::{self, Prover};
use crate::files;

const PATH: &str = "assets/books/streams.txt";
/// The puzzles in each of the two big streams, and the most in any other.
const BIG_STREAM: usize = 600;
const SMALL_STREAM: usize = 500;
/// On a small board, wins in one differ only in the marks that play no part.
const MOST_SMALL_WINS_IN_ONE: usize = 40;
/// Difficulties are spread evenly over bands of this width.
const BAND: i32 = 100;
const ROUNDS: usize = 4000;
/// On a large board an earlier position is too far from the end, for a person or for a phone.
const FEWEST_MARKS: usize = 14;

pub fn make(game: Game) -> io::Result<()> {
    let mut rng = Rng::with_seed(1);
    let (mut examiner, mut levels) = (Examiner::new(1), Engine::new(1));
    let candidates = candidates(game, &mut rng);
    eprintln!("{}: measuring {} puzzles", game.name(), candidates.len());
    let measured = candidates.into_iter().map(|(setting, aim)| {
        let difficulty = difficulty::measure(&setting, aim, &mut examiner, &mut levels);
        (difficulty, format!("{} {aim} {difficulty} {}\n", game.id(), shortest_text(&setting)))
    });
    let lines =
        spread_evenly(measured.collect(), if is_big(game) { BIG_STREAM } else { SMALL_STREAM }, &mut rng);
    eprintln!("{}: {} puzzles", game.name(), lines.len());
    save(game, &lines.concat())
}

/// Where every move has as many digits, they need no hyphens.
fn shortest_text(record: &Record) -> String {
    let joined = record.moves_text().replace('-', "");
    let mut again = blank(record.game());
    if again.replay(&joined).is_ok() && again == *record { joined } else { record.moves_text() }
}

/// Puzzles that are unlike each other and unlike any with a number. No aim may crowd out the rest.
fn candidates(game: Game, rng: &mut Rng) -> Vec<(Record, Aim)> {
    let (mut prover, mut engine, mut seen) = (Prover::new(game, true), Engine::new(2), proof::numbered(game));
    let start = *blank(game).position();
    let most = |aim: Aim| match aim {
        _ if is_big(game) => BIG_STREAM / 3,
        Aim::Win(1) => MOST_SMALL_WINS_IN_ONE,
        _ => SMALL_STREAM,
    };
    let (mut found, mut counts) = (Vec::new(), BTreeMap::<Aim, usize>::new());
    let sources = if is_small(&start) { every_position(game, rng) } else { rounds(game, rng) };
    for (record, mut lengths) in sources {
        rng.shuffle(&mut lengths);
        // One to a round, or the next would be the same puzzle a move on.
        let puzzle = lengths.into_iter().find_map(|length| {
            let position = &record.positions()[length];
            let aim =
                prover.quick_aim(position, |aim| counts.get(&aim).is_none_or(|&count| count < most(aim)))?;
            let setting = record.truncated(length);
            (proof::has_idea(&mut engine, &setting) && seen.insert(appearance(position)))
                .then_some((setting, aim))
        });
        if let Some((setting, aim)) = puzzle {
            *counts.entry(aim).or_default() += 1;
            found.push((setting, aim));
        }
    }
    found
}

/// A round, and after how many of its moves to look for a puzzle.
type Source = (Record, Vec<usize>);

/// Each position of a small game once, by its shortest route.
fn every_position(game: Game, rng: &mut Rng) -> Vec<Source> {
    let (mut sources, mut seen, mut waiting) = (Vec::new(), HashSet::new(), VecDeque::from([blank(game)]));
    while let Some(record) = waiting.pop_front() {
        if record.is_over() || !seen.insert(appearance(record.position())) {
            continue;
        }
        let mut moves: Vec<_> = record.position().legal_moves().collect();
        // Or every puzzle would begin in the top left corner.
        rng.shuffle(&mut moves);
        waiting.extend(moves.into_iter().filter_map(|chosen| {
            let mut next = record.clone();
            next.push(Action::Place(chosen)).ok().map(|()| next)
        }));
        let length = record.len();
        sources.push((record, vec![length]));
    }
    rng.shuffle(&mut sources);
    sources
}

/// Rounds between levels that make the mistakes that people make.
fn rounds(game: Game, rng: &mut Rng) -> Vec<Source> {
    let mut engine = Engine::new(rng.u64(..));
    let round = |number: usize| {
        let level = [Level::Easy, Level::Medium, Level::Medium][number % 3];
        let record = play_out(&blank(game), |record| engine.choose(level, record.position()));
        let lengths = (FEWEST_MARKS..record.len()).collect();
        (record, lengths)
    };
    (0..ROUNDS).map(round).collect()
}

/// Thins the most crowded bands of difficulty until `size` are left, and puts the easiest first.
fn spread_evenly(mut puzzles: Vec<(i32, String)>, size: usize, rng: &mut Rng) -> Vec<String> {
    rng.shuffle(&mut puzzles);
    let mut counts = BTreeMap::<i32, usize>::new();
    let mut ranked: Vec<_> = puzzles
        .into_iter()
        .map(|puzzle| (*counts.entry(puzzle.0 / BAND).and_modify(|count| *count += 1).or_default(), puzzle))
        .collect();
    ranked.sort_by_key(|&(place_in_band, _)| place_in_band);
    let mut kept: Vec<_> = ranked.into_iter().take(size).map(|(_, puzzle)| puzzle).collect();
    kept.sort();
    kept.into_iter().map(|(_, line)| line).collect()
}

/// Keeps the other games' lines as they are.
fn save(game: Game, lines: &str) -> io::Result<()> {
    let old = files::read_text(PATH)?;
    let lines_of = |other: Game| -> String {
        let is_its = |line: &&str| line.split(' ').next() == Some(other.id());
        if other == game { lines.to_owned() } else { old.split_inclusive('\n').filter(is_its).collect() }
    };
    files::write_atomically(PATH, stream_games().map(lines_of).collect::<String>().as_bytes())
}
