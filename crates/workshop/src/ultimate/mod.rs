//! Ultimate's trainer, its puzzles, and the tools that measure its search.

mod duel;
mod hint_strength;
mod learner;
mod measures;
mod puzzle_stock;
mod trainer;
mod training_games;

use std::io::{self, Write};
use std::path::PathBuf;

use clap::{Subcommand, value_parser};
use noughts_engine::ultimate::search::{Search, Tuning};
use noughts_engine::ultimate::{WEIGHTS, new_search};

use crate::files::{naming, read, write_atomically};
use duel::Duellist;
use trainer::Training;

#[derive(Subcommand)]
pub enum Task {
    /// Teach the network from nothing, by its own games; resumes if stopped
    Train {
        #[arg(long, default_value_t = 120, value_parser = value_parser!(u16).range(1..))]
        generations: u16,
        /// In each generation
        #[arg(long, default_value_t = 2800, value_parser = value_parser!(u32).range(1..))]
        games: u32,
    },
    /// Play the search, changed as the options say, against the search as it is
    Duel(Challenge),
    /// Judge the hints in COUNT positions against the moves of longer searches
    HintStrength { count: usize, seed: u64 },
    /// Make the puzzles
    Puzzles,
    /// Count the move sequences of each length up to LONGEST
    Counts { longest: u32 },
    /// Print COUNT random games with every turn's legal moves
    RandomGames { count: u32 },
    /// Play COUNT games at random, as fast as possible
    Playouts { count: u32 },
    /// Time Expert in positions from a seeded game, for the benchmark in Chromium
    Timings { seed: u64 },
}

#[derive(clap::Args)]
pub struct Challenge {
    /// Each is played twice, with the sides exchanged
    #[arg(long, default_value_t = 100, value_parser = value_parser!(u32).range(1..))]
    openings: u32,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// For each move of the unchanged search
    #[arg(long, default_value_t = 500, value_parser = value_parser!(u32).range(1..))]
    against: u32,
    /// The same as --against, unless given
    #[arg(long, value_parser = value_parser!(u32).range(1..))]
    playouts: Option<u32>,
    #[arg(long)]
    weights: Option<PathBuf>,
    #[arg(long, default_value_t = Tuning::default().exploration)]
    exploration: f32,
    #[arg(long, default_value_t = Tuning::default().averaging)]
    averaging: f32,
    #[arg(long, default_value_t = Tuning::default().caution)]
    caution: f32,
    /// Start each move with an empty tree
    #[arg(long)]
    forget: bool,
}

pub fn run(task: Task) -> io::Result<()> {
    match task {
        Task::Train { generations, games } => {
            // Runs of different sizes must not resume from each other.
            let folder = &format!("target/ultimate-{generations}x{games}");
            let weights =
                Training { folder, generations: generations.into(), games: games as usize }.run()?;
            write_atomically("assets/books/ultimate.bin", &weights)
        }
        Task::Duel(challenge) => print_duel(&challenge),
        Task::HintStrength { count, seed } => hint_strength::print(&mut shipped_search()?, count, seed),
        Task::Puzzles => puzzle_stock::generate(&mut shipped_search()?),
        Task::Counts { longest } => measures::print_counts(longest),
        Task::RandomGames { count } => measures::print_random_games(count),
        Task::Playouts { count } => measures::print_playouts(count),
        Task::Timings { seed } => measures::print_timings(seed),
    }
}

fn shipped_search() -> io::Result<Search> {
    new_search(WEIGHTS).map_err(io::Error::other)
}

fn print_duel(challenge: &Challenge) -> io::Result<()> {
    let &Challenge { openings, seed, against, playouts, exploration, averaging, caution, forget, .. } =
        challenge;
    let mut search = match &challenge.weights {
        Some(path) => new_search(&read(path)?).map_err(io::Error::other).map_err(naming(path))?,
        None => shipped_search()?,
    };
    search.tuning = Tuning { exploration, averaging, caution };
    let mut challenger = Duellist { search, playouts: playouts.unwrap_or(against), keeps_tree: !forget };
    let mut holder = Duellist { search: shipped_search()?, playouts: against, keeps_tree: true };
    writeln!(io::stdout(), "{}", duel::duel(&mut challenger, &mut holder, openings, seed))
}
