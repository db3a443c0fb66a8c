//! Finds the position in a line of input, which may go on with a score or a note.

use noughts_game::record::{BadMoves, Record, read_actions};
use noughts_game::rules::{Action, Game, Illegal, OptionKind};

use crate::fields::{self, Field};

pub struct Line {
    /// As given.
    pub moves: String,
    pub record: Record,
    /// Set when the line could also be read another way.
    pub doubt: Option<String>,
}

/// `None` for a line that is blank, or has only empty cells.
pub fn read(line: &str, blank: &Record) -> Result<Option<Line>, String> {
    if line.trim_end().contains('\r') {
        return Err("lines must end in LF or CRLF, not CR alone".into());
    }
    let (fields, game) = (fields::split(line.trim_start_matches('\u{feff}')), blank.game());
    let Some(start) = fields.iter().position(|field| !field.text.is_empty()) else { return Ok(None) };
    let first = fields[start].text;
    // An empty cell may be a margin, or the empty board with its score beside it.
    if start > 0 && (could_be_score(first) || !could_be_moves(first, game)) {
        return Err(format!(
            "the cell before “{first}” is empty; begin with the position, or with - for the empty board"
        ));
    }
    let (moves, doubt) = position(&fields[start..], game);
    let mut record = blank.clone();
    record.replay(&moves).map_err(|why| explain(&why, &moves, game))?;
    Ok(Some(Line { moves, record, doubt }))
}

/// The moves with which the fields begin, and a warning if they could be read another way.
fn position(fields: &[Field<'_>], game: Game) -> (String, Option<String>) {
    let (first, list) = (&fields[0], possible_list(fields, game));
    let (alone, has_commas) = (join(&list[..1]), first.delimiter() == Some(','));
    let joined = join(list);
    let only_first =
        format!("only “{alone}” was read as the position; if more moves follow it, join them with -");
    match (read_actions(first.text, game).map_or(0, |actions| actions.len()), list) {
        (0, _) | (_, [_]) => (alone, None),
        (1, [_, second]) if fills_a_cell(first, second) => (joined, None),
        // An address may have commas between its moves.
        (1, [_, second]) if has_commas && !first.is_quoted => {
            let advice = format!("if {} is a score, put the position in quotes", second.text);
            let doubt = format!("“{joined}” was read as moves; {advice}, and if not, join them with -");
            (joined, Some(doubt))
        }
        (1, [_, _]) => (alone, Some(only_first)),
        (1, _) => (joined, None),
        (_, [_, second]) if fills_a_cell(first, second) => (alone, Some(only_first)),
        (_, [_, second]) if !has_commas || could_be_score(second.text) => (alone, None),
        _ => (alone, Some(only_first)),
    }
}

/// The first field, and those after it that are written in the same way and could be more moves.
fn possible_list<'a>(fields: &'a [Field<'a>], game: Game) -> &'a [Field<'a>] {
    let goes_on = |[field, next]: &&[Field<'_>; 2]| {
        field.delimiter() == fields[0].delimiter()
            && next.is_quoted == field.is_quoted
            && could_be_moves(next.text, game)
    };
    &fields[..=fields.array_windows().take_while(goes_on).count()]
}

/// Whether two fields share a cell, as in `4 5,18` and `4,5;18`: the line's columns are divided by something else.
fn fills_a_cell(first: &Field<'_>, second: &Field<'_>) -> bool {
    match first.delimiter() {
        None => second.delimiter().is_some(),
        Some(',') => !second.gap.is_empty() && second.delimiter() != Some(','),
        Some(_) => false,
    }
}

/// As one column of the output, so with no tab.
fn join(list: &[Field<'_>]) -> String {
    let gap = if list[0].delimiter() == Some(',') { list[0].gap } else { " " };
    list.iter().map(|field| field.text).collect::<Vec<_>>().join(gap).replace('\t', " ")
}

/// A signed number, or a zero, can only be a score.
fn could_be_moves(text: &str, game: Game) -> bool {
    let is_signed = text.strip_prefix(['-', '–', '+']).is_some_and(|number| !number.is_empty());
    !(text.is_empty() || text == "0" || is_signed) && read_actions(text, game).is_ok()
}

fn could_be_score(text: &str) -> bool {
    matches!(text.parse(), Ok(-99..=99))
}

/// The `d` in `d1d2` is another program's column, and not an offer of a draw.
fn explain(why: &BadMoves, moves: &str, game: Game) -> String {
    let ends_in_draw = |number: usize| {
        read_actions(moves, game).is_ok_and(|actions| actions[number - 1..] == [Action::AgreeDraw])
    };
    let can_repeat = Record::new(game, Default::default()).position().can_repeat();
    let number = match *why {
        BadMoves::Illegal(number, Illegal::NoRepetition) if !(can_repeat && ends_in_draw(number)) => number,
        BadMoves::Illegal(number, Illegal::NoClock) if !game.offers(OptionKind::Clock) => number,
        _ => return why.to_string(),
    };
    let start = format!("Move {number}: a letter is not a move in this notation");
    if game.shape().has_groups {
        return format!("{start}; write each move as two digits, its board and then its square");
    }
    let (place, last) = (if game.shape().marks_fall { "column" } else { "cell" }, game.shape().move_count());
    format!("{start}; write each {place} as a number from 1 to {last}")
}
