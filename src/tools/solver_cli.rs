//! `solve`: reads positions from standard input and prints their values.

use std::io::{self, BufRead, Read, Write};
use std::process::ExitCode;
use std::time::Instant;

use crate::engine::oracle::{Goal, Oracle};
use crate::record::Record;
use crate::rules::{Count, Game, OptionKind, Options, Position};

const USAGE: &str = "Usage: solve GAME [--outcome] [--no-book] [--count once]
Reads a position per line (moves as in an address, or - for the empty board) and prints, tab-separated:
the moves; win, draw or loss for the player to move; the score; nodes searched; microseconds.
  --outcome      skip the score, which is quicker
  --no-book      search everything
  --count once   in five-by-five, count a mark in one three only";
const TABLE_MEGABYTES: usize = 64;
/// In bytes. Room for 10,000 moves and a comment.
const LONGEST_LINE: u64 = 100_000;

struct Request {
    blank: Record,
    goal: Goal,
    use_books: bool,
}

/// Runs the solver. Fails with 2 for bad arguments and 1 if any line was bad.
pub fn solve() -> ExitCode {
    let arguments: Vec<String> =
        std::env::args_os().skip(1).map(|text| text.to_string_lossy().into()).collect();
    if arguments.iter().any(|argument| argument == "--help" || argument == "-h") {
        println!("{USAGE}\nGames: {}", game_ids());
        return ExitCode::SUCCESS;
    }
    match parse_arguments(&arguments).map(|request| solve_lines(&request)) {
        Ok(Ok(true)) => ExitCode::SUCCESS,
        Ok(Ok(false)) => ExitCode::FAILURE,
        // Whoever reads the output, such as `head`, has seen enough.
        Ok(Err(why)) if why.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Ok(Err(why)) => {
            eprintln!("{why}");
            ExitCode::FAILURE
        }
        Err(why) => {
            eprintln!("{why}\n{USAGE}");
            ExitCode::from(2)
        }
    }
}

fn game_ids() -> String {
    Game::all().map(Game::id).collect::<Vec<_>>().join(", ")
}

fn parse_arguments(arguments: &[String]) -> Result<Request, String> {
    let (mut game, mut goal, mut use_books, mut count) = (None, Goal::Score, true, None);
    let mut words = arguments.iter().flat_map(|argument| argument.splitn(2, '='));
    while let Some(word) = words.next() {
        match word {
            "--outcome" => goal = Goal::Outcome,
            "--no-book" => use_books = false,
            "--count" => match words.next() {
                Some("once") => count = Some(Count::Once),
                Some("overlap") => count = Some(Count::Overlap),
                _ => return Err("--count takes once or overlap".into()),
            },
            _ if word.starts_with('-') || game.is_some() => {
                return Err(format!("Unexpected argument “{word}”"));
            }
            id => {
                let unknown = || format!("There is no game called “{id}”: use {}", game_ids());
                game = Some(Game::from_id(&id.to_ascii_lowercase()).ok_or_else(unknown)?);
            }
        }
    }
    let game = game.ok_or_else(|| format!("Name a game: {}", game_ids()))?;
    if count.is_some() && !game.rules().options().contains(&OptionKind::Count) {
        return Err(format!("--count does not apply to {}", game.id()));
    }
    let options =
        Options::default().always_timed().with(OptionKind::Count, count.unwrap_or(Count::Overlap) as usize);
    Ok(Request { blank: Record::new(game, options), goal, use_books })
}

/// Whether every line was good.
fn solve_lines(request: &Request) -> io::Result<bool> {
    let mut oracle = Oracle::new(request.blank.position(), TABLE_MEGABYTES, request.use_books);
    // Touches the table's memory now, so that the first position is not charged for it.
    oracle.forget();
    let (mut input, mut output) = (io::stdin().lock(), io::stdout().lock());
    if matches!(input.fill_buf()?, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]) {
        return Err(io::Error::other("Line 1: the input is UTF-16; save it as UTF-8"));
    }
    let mut all_good = true;
    for number in 1.. {
        let mut bytes = Vec::new();
        if input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes)? == 0 {
            break;
        }
        let answer = if bytes.len() as u64 == LONGEST_LINE && !bytes.ends_with(b"\n") {
            input.skip_until(b'\n')?;
            Err("the line is over 100,000 bytes long".into())
        } else {
            solve_line(&String::from_utf8_lossy(&bytes), request, &mut oracle)
        };
        match answer {
            Ok(Some(row)) => writeln!(output, "{row}")?,
            Ok(None) => {}
            Err(why) => {
                eprintln!("Line {number}: {why}");
                all_good = false;
            }
        }
    }
    Ok(all_good)
}

/// The row to print, unless the line is blank.
fn solve_line(line: &str, request: &Request, oracle: &mut Oracle) -> Result<Option<String>, String> {
    if line.trim_end().contains('\r') {
        return Err("lines must end in LF or CRLF, not CR alone".into());
    }
    let Some(moves) = line.trim_start_matches('\u{feff}').split_whitespace().next() else { return Ok(None) };
    let mut record = request.blank.clone();
    record.replay(moves).map_err(|why| why.to_string())?;
    let (started, nodes) = (Instant::now(), oracle.nodes());
    let value = oracle.solve(record.position(), request.goal);
    let (microseconds, nodes) = (started.elapsed().as_micros(), oracle.nodes() - nodes);
    let outcome = ["loss", "draw", "win"][(value.low.signum() + 1) as usize];
    let score = match request.goal {
        Goal::Outcome => "-".into(),
        Goal::Score => printed_score(oracle, record.position(), value.low).to_string(),
    };
    Ok(Some(format!("{moves}\t{outcome}\t{score}\t{nodes}\t{microseconds}")))
}

/// Four in a row has a customary scale, which is its solver's; other wins are given in plies to the end.
fn printed_score(oracle: &Oracle, position: &Position, score: i32) -> i32 {
    if score == 0 || position.game().id() == "four-in-a-row" {
        return score;
    }
    let last_turn = oracle.solver().last_turn(position, score);
    last_turn.map_or(score, |last_turn| (last_turn - position.turns()) as i32 * score.signum())
}
