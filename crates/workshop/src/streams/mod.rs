//! The streams of puzzles: making their stock, proving it, and trying it on simulated players.

mod difficulty;
pub mod proof;
mod simulation;
mod stock;
#[cfg(test)]
mod tests;

use std::io;

use clap::Subcommand;
use noughts_game::puzzle::stream_games;
use noughts_game::rules::Game;

#[derive(Subcommand)]
pub enum Task {
    /// Make the stock. Each game's is saved as soon as it is made
    Make {
        /// This game alone
        only: Option<String>,
    },
    /// Prove every puzzle again; fails if one is unsound, has no idea, or is like another
    Prove {
        /// This game alone
        only: Option<String>,
    },
    /// Have players of four strengths work through the two big streams
    Simulate {
        /// Players of each strength
        #[arg(default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..))]
        players: u32,
        #[arg(default_value_t = 1)]
        seed: u64,
    },
}

pub fn run(task: Task) -> io::Result<()> {
    match task {
        Task::Make { only } => games(only.as_deref())?.into_iter().try_for_each(stock::make),
        Task::Prove { only } => games(only.as_deref())?.into_iter().try_for_each(proof::prove_stock),
        Task::Simulate { players, seed } => simulation::print_table(players, seed),
    }
}

fn is_big(game: Game) -> bool {
    ["four-in-a-row", "ultimate"].contains(&game.id())
}

fn games(only: Option<&str>) -> io::Result<Vec<Game>> {
    let games: Vec<Game> = stream_games().filter(|game| only.is_none_or(|id| game.id() == id)).collect();
    match only {
        Some(id) if games.is_empty() => Err(io::Error::other(format!("There is no stream called “{id}”"))),
        _ => Ok(games),
    }
}
