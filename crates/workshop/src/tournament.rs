//! Seeded games between the computer's levels, and against a beginner.

use std::io::{self, Write};

use fastrand::Rng;
use noughts_engine::Engine;
use noughts_engine::levels::urgent_moves;
use noughts_engine::self_play::{play_out, variants};
use noughts_engine::ultimate::state::{Spot, State};
use noughts_engine::ultimate::{grid, is_ultimate};
use noughts_game::address::{Level, Match, Opponent, Setup};
use noughts_game::record::Record;
use noughts_game::rules::{Mark, Move, Outcome, Position};

/// Books are filled from games with other seeds, so that benchmarks do not measure memorised games.
const SEED: u64 = 1 << 40;

#[derive(Clone, Copy, Debug)]
enum Entrant {
    Computer(Level),
    /// Takes a win or a three, else blocks, else plays at random, but not a move that loses at once.
    Beginner,
}

struct Tournament {
    engine: Engine,
    rng: Rng,
}

impl Tournament {
    fn new(seed: u64) -> Self {
        Self { engine: Engine::new(seed), rng: Rng::with_seed(!seed) }
    }

    /// One round in which `entrant` has `side` against `rival`.
    fn play_round(&mut self, blank: &Record, (entrant, side): (Entrant, Mark), rival: Level) -> Record {
        play_out(blank, |record| match (record.position(), entrant) {
            (position, _) if position.to_move() != side => self.engine.choose(rival, position),
            (position, Entrant::Computer(level)) => self.engine.choose(level, position),
            (position, Entrant::Beginner) => beginners_move(position, &mut self.rng),
        })
    }
}

fn beginners_move(position: &Position, rng: &mut Rng) -> Move {
    let lost = Some(Outcome::Won(position.to_move().other()));
    let loses = |&chosen: &Move| position.after(chosen).is_some_and(|child| child.outcome() == lost);
    let (losing, safe): (Vec<Move>, Vec<Move>) = tempting_moves(position).into_iter().partition(loses);
    rng.choice(if safe.is_empty() { losing } else { safe }).expect("an unfinished game has a move")
}

/// In a game of small boards, a three is one that wins a board.
fn tempting_moves(position: &Position) -> Vec<Move> {
    let urgent = urgent_moves(position);
    if !is_ultimate(position.game()) || urgent.len() < position.legal_moves().count() {
        return urgent;
    }
    let (state, mover) = (State::of(position), position.to_move());
    let threes_of = |player: Mark| {
        let makes_three = |spot: &Spot| grid::has(state.takers(player, spot.board()), spot.square());
        state.moves().filter(makes_three).map(Move::from).collect::<Vec<_>>()
    };
    [threes_of(mover), threes_of(mover.other())].into_iter().find(|moves| !moves.is_empty()).unwrap_or(urgent)
}

/// The percentage that `entrant` scores against `rival`, with sides alternating and a draw worth half.
fn score(blank: &Record, entrant: Entrant, rival: Level, games: usize, seed: u64) -> f64 {
    let mut tournament = Tournament::new(SEED + seed);
    let points = (0..games).map(|round| {
        let side = Mark::BOTH[round % 2];
        match tournament.play_round(blank, (entrant, side), rival).outcome() {
            Some(Outcome::Won(winner)) => f64::from(winner == side),
            _ => 0.5,
        }
    });
    100.0 * points.sum::<f64>() / games as f64
}

/// Those of the game with that id, or else all.
pub fn variants_of(only: Option<&str>) -> io::Result<Vec<(String, Record)>> {
    let mut wanted = variants();
    wanted.retain(|(_, blank)| only.is_none_or(|id| blank.game().id() == id));
    match only {
        Some(id) if wanted.is_empty() => Err(io::Error::other(format!("There is no game called “{id}”"))),
        _ => Ok(wanted),
    }
}

pub fn print_table(games: usize, seed: u64, only: Option<&str>) -> io::Result<()> {
    let (mut out, variants) = (io::stdout(), variants_of(only)?);
    writeln!(
        out,
        "| Game | Easy v Random | Medium v Easy | Hard v Medium | Perfect v Hard | Beginner v Easy |"
    )?;
    writeln!(out, "|---|---|---|---|---|---|")?;
    for (name, blank) in variants {
        write!(out, "| {name} |")?;
        let steps = Level::ALL.windows(2).map(|pair| (Entrant::Computer(pair[1]), pair[0]));
        for (entrant, rival) in steps.chain([(Entrant::Beginner, Level::Easy)]) {
            // Ultimate's Expert takes ten seconds over a game.
            let is_slow = is_ultimate(blank.game()) && rival == Level::Hard;
            let games = if is_slow { games.div_ceil(10) } else { games };
            write!(out, " {:.1}% |", score(&blank, entrant, rival, games, seed))?;
            out.flush()?;
        }
        writeln!(out)?;
    }
    Ok(())
}

/// Prints each game as its variant's name, a tab and its address, in which Perfect is the computer.
pub fn print_games(count: usize) -> io::Result<()> {
    for (name, blank) in variants().into_iter().filter(|(_, blank)| !is_ultimate(blank.game())) {
        let mut tournament = Tournament::new(SEED + 1);
        for round in 0..count {
            let side = Mark::BOTH[round % 2];
            let record = tournament.play_round(
                &blank,
                (Entrant::Computer(Level::Perfect), side),
                Level::ALL[round % Level::ALL.len()],
            );
            let setup = Setup::new(Opponent::Computer(Level::Perfect), side.other(), false);
            writeln!(io::stdout(), "{name}\t{}", Match::new(setup, record).address(""))?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use noughts_game::testing::record;

    use super::*;

    #[test]
    #[ignore = "slow: plays 1,600 rounds"]
    fn the_middle_levels_rise_with_no_cliff() {
        for address in [
            "four-in-a-row?vs=friend",
            "five-by-five?vs=friend",
            "five-by-five?count=once",
            "ultimate?vs=friend",
        ] {
            for (level, rival) in [(Level::Medium, Level::Easy), (Level::Hard, Level::Medium)] {
                let percent = score(&record(address), Entrant::Computer(level), rival, 200, 0);
                assert!((60.0..=90.0).contains(&percent), "{address}: {level:?} scores {percent}");
            }
        }
    }

    #[test]
    fn a_beginner_has_the_better_of_easy_and_easy_of_random() {
        for (name, blank) in variants() {
            let beginner = score(&blank, Entrant::Beginner, Level::Easy, 1000, 0);
            assert!((50.0..=80.0).contains(&beginner), "{name}: the beginner scores {beginner}");
            let easy = score(&blank, Entrant::Computer(Level::Easy), Level::Random, 1000, 0);
            assert!(easy >= 60.0, "{name}: Easy scores {easy}");
        }
    }
}
