//! Programs for the command line. None of this reaches the browser.

// The crate allows these in a native build, for the sake of the shared modules.
#![warn(dead_code, unused_imports)]

pub(crate) mod fuzz;
mod note_book;
pub(crate) mod opening_book;
mod puzzle_stock;
mod shrink;
mod site;
mod solver_cli;
pub(crate) mod tournament;

use std::process::ExitCode;
use std::{env, fs, io};

pub use solver_cli::solve;

const USAGE: &str = "Usage, from the project's root: workshop TASK
  opening-book [MEGABYTES]   solve Four in a row's 8-ply book (table: 8192 MB); resumes if stopped
  slow-notes BOOK GAMES      note Perfect's slow decisions in GAMES seeded games; resumes if stopped
  repertoire BOOK PLIES      note Perfect's answer to every line up to PLIES; resumes if stopped
  puzzles                    make the stock of puzzles
  tournament [GAMES]         play each level against the one below (200 games a pair)
  games COUNT                print seeded games of Perfect against every level, for the benchmarks
  fuzz PARSER SECONDS        feed mutated input to the address, save or import parser
  site                       finish the site in Trunk's staging folder (Trunk runs this)";

/// Runs the task that the arguments name.
pub fn workshop() -> ExitCode {
    let arguments: Vec<String> = env::args().skip(1).collect();
    match run(&arguments.iter().map(String::as_str).collect::<Vec<_>>()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(why) => {
            eprintln!("{why}");
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: &[&str]) -> io::Result<()> {
    let number =
        |text: &str| text.parse::<usize>().map_err(|_| io::Error::other(format!("“{text}” is not a number")));
    match *arguments {
        ["opening-book"] => opening_book::generate(8192),
        ["opening-book", megabytes] => opening_book::generate(number(megabytes)?.next_power_of_two()),
        ["slow-notes", book, games] => note_book::add_slow_decisions(book, number(games)?),
        ["repertoire", book, plies] => note_book::add_repertoire(book, number(plies)?),
        ["puzzles"] => puzzle_stock::generate(),
        ["tournament"] => tournament::print_table(200),
        ["tournament", games] => tournament::print_table(number(games)?),
        ["games", count] => tournament::print_games(number(count)?),
        ["fuzz", parser, seconds] => fuzz::run_for(parser, number(seconds)? as u64),
        ["site"] => site::finish(),
        _ => Err(io::Error::other(USAGE)),
    }
}

/// Never leaves half a file, even if the program is stopped.
fn write_atomically(path: &str, contents: &[u8]) -> io::Result<()> {
    let draft = format!("{path}.draft");
    fs::write(&draft, contents)?;
    fs::rename(draft, path)
}
