//! Generates the puzzles: positions from seeded games in which exactly one move wins in the day's number of moves.

use std::collections::HashSet;
use std::io;

use fastrand::Rng;
use noughts_engine::oracle::{Goal, Oracle};
use noughts_engine::puzzles::{self, DAILY_WEEKS, PRACTICE_WEEKS, PUZZLES_FOR_POINTS};
use noughts_engine::tactics::gain;
use noughts_engine::{TABLE_MEGABYTES, coach};
use noughts_game::address::Level;
use noughts_game::calendar::PuzzleId;
use noughts_game::messages::Forecast;
use noughts_game::rules::{Mark, Position};
use noughts_game::symmetry::appearance;

use crate::files;
use crate::positions::game_at;

const WEEKS: usize = (DAILY_WEEKS + PRACTICE_WEEKS) as usize;
const MOST_GAMES: usize = 200_000;
/// On a large board, earlier positions would keep a phone waiting for the defence to a wrong move.
const MOST_VACANT: usize = 26;

pub fn generate() -> io::Result<()> {
    let days = (0..7).map(puzzles_for).collect::<io::Result<Vec<_>>>()?;
    let week = |week: usize| days.iter().map(|day| day[week].as_str()).collect::<Vec<_>>().join(" ") + "\n";
    files::write_atomically("assets/books/puzzles.txt", (0..WEEKS).map(week).collect::<String>().as_bytes())
}

/// The puzzles in 5 x 5. They are no day's, so making them again changes no date's puzzle.
pub fn generate_for_points() -> io::Result<()> {
    let (blank, mut rng) = (puzzles::blank(PuzzleId::FiveByFive(0)), Rng::with_seed(0));
    let mut oracle = Oracle::new(blank.position(), TABLE_MEGABYTES, true).expect("5 x 5 has a solver");
    let (mut seen, mut lines) = (HashSet::new(), String::new());
    while seen.len() < PUZZLES_FOR_POINTS as usize {
        // Late enough for a person to see to the end.
        let record = game_at(Level::Medium, &blank, &mut rng).truncated(2 * rng.usize(7..=10));
        if has_one_win_on_points(&mut oracle, record.position()) && seen.insert(appearance(record.position()))
        {
            lines += &(record.moves_text() + "\n");
        }
    }
    files::write_atomically("assets/books/puzzles-five-by-five.txt", lines.as_bytes())
}

/// Taking the most points on offer is no puzzle.
fn has_one_win_on_points(oracle: &mut Oracle, position: &Position) -> bool {
    let wins: Vec<_> =
        position.children().filter(|(_, child)| oracle.solve(child, Goal::Outcome).high < 0).collect();
    let [(chosen, winner)] = wins[..] else { return false };
    position
        .children()
        .any(|(other, child)| other != chosen && gain(position, &child) >= gain(position, &winner))
}

fn puzzles_for(weekday: u32) -> io::Result<Vec<String>> {
    let (blank, moves) = (puzzles::blank(PuzzleId::Daily(weekday)), PuzzleId::Daily(weekday).moves());
    let mut oracle =
        Oracle::new(blank.position(), TABLE_MEGABYTES, true).expect("puzzles are set in solved games");
    let mut rng = Rng::with_seed(weekday.into());
    let (mut seen, mut found) = (HashSet::new(), Vec::new());
    for round in 0..MOST_GAMES {
        let level = [Level::Random, Level::Easy, Level::Medium][round % 3];
        let game = game_at(level, &blank, &mut rng);
        // One to a game, or the next would be the same puzzle a move on.
        let mut is_new_puzzle = |position: &Position| {
            is_puzzle(&mut oracle, position, moves) && seen.insert(appearance(position))
        };
        if let Some(length) = game.positions().iter().position(&mut is_new_puzzle) {
            found.push(game.truncated(length).moves_text().replace('-', ""));
        }
        if found.len() == WEEKS {
            eprintln!(
                "{}, win in {moves}: {WEEKS} puzzles from {} games",
                blank.game().about().name,
                round + 1
            );
            rng.shuffle(&mut found);
            return Ok(found);
        }
    }
    Err(io::Error::other(format!(
        "{} has only {} puzzles of win in {moves}",
        blank.game().about().name,
        found.len()
    )))
}

fn is_puzzle(oracle: &mut Oracle, position: &Position, moves: u32) -> bool {
    if position.to_move() != Mark::X
        || position.vacant().len() > MOST_VACANT
        || position.legal_moves().count() < 3
    {
        return false;
    }
    // Merely having to block is no puzzle.
    let must_block = position.passed().children().any(|(_, child)| child.outcome().is_some());
    let value = oracle.solve(position, Goal::Score);
    !must_block
        && coach::forecast(oracle, position, value) == Forecast::Win(Some(moves))
        && position.children().filter(|(_, child)| -oracle.solve(child, Goal::Score) == value).count() == 1
}
