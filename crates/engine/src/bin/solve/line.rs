//! Finds the position in a line of input, which may go on with a score or a note.

use noughts_game::record::{BadMoves, Record, read_actions};
use noughts_game::rules::{Action, Game, Illegal, OptionKind};

pub struct Line {
    /// As given.
    pub moves: String,
    pub record: Record,
    /// Set when what follows the position could also be more moves.
    pub doubt: Option<String>,
}

/// `None` for a blank line.
pub fn read(line: &str, blank: &Record) -> Result<Option<Line>, String> {
    if line.trim_end().contains('\r') {
        return Err("lines must end in LF or CRLF, not CR alone".into());
    }
    let fields: Vec<&str> = line.trim_start_matches('\u{feff}').split_whitespace().collect();
    let Some((&first, rest)) = fields.split_first() else { return Ok(None) };
    let game = blank.game();
    let more = rest.iter().take_while(|field| could_be_moves(field, game)).count();
    let first_moves = read_actions(first, game).map_or(0, |actions| actions.len());
    // One number after a position is its score. A list has more, or a comma to show that it goes on.
    let is_list = first.ends_with(',') || (first_moves == 1 && more > 1);
    let is_doubtful = !is_list && matches!((first_moves, more), (1, 1) | (2.., 2..));
    let moves = if is_list { fields[..=more].join(" ") } else { first.to_owned() };
    let doubt = is_doubtful.then(|| {
        format!("only “{first}” was read as the position; if more moves follow it, join them with -")
    });
    let mut record = blank.clone();
    record.replay(&moves).map_err(|why| explain(&why, &moves, game))?;
    Ok(Some(Line { moves, record, doubt }))
}

/// A signed number, or a zero, can only be a score.
fn could_be_moves(field: &str, game: Game) -> bool {
    let is_score = field == "0" || (field.len() > 1 && field.starts_with(['-', '+']));
    !is_score && read_actions(field, game).is_ok()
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
