//! Encodes questions for the benchmarks, which talk to the worker without the page.

use std::io::{self, Write};

use noughts_game::address::{Address, Level};
use noughts_game::messages::{Question, encode};

/// Reads a kind of question and a game's address from each line, and prints its bytes as a JSON list.
pub fn print_encoded() -> io::Result<()> {
    for (number, line) in (1..).zip(io::stdin().lines()) {
        let unreadable = || {
            format!("Line {number}: give easy, perfect, hint, grade, values or review, then a game's address")
        };
        let question = read(&line?).ok_or_else(|| io::Error::other(unreadable()))?;
        writeln!(io::stdout(), "{:?}", encode(&question))?;
    }
    Ok(())
}

fn read(line: &str) -> Option<Question> {
    let (kind, address) = line.split_once(' ')?;
    let Ok(Address::Play(played)) = Address::parse(address) else { return None };
    match kind {
        "easy" => Some(Question::Move(Level::Easy, played.record)),
        "perfect" => Some(Question::Move(Level::Perfect, played.record)),
        "hint" => Some(Question::Hint(played.record)),
        // The last move is the answer, to a position in which its first legal move was played.
        "grade" => {
            let rival = played.record.last()?.0.legal_moves().next();
            Some(Question::Grade(played.record, rival))
        }
        "values" => Some(Question::Values(played.record)),
        "review" => Some(Question::Review(played.record)),
        _ => None,
    }
}
