//! The maintainers' tools. None of this reaches the browser.

mod files;
mod fuzz;
mod imports;
mod live_server;
mod note_book;
mod opening_book;
mod puzzle_stock;
mod questions;
mod site;
mod split;
mod tournament;

use std::io;
use std::process::ExitCode;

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
    SlowNotes { book: String, games: usize },
    /// Note Perfect's answer to every line up to PLIES; resumes if stopped
    Repertoire { book: String, plies: usize },
    /// Make the stock of puzzles
    Puzzles,
    /// Play each level against the one below, and a beginner against Easy
    Tournament {
        /// Games for each pair
        #[arg(default_value_t = 200)]
        games: usize,
    },
    /// Print seeded games of Perfect against every level, for the benchmarks
    Games { count: usize },
    /// Encode lines such as `hint #/classic?moves=5` as the worker reads them, for the benchmarks
    Questions,
    /// Feed mutated input to the address, save or import parser
    Fuzz { parser: String, seconds: u64 },
    /// Finish the site in Trunk's staging folder (Trunk runs this)
    Site,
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
    match task {
        Task::OpeningBook { megabytes } => opening_book::generate(megabytes.next_power_of_two()),
        Task::SlowNotes { book, games } => note_book::add_slow_decisions(&book, games),
        Task::Repertoire { book, plies } => note_book::add_repertoire(&book, plies),
        Task::Puzzles => puzzle_stock::generate(),
        Task::Tournament { games } => tournament::print_table(games),
        Task::Games { count } => tournament::print_games(count),
        Task::Questions => questions::print_encoded(),
        Task::Fuzz { parser, seconds } => fuzz::run_for(&parser, seconds),
        Task::Site => site::finish(),
    }
}
