//! Squares, moves and their values, in words.

use noughts_game::messages::{Assessment, Forecast};
use noughts_game::record::Record;
use noughts_game::rules::{Action, BoardView, Cell, Illegal, Mark, Move, Outcome, Position, Square, Task};

use super::paragraph;
use crate::say;

/// A move's place and what it holds: the name of its button.
pub fn slot_label(view: &BoardView, chosen: Move, value: Option<Assessment>) -> String {
    let square = match view.squares_of(chosen).next() {
        Some(square) if view.shape.has_groups => small_square_label(view, square),
        Some(square) if !view.shape.marks_fall => cell_label(view, square),
        _ => column_label(view, chosen),
    };
    match value {
        Some(value) => say!("board.with-value", square = square, value = value_phrase(value)),
        None => square,
    }
}

fn cell_label(view: &BoardView, square: &Square) -> String {
    let (cell, (row, column)) = (square.cell.0, view.shape.place(square.cell));
    let (row, column) = (row + 1, column + 1);
    match (square.mark, square.leaving_order) {
        (None, _) => say!("board.cell-empty", cell = cell, row = row, column = column),
        (Some(mark), _) if square.is_leaving => {
            say!("board.cell-leaving", cell = cell, row = row, column = column, mark = mark)
        }
        (Some(mark), Some(order)) => {
            say!("board.cell-queued", cell = cell, row = row, column = column, mark = mark, order = order)
        }
        (Some(mark), None) => say!("board.cell", cell = cell, row = row, column = column, mark = mark),
    }
}

/// It also says how its board stands, or where a move here would send the opponent.
fn small_square_label(view: &BoardView, square: &Square) -> String {
    let (board, number) = square.cell.board_and_square();
    let label = match square.mark {
        Some(mark) => say!("board.square", board = board, square = number, mark = mark),
        None => say!("board.square-empty", board = board, square = number),
    };
    let result = view.group_of(square.cell).and_then(|group| group.result);
    let mut destinations = view.groups_within(square.sends_to);
    match (result, destinations.next(), destinations.next()) {
        (Some(Outcome::Won(mark)), ..) => say!("board.with-winner", square = label, mark = mark),
        (Some(Outcome::Draw), ..) => say!("board.with-draw", square = label),
        (_, Some(only), None) => say!("board.with-destination", square = label, board = only.number),
        (_, Some(_), Some(_)) => say!("board.with-free-move", square = label),
        _ if square.mark.is_none() && !square.is_open => say!("board.with-no-move", square = label),
        _ => label,
    }
}

fn column_label(view: &BoardView, chosen: Move) -> String {
    let pile: Vec<String> =
        view.squares_of(chosen).rev().filter_map(|square| Some(square.mark?.to_string())).collect();
    match pile.len() {
        0 => say!("board.column-empty", column = chosen.0),
        height if height == usize::from(view.shape.rows) => {
            say!("board.column-full", column = chosen.0, marks = pile.join(", "))
        }
        _ => say!("board.column", column = chosen.0, marks = pile.join(", ")),
    }
}

/// A move as a player would say it: "the top edge", "column 4", "square 13".
pub(super) fn place(position: &Position, chosen: Move) -> String {
    let shape = position.shape();
    match chosen.0 {
        number if shape.marks_fall => say!("place.column", number = number),
        number if shape.has_groups => {
            let (board, square) = Cell(number).board_and_square();
            say!("place.square", board = board, square = square)
        }
        number if (shape.columns, shape.rows) != (3, 3) => say!("place.cell", number = number),
        1 => say!("place.top-left"),
        2 => say!("place.top"),
        3 => say!("place.top-right"),
        4 => say!("place.left"),
        5 => say!("place.centre"),
        6 => say!("place.right"),
        7 => say!("place.bottom-left"),
        8 => say!("place.bottom"),
        _ => say!("place.bottom-right"),
    }
}

/// What an action does in a position.
pub(super) fn report(before: &Position, action: Action) -> String {
    let (mark, shape, after) = (before.to_move(), before.shape(), before.play(action).unwrap_or(*before));
    let changed = |from: &Position, to: &Position| (from.marks(mark) - to.marks(mark)).iter().next();
    let (placed, vanished) = (changed(&after, before), changed(before, &after));
    let Some(cell) = placed else {
        return if vanished.is_some() {
            report_time_out(before, None, &|mark| mark.to_string())
        } else {
            say!("move.draw")
        };
    };
    if shape.has_groups {
        return report_in_group(mark, cell, &after);
    }
    let (row, column) = shape.place(cell);
    let played = if shape.marks_fall {
        say!("move.column", mark = mark, column = column + 1, row = shape.rows - row)
    } else {
        say!("move.cell", mark = mark, cell = cell.0)
    };
    let vanished = vanished.map(|Cell(cell)| say!("move.vanishes", mark = mark, cell = cell));
    paragraph(&[Some(played), vanished, points(&after).filter(|_| after.points(mark) > before.points(mark))])
}

pub(super) fn report_time_out(
    before: &Position,
    you: Option<Mark>,
    name_of: &dyn Fn(Mark) -> String,
) -> String {
    let (mark, after) = (before.to_move(), before.play(Action::TimeOut).unwrap_or(*before));
    let cell = (before.marks(mark) - after.marks(mark)).iter().next().map_or(0, |cell| cell.0);
    match you {
        Some(you) if you == mark => say!("move.time-out-yours", cell = cell),
        Some(_) => say!("move.time-out-theirs", mark = name_of(mark), cell = cell),
        None => say!("move.time-out", mark = name_of(mark), cell = cell, other = name_of(mark.other())),
    }
}

/// The move, what it did to its board, and where the reply must go.
fn report_in_group(mark: Mark, cell: Cell, after: &Position) -> String {
    let (view, (board, square)) = (after.view(), cell.board_and_square());
    let closed = view.group_of(cell).and_then(|group| group.result).map(|result| match result {
        Outcome::Won(_) => say!("move.board-won", mark = mark, board = board),
        Outcome::Draw => say!("move.board-drawn", board = board),
    });
    let reply = match view.task {
        _ if after.outcome().is_some() => None,
        Task::PlayInBoard(board) => Some(say!("move.sends", other = mark.other(), board = board)),
        _ => Some(say!("move.frees", other = mark.other())),
    };
    paragraph(&[Some(say!("move.square", mark = mark, board = board, square = square)), closed, reply])
}

pub(super) fn points(position: &Position) -> Option<String> {
    Some(say!("move.points", count = position.points(Mark::X)?, other = position.points(Mark::O)?))
}

/// A line in a list of moves: "3. X 5".
pub fn entry(record: &Record, index: usize) -> String {
    let (number, mark) = (index + 1, Mark::BOTH[index % 2]);
    match record.actions()[index] {
        Action::Place(Move(place)) => say!("move.entry", number = number, mark = mark, place = place),
        Action::TimeOut => say!("move.entry-time-out", number = number, mark = mark),
        _ => say!("move.entry-draw", number = number),
    }
}

/// A clause.
pub(super) fn illegal(why: Illegal) -> String {
    match why {
        Illegal::NoSuchCell(Move(number)) => say!("illegal.no-cell", number = number),
        Illegal::NoSuchColumn(Move(number)) => say!("illegal.no-column", number = number),
        Illegal::CellTaken(Move(number)) => say!("illegal.taken", number = number),
        Illegal::SquareTaken(Move(number)) => {
            let (board, square) = Cell(number).board_and_square();
            say!("illegal.square-taken", board = board, square = square)
        }
        Illegal::ColumnFull(Move(number)) => say!("illegal.full", number = number),
        Illegal::WrongBoard(board) => say!("illegal.wrong-board", board = board),
        Illegal::BoardClosed(board) => say!("illegal.closed-board", board = board),
        Illegal::NoClock => say!("illegal.no-clock"),
        Illegal::NoRepetition => say!("illegal.no-repetition"),
        Illegal::TooLong => say!("illegal.too-long"),
        _ => say!("illegal.over"),
    }
}

fn value_phrase(value: Assessment) -> String {
    match value {
        Assessment::Proved(Forecast::Win(Some(moves))) => say!("value.wins-in", moves = moves),
        Assessment::Proved(Forecast::Win(None)) => say!("value.wins"),
        Assessment::Proved(Forecast::Loss(Some(moves))) => say!("value.loses-in", moves = moves),
        Assessment::Proved(Forecast::Loss(None)) => say!("value.loses"),
        Assessment::Proved(Forecast::Draw | Forecast::Lead(0)) => say!("value.draws"),
        Assessment::Proved(Forecast::Lead(lead @ 1..)) => say!("value.wins-by", lead = lead),
        Assessment::Proved(Forecast::Lead(lead)) => say!("value.loses-by", lead = -lead),
        Assessment::Estimated(1..) => say!("value.looks-good"),
        Assessment::Estimated(0) => say!("value.looks-level"),
        Assessment::Estimated(_) => say!("value.looks-bad"),
    }
}

/// A value short enough for a square, in any language: "▲3".
pub fn value_symbol(value: Assessment) -> String {
    let (symbol, number) = match value {
        Assessment::Proved(Forecast::Win(moves)) => ("▲", moves),
        Assessment::Proved(Forecast::Loss(moves)) => ("▼", moves),
        Assessment::Proved(Forecast::Draw) => ("=", None),
        Assessment::Proved(Forecast::Lead(lead)) => {
            (["−", "", "+"][(lead.signum() + 1) as usize], Some(lead.unsigned_abs()))
        }
        Assessment::Estimated(lean) => (["↓", "≈", "↑"][(lean.signum() + 1) as usize], None),
    };
    number.map_or(symbol.into(), |number| format!("{symbol}{number}"))
}
