//! Moves as people write them in notes, chats and other programs, which is looser than an address allows.

use super::{BadMoves, Record};
use crate::fields::excerpt;
use crate::rules::{Action, Move, Position};
use crate::typed;

const RESULTS: [&str; 4] = ["1-0", "0-1", "1/2-1/2", "½-½"];

/// Plays the moves in some text on an empty board.
///
/// # Errors
/// At the first move that is unreadable or illegal.
pub fn read_pasted(text: &str, blank: &Record) -> Result<Record, BadMoves> {
    let text = without_comments(&typed::plain(text).to_ascii_lowercase());
    let words = without_numbering(only_moves(&text), blank.position());
    let (mut record, mut rest) = (blank.clone(), words.as_str());
    loop {
        rest = rest.trim_start_matches(|c| is_separator(c) || c == 'x' || c == 'o');
        if rest.is_empty() {
            return Ok(record);
        }
        let number = record.len() + 1;
        let unreadable = || BadMoves::Unreadable(number, excerpt(word_at(&words, words.len() - rest.len())));
        let (action, after) = read_action(rest, record.position()).ok_or_else(unreadable)?;
        record.push(action).map_err(|why| BadMoves::Illegal(number, why))?;
        rest = after;
    }
}

fn is_separator(c: char) -> bool {
    c.is_ascii_punctuation() || " →·•…“”‘’«»。".contains(c)
}

fn word_at(text: &str, index: usize) -> &str {
    let start = text[..index].rfind(' ').map_or(0, |space| space + 1);
    text[start..].split(' ').next().unwrap_or_default()
}

/// Comments are in braces, as in chess.
fn without_comments(text: &str) -> String {
    let mut parts = text.split('{');
    let first = parts.next().into_iter();
    first.chain(parts.filter_map(|part| Some(part.split_once('}')?.1))).collect::<Vec<_>>().join(" ")
}

/// The moves in a link's query, or else all that is between a heading and a result.
fn only_moves(text: &str) -> &str {
    if let Some((_, query)) = text.split_once("moves=").or_else(|| text.split_once("pos=")) {
        return query.split(['&', '#']).next().unwrap_or_default();
    }
    let heading = text.split_once(':').filter(|(heading, _)| !heading.contains(|c: char| c.is_ascii_digit()));
    let moves = heading.map_or(text, |(_, moves)| moves).trim_ascii_end();
    moves.rsplit_once(' ').filter(|(_, last)| RESULTS.contains(last)).map_or(moves, |(moves, _)| moves)
}

/// Drops `1.`, `2.` and so on, or `1)` or `1:`, if the text begins with the first. They may count moves or pairs.
fn without_numbering(text: &str, position: &Position) -> String {
    let (mut kept, mut next) = (Vec::new(), 1);
    for word in text.split_ascii_whitespace() {
        let after =
            word.strip_prefix(&next.to_string()).and_then(|after| after.strip_prefix(['.', ')', ':']));
        // `1.5.9` is three moves, and in Ultimate `1.5` is one.
        let is_moves = |after: &str| {
            after.trim_matches('.').contains(['.', ':']) || position.shape().has_groups && after.len() == 1
        };
        let is_alone = |after: &str| after.len() == 1 && !text.trim_ascii().contains(' ');
        match after.filter(|after| (next > 1 || kept.is_empty()) && !is_moves(after) && !is_alone(after)) {
            Some(after) => {
                kept.push(after);
                next += 1;
            }
            None => kept.push(word),
        }
    }
    kept.join(" ")
}

/// The action that the text begins with, and the text after it.
fn read_action<'a>(text: &'a str, position: &Position) -> Option<(Action, &'a str)> {
    let shape = position.shape();
    let (chosen, rest) = match *text.as_bytes().first()? {
        b't' if position.can_repeat() => return Some((Action::TimeOut, &text[1..])),
        b'd' if position.can_repeat() => return Some((Action::AgreeDraw, &text[1..])),
        letter @ b'a'..=b'z' => read_coordinates(letter - b'a', &text[1..], position)?,
        _ if shape.has_groups => {
            let (board, rest) = read_digit(text)?;
            let (square, rest) = read_digit(rest.trim_start_matches(is_separator))?;
            (Move(10 * board + square), rest)
        }
        _ if shape.move_count() <= 9 => read_digit(text).map(|(number, rest)| (Move(number), rest))?,
        _ => {
            let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
            (Move(text[..text.len() - rest.len()].parse().ok()?), rest)
        }
    };
    Some((Action::Place(chosen), rest))
}

fn read_digit(text: &str) -> Option<(u8, &str)> {
    let digit = text.as_bytes().first().filter(|byte| byte.is_ascii_digit())?;
    Some((digit - b'0', &text[1..]))
}

/// As on a chessboard: the column has been read as a letter, and the row follows, from the bottom. Where marks fall it
/// may be left out, but must not be wrong.
fn read_coordinates<'a>(column: u8, text: &'a str, position: &Position) -> Option<(Move, &'a str)> {
    let shape = position.shape();
    let Some((row, rest)) = read_digit(text) else {
        return (shape.marks_fall && column < shape.columns).then_some((Move(column + 1), text));
    };
    let place = (shape.rows.checked_sub(row)?, column);
    let cell = shape.cells().iter().find(|&cell| shape.place(cell) == place)?;
    let chosen = shape.move_to(cell);
    position.target(chosen).ok().is_none_or(|target| target == cell).then_some((chosen, rest))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Options;
    use crate::testing::game;

    fn read(id: &str, text: &str) -> String {
        let read = read_pasted(text, &Record::new(game(id), Options::default()));
        read.map_or_else(|why| why.to_string(), |record| record.moves_text())
    }

    #[test]
    fn one_round_is_read_however_it_is_written() {
        for text in [
            "4453",
            " 4 4 5 3\r\n",
            "4, 4, 5, 3.",
            "4;4;5;3",
            "4–4–5–3",
            "[4, 4, 5, 3]",
            "“4453”",
            "4 → 4 → 5 → 3",
            "4.4.5.3",
            "４４５３",
            "٤٤٥٣",
            "\u{feff}44\u{200b}53",
            "1. 4 4 2. 5 3",
            "1.4 4\n2.5 3",
            "1) 4 2) 4 3) 5 4) 3",
            "1. X 4\n2. O 4\n3. X 5\n4. O 3",
            "X4 O4 X5 O3",
            "DDEC",
            "1. d1 d2 2. e1?! {too soon: 2} c1! 0-1",
            "Moves: 4453",
            "https://example.org/solver/?pos=4453&x=1",
        ] {
            assert_eq!(read("four-in-a-row", text), "4-4-5-3", "{text}");
        }
    }

    #[test]
    fn each_game_has_its_own_forms() {
        for (id, text, moves) in [
            ("classic", "", ""),
            ("classic", "1.5.9", "1-5-9"),
            ("classic", "1.5", "1-5"),
            ("classic", "5 1. 2.", "5-1-2"),
            ("classic", "b2 a3 c1", "5-1-9"),
            ("advanced", "1 4 2 5 t", "1-4-2-5-t"),
            ("five-by-five", "1. 13 8 2. 7 25", "13-8-7-25"),
            ("five-by-five", "c3,e1", "13-25"),
            ("ultimate", "1552", "15-52"),
            ("ultimate", "1.5 5.2", "15-52"),
            ("ultimate", "1. 1/5 5/2", "15-52"),
            ("ultimate", "(1,5) (5,2)", "15-52"),
            ("ultimate", "e5", "55"),
        ] {
            assert_eq!(read(id, text), moves, "{text}");
        }
    }

    #[test]
    fn what_cannot_be_played_is_named() {
        for (id, text, why) in [
            ("four-in-a-row", "44 hello", "Move 3: “hello” is not a move"),
            ("four-in-a-row", "3340", "Move 4: there is no column 0"),
            ("four-in-a-row", "d1 d3", "Move 2: “d3” is not a move"),
            ("four-in-a-row", "4444444", "Move 7: column 4 is full"),
            ("classic", "5 中", "Move 2: “中” is not a move"),
            ("five-by-five", "1387", "Move 1: “1387” is not a move"),
            ("ultimate", "55 5", "Move 2: “5” is not a move"),
            ("ultimate", "55 12", "Move 2: this move must be in board 5"),
        ] {
            assert_eq!(read(id, text), why, "{text}");
        }
    }
}
