//! What the command line asks for.

use std::time::Duration;

use clap::error::{ContextKind, ErrorKind};
use clap::{CommandFactory, FromArgMatches, Parser};
use noughts_engine::oracle::Goal;
use noughts_engine::ultimate::is_ultimate;
use noughts_game::record::Record;
use noughts_game::rules::{Count, Game, OptionKind, Options};

/// Reads a position per line (moves as in an address, or - for the empty board) and prints, tab-separated:
/// the moves; win, draw or loss for the player to move; the score; nodes searched; microseconds.
/// For ultimate: the moves; its move; its estimate, from -1 to 1; playouts; microseconds.
#[derive(Parser)]
#[command(name = "solve", args_override_self = true, verbatim_doc_comment)]
#[command(
    override_usage = "solve GAME [--outcome] [--no-book] [--count once]\n       solve ultimate [--think MS]"
)]
struct Arguments {
    /// One of the games below
    game: Option<String>,
    /// Skip the score, which is quicker
    #[arg(long)]
    outcome: bool,
    /// Search everything
    #[arg(long)]
    no_book: bool,
    /// In five-by-five: once counts a mark in one three only, and overlap in any number
    #[arg(long)]
    count: Option<String>,
    /// In ultimate: the milliseconds to spend on each position [default: 1000]
    #[arg(long, value_name = "MS", allow_hyphen_values = true)]
    think: Option<String>,
}

pub struct Request {
    pub blank: Record,
    pub goal: Goal,
    pub use_books: bool,
    /// Set for Ultimate, which is searched for a time and not solved.
    pub think: Option<Duration>,
}

fn command() -> clap::Command {
    Arguments::command().after_help(format!("Games: {}", game_ids()))
}

pub fn help() -> String {
    command().render_help().to_string()
}

/// The request, or what is wrong with it. Asked for help, it prints that and exits.
pub fn read() -> Result<Request, String> {
    let parsed = command().try_get_matches().and_then(|matches| Arguments::from_arg_matches(&matches));
    let arguments = parsed.map_err(|error| match (error.kind(), error.get(ContextKind::InvalidArg)) {
        (ErrorKind::DisplayHelp, _) => error.exit(),
        (ErrorKind::UnknownArgument, Some(word)) => format!("Unexpected argument “{word}”"),
        _ => error.to_string(),
    })?;
    let id = arguments.game.as_ref().ok_or_else(|| format!("Name a game: {}", game_ids()))?;
    let game = Game::from_id(&id.to_ascii_lowercase())
        .ok_or_else(|| format!("There is no game called “{id}”: use {}", game_ids()))?;
    let count = match arguments.count.as_deref() {
        None | Some("overlap") => Count::Overlap,
        Some("once") => Count::Once,
        Some(_) => return Err("--count takes once or overlap".into()),
    };
    if arguments.count.is_some() && !game.offers(OptionKind::Count) {
        return Err(format!("--count does not apply to {}", game.id()));
    }
    let options = Options::default().always_timed().with(OptionKind::Count, count as usize);
    let goal = if arguments.outcome { Goal::Outcome } else { Goal::Score };
    let think = thinking_time(&arguments, game)?;
    Ok(Request { blank: Record::new(game, options), goal, use_books: !arguments.no_book, think })
}

fn thinking_time(arguments: &Arguments, game: Game) -> Result<Option<Duration>, String> {
    match (is_ultimate(game), &arguments.think) {
        (false, None) => Ok(None),
        (false, Some(_)) => Err(format!("--think does not apply to {}", game.id())),
        (true, _) if arguments.outcome => {
            Err("--outcome does not apply to ultimate, which is unsolved".into())
        }
        (true, _) if arguments.no_book => {
            Err("--no-book does not apply to ultimate, which has no book".into())
        }
        (true, None) => Ok(Some(Duration::from_secs(1))),
        (true, Some(text)) => match text.parse::<u32>() {
            Ok(milliseconds @ 1..) => Ok(Some(Duration::from_millis(milliseconds.into()))),
            _ => Err(format!("--think takes whole milliseconds, from 1 to {}, and not “{text}”", u32::MAX)),
        },
    }
}

fn game_ids() -> String {
    Game::all().map(Game::id).collect::<Vec<_>>().join(", ")
}
