//! What the network is told of a position, and which row of its weights belongs to each fact.

use noughts_game::rules::Mark;

use super::grid::{self, FULL};
use super::state::State;
use crate::bit_sets::bits;

/// Four sets of squares: each player's marks, and the squares that would win the board for each.
const SQUARE_FACTS: usize = 4 * 9;
const FIRST_TAKER: usize = 2 * 9;
/// The facts about the whole board. All but the last have a bit for each player.
const CAN_TAKE: usize = 0;
const CANNOT_EVER: usize = 2;
const WOULD_WIN_GAME: usize = 4;
const HAS_WON: usize = 6;
const IS_DRAWN: usize = 8;
const BOARD_FACTS: usize = IS_DRAWN + 1;
const FACTS: usize = SQUARE_FACTS + BOARD_FACTS;
/// No board has more that are true at once, as a test shows.
pub const MOST_FACTS: usize = 17;
/// Each board that the mover can be sent to, and the free move.
const DESTINATIONS: usize = 10;
const FREE_MOVE: usize = 9;

const FIRST_DESTINATION_ROW: usize = 9 * FACTS;
/// The rows from here on weigh the hidden units, and those before feed them.
pub const FIRST_OUTPUT_ROW: usize = FIRST_DESTINATION_ROW + DESTINATIONS;
pub const ROWS: usize = FIRST_OUTPUT_ROW + DESTINATIONS;

/// A bit for each fact about one board.
pub type Facts = u64;

/// The facts as `viewer` sees them. A closed board's marks no longer matter.
#[inline(always)]
pub fn facts(state: &State, viewer: Mark, board: usize) -> Facts {
    let about_board = |index: usize, is_true: bool| Facts::from(is_true) << (SQUARE_FACTS + index);
    let players = [viewer, viewer.other()];
    if !grid::has(state.open(), board) {
        let [mine, theirs] = players.map(|player| grid::has(state.won(player), board));
        return about_board(HAS_WON, mine)
            | about_board(HAS_WON + 1, theirs)
            | about_board(IS_DRAWN, !mine && !theirs);
    }
    let mut facts = 0;
    for (side, player) in players.into_iter().enumerate() {
        let takers = state.takers(player, board);
        let has_room = grid::has_line(FULL & !state.marks(player.other(), board));
        facts |= Facts::from(state.marks(player, board)) << (9 * side)
            | Facts::from(takers) << (FIRST_TAKER + 9 * side)
            | about_board(CAN_TAKE + side, takers != 0)
            | about_board(CANNOT_EVER + side, !has_room)
            | about_board(WOULD_WIN_GAME + side, has_room && grid::has(state.deciders(player), board));
    }
    facts
}

pub fn rows(board: usize, facts: Facts) -> impl Iterator<Item = usize> {
    bits(facts).map(move |fact| board * FACTS + fact)
}

/// The input for where the mover must play. Exactly one is on, so it is also the hidden units' bias.
pub fn destination_row(state: &State) -> usize {
    FIRST_DESTINATION_ROW + state.sent_to().unwrap_or(FREE_MOVE)
}

/// Each destination weighs the hidden units in its own way.
pub fn output_row(state: &State) -> usize {
    destination_row(state) + DESTINATIONS
}

/// Every input that is on, as the mover sees it.
pub fn active_rows(state: &State) -> impl Iterator<Item = usize> {
    let of_boards = (0..9).flat_map(|board| rows(board, facts(state, state.mover(), board)));
    of_boards.chain([destination_row(state)])
}

/// The row that says the same of the turned position.
pub fn turned_row(row: usize, symmetry: usize) -> usize {
    let turned = |place: usize| grid::turned(place, symmetry);
    if let Some(index) = row.checked_sub(FIRST_DESTINATION_ROW) {
        let destination = index % DESTINATIONS;
        return if destination == FREE_MOVE { row } else { row - destination + turned(destination) };
    }
    let (board, fact) = (row / FACTS, row % FACTS);
    turned(board) * FACTS + if fact < SQUARE_FACTS { fact - fact % 9 + turned(fact % 9) } else { fact }
}

/// Some of one position's rows, without an allocation.
pub struct RowList {
    rows: [u16; 9 * MOST_FACTS],
    len: usize,
}

impl RowList {
    pub const EMPTY: Self = Self { rows: [0; 9 * MOST_FACTS], len: 0 };

    pub fn push(&mut self, row: usize) {
        self.rows[self.len] = row as u16;
        self.len += 1;
    }

    pub fn iter(&self) -> impl Iterator<Item = usize> {
        self.rows[..self.len].iter().map(|&row| row.into())
    }
}
