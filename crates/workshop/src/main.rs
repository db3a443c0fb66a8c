//! The maintainers' tools. None of this reaches the browser.

mod book_check;
mod coaching;
mod files;
mod fitter;
mod five_by_five_book;
mod hints;
mod lessons;
mod note_book;
mod opening_book;
mod positions;
mod puzzle_stock;
mod questions;
mod streams;
mod tournament;
mod ultimate;

use std::io;
use std::process::ExitCode;
use std::time::UNIX_EPOCH;

use clap::Parser;

/// Run these from the project's root.
#[derive(Parser)]
#[command(name = "workshop", subcommand_value_name = "TASK", subcommand_help_heading = "Tasks")]
enum Task {
    /// Solve Four in a row's 8-ply book; resumes if stopped
    OpeningBook {
        /// The size of the table
        #[arg(default_value_t = 8192)]
        megabytes: usize,
    },
    /// Note Perfect's slow decisions in GAMES seeded games; resumes if stopped
    SlowNotes {
        book: String,
        games: usize,
        /// Start from an empty book
        #[arg(long)]
        afresh: bool,
    },
    /// Note Perfect's move in every position of up to PLIES, and at least 2; resumes if stopped
    Repertoire {
        book: String,
        plies: usize,
        /// Start from an empty book
        #[arg(long)]
        afresh: bool,
    },
    /// Solve all of 5 x 5 counted once, for its book; needs 8 GB; resumes if stopped
    FiveByFiveBook,
    /// Solve a random sample of each book again without books; fails if any entry is wrong
    CheckBooks {
        /// Positions from each book
        #[arg(default_value_t = 100)]
        sample: usize,
        /// From the clock, unless given
        seed: Option<u64>,
    },
    /// Fit the weights that order Four in a row's moves, and print them
    FitOrdering {
        #[arg(default_value_t = 800, value_parser = clap::value_parser!(u32).range(1..))]
        positions: u32,
    },
    /// Make the stock of puzzles
    Puzzles,
    /// Make the puzzles in 5 x 5
    FiveByFivePuzzles,
    /// Work out the answer to every move in assets/lessons/positions.txt
    Lessons,
    /// Print positions from the computer's rounds that would do for a lesson
    LessonPositions(lessons::Wanted),
    /// Make, prove and try out the streams of puzzles
    #[command(subcommand)]
    Streams(streams::Task),
    /// Print COUNT rounds of Four in a row, for the benchmark of the analysis board
    Rounds {
        count: usize,
        #[arg(default_value_t = 1)]
        seed: u64,
    },
    /// Train, measure and make puzzles for Ultimate
    #[command(subcommand)]
    Ultimate(ultimate::Task),
    /// Play each level against the one below, and a beginner against Easy
    Tournament {
        /// Games for each pair
        #[arg(default_value_t = 200)]
        games: usize,
        #[arg(long, default_value_t = 0)]
        seed: u64,
        /// This game alone
        #[arg(long, value_name = "GAME")]
        only: Option<String>,
    },
    /// Print seeded games of Perfect against every level, for the benchmarks
    Games { count: usize },
    /// Print COUNT positions of every game at every move number, for the benchmarks
    Positions {
        count: usize,
        #[arg(default_value_t = 1)]
        seed: u64,
    },
    /// Count the kinds of reason that hints give in games of Medium against Medium
    Hints {
        #[arg(default_value_t = 40)]
        games: usize,
        #[arg(default_value_t = 1)]
        seed: u64,
        /// This game alone
        #[arg(long, value_name = "GAME")]
        only: Option<String>,
    },
    /// Measure the reviews, and sample the coach's sentences
    #[command(subcommand)]
    Coach(coaching::Task),
    /// Encode lines such as `hint #/classic?moves=5` as the worker reads them, for the benchmarks
    Questions,
}

fn main() -> ExitCode {
    match Task::try_parse().map(run) {
        Ok(Ok(())) => return ExitCode::SUCCESS,
        Ok(Err(why)) => eprintln!("{why}"),
        Err(why) if why.use_stderr() => eprint!("{why}"),
        Err(help) => help.exit(),
    }
    ExitCode::FAILURE
}

fn run(task: Task) -> io::Result<()> {
    if let Task::SlowNotes { book, afresh: true, .. } | Task::Repertoire { book, afresh: true, .. } = &task {
        note_book::clear(book)?;
    }
    match task {
        Task::OpeningBook { megabytes } => opening_book::generate(megabytes.next_power_of_two()),
        Task::SlowNotes { book, games, .. } => note_book::add_slow_decisions(&book, games),
        Task::Repertoire { book, plies, .. } => note_book::add_repertoire(&book, plies),
        Task::FiveByFiveBook => five_by_five_book::generate(),
        Task::CheckBooks { sample, seed } => book_check::check(sample, seed.unwrap_or_else(seed_from_clock)),
        Task::FitOrdering { positions } => fitter::fit(positions as usize),
        Task::Puzzles => puzzle_stock::generate(),
        Task::FiveByFivePuzzles => puzzle_stock::generate_for_points(),
        Task::Lessons => lessons::answer(),
        Task::LessonPositions(wanted) => lessons::print_candidates(&wanted),
        Task::Streams(task) => streams::run(task),
        Task::Rounds { count, seed } => positions::print_rounds(count, seed),
        Task::Ultimate(task) => ultimate::run(task),
        Task::Tournament { games, seed, only } => tournament::print_table(games, seed, only.as_deref()),
        Task::Games { count } => tournament::print_games(count),
        Task::Positions { count, seed } => positions::print(count, seed),
        Task::Hints { games, seed, only } => hints::print_shares(games, seed, only.as_deref()),
        Task::Coach(task) => coaching::run(task),
        Task::Questions => questions::print_encoded(),
    }
}

fn seed_from_clock() -> u64 {
    UNIX_EPOCH.elapsed().map_or(0, |time| time.as_secs())
}
