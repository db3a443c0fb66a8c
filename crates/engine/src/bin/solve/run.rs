//! Solves each line of the input.

use std::io::{self, BufRead, Read, Write};
use std::process::ExitCode;
use std::time::Instant;

use noughts_engine::oracle::{Goal, Oracle};
use noughts_engine::solvers::Bounds;
use noughts_game::record::Record;
use noughts_game::rules::Position;

use crate::arguments::{self, Request};
use crate::line::{self, Line};
use crate::think;

const TABLE_MEGABYTES: usize = 64;
/// In bytes, without the line's ending. Room for 10,000 moves and a comment.
const LONGEST_LINE: usize = 100_000;

/// Gives the row of output for a line of input.
type Analyst = Box<dyn FnMut(&Line) -> String>;

/// Fails with 2 for bad arguments and 1 if any line was bad.
pub fn run() -> ExitCode {
    let prepared = arguments::read().and_then(|request| Ok((analyst(&request)?, request.blank)));
    match prepared.map(|(mut analyst, blank)| answer_lines(&blank, &mut analyst)) {
        Ok(Ok(true)) => ExitCode::SUCCESS,
        Ok(Ok(false)) => ExitCode::FAILURE,
        // Whoever reads the output, such as `head`, has seen enough.
        Ok(Err(why)) if why.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Ok(Err(why)) => {
            eprintln!("{why}");
            ExitCode::FAILURE
        }
        Err(why) => {
            eprintln!("{why}\n\n{}", arguments::help());
            ExitCode::from(2)
        }
    }
}

fn analyst(request: &Request) -> Result<Analyst, String> {
    if let Some(time) = request.think {
        let mut search = think::prepare()?;
        return Ok(Box::new(move |line| think::row(line, time, &mut search)));
    }
    let mut oracle = Oracle::new(request.blank.position(), TABLE_MEGABYTES, request.use_books)
        .ok_or_else(|| format!("{} has no solver", request.blank.game().id()))?;
    // Touches the table's memory now, so that the first position is not charged for it.
    oracle.forget();
    let goal = request.goal;
    Ok(Box::new(move |line| row(line, goal, &mut oracle)))
}

/// Whether every line was good.
fn answer_lines(blank: &Record, analyst: &mut Analyst) -> io::Result<bool> {
    let (mut input, mut output) = (io::stdin().lock(), io::stdout().lock());
    if matches!(input.fill_buf()?, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]) {
        return Err(io::Error::other("Line 1: the input is UTF-16; save it as UTF-8"));
    }
    let mut all_good = true;
    for number in 1.. {
        let Some(text) = next_line(&mut input)? else { break };
        match text.and_then(|text| line::read(&text, blank)) {
            Ok(Some(line)) => {
                if let Some(doubt) = &line.doubt {
                    eprintln!("Line {number}: {doubt}");
                }
                writeln!(output, "{}", analyst(&line))?;
            }
            Ok(None) => {}
            Err(why) => {
                eprintln!("Line {number}: {why}");
                all_good = false;
            }
        }
    }
    Ok(all_good)
}

/// The next line or why it is refused; `None` at the end of the input.
fn next_line(input: &mut impl BufRead) -> io::Result<Option<Result<String, String>>> {
    let mut bytes = Vec::new();
    if input.take((LONGEST_LINE + "\r\n".len()) as u64).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    let text = bytes.strip_suffix(b"\r\n").or(bytes.strip_suffix(b"\n")).unwrap_or(&bytes);
    if text.len() <= LONGEST_LINE {
        return Ok(Some(Ok(String::from_utf8_lossy(text).into_owned())));
    }
    if !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    Ok(Some(Err("the line is over 100,000 bytes long".into())))
}

fn row(line: &Line, goal: Goal, oracle: &mut Oracle) -> String {
    let position = line.record.position();
    let (started, nodes) = (Instant::now(), oracle.nodes());
    let value = oracle.solve(position, goal);
    let (microseconds, nodes) = (started.elapsed().as_micros(), oracle.nodes() - nodes);
    let outcome = ["loss", "draw", "win"][(value.low.signum() + 1) as usize];
    let score = match goal {
        Goal::Outcome => "-".into(),
        Goal::Score => printed_score(oracle, position, value.low).to_string(),
    };
    format!("{}\t{outcome}\t{score}\t{nodes}\t{microseconds}", line.moves)
}

/// Four in a row has a customary scale, which is its solver's; other wins are given in plies to the end.
fn printed_score(oracle: &Oracle, position: &Position, score: i32) -> i32 {
    match oracle.plies_to_end(position, Bounds::exact(score)) {
        Some(plies) if position.game().id() != "four-in-a-row" => plies as i32 * score.signum(),
        _ => score,
    }
}
