//! Proves a bound without searching, by asking what happens if the opponent simply answers every move.
//!
//! The empty cells are split into pairs, and the opponent always takes the partner of the cell that the mover
//! took. Most pairs are a cell and the one above it. That leaves an even number of "loose" playable cells,
//! which are paired with each other. If the cells that the mover can get this way hold no four, the mover
//! cannot win; if the opponent's do, the mover loses, and the cells that must stay empty
//! tell how soon.

use super::board::{ALL, BOTTOM, Board, EVEN_ROWS, ODD_ROWS, from_here_up, has_four};

/// An upper bound on the mover's score, if answering proves one of `alpha` or less.
/// None of the opponent's `threats` may be playable.
pub(super) fn ceiling(board: Board, threats: u64, alpha: i32) -> Option<i32> {
    if board.plies % 2 == 0 {
        against_first_player(board, threats, alpha)
    } else {
        against_second_player(board, threats, alpha)
    }
}

/// The number of empty cells is even, so the second player can claim the even rows.
fn against_first_player(board: Board, threats: u64, alpha: i32) -> Option<i32> {
    let by_threats = score_against(threats & EVEN_ROWS);
    let ceiling = match alpha {
        _ if by_threats <= alpha => by_threats,
        // A four that lies lower ends the game sooner: by the second row with a score of -3, and by the sixth -1.
        -3..0 => {
            let low_rows = BOTTOM * ((1 << (8 + 2 * alpha)) - 1);
            let claimed = EVEN_ROWS & low_rows & !board.taken & !board.playable();
            has_four(board.mover ^ board.taken | claimed).then_some(alpha)?
        }
        _ => return None,
    };
    (!can_make_four(board, ODD_ROWS, threats)).then_some(ceiling)
}

/// The number of empty cells is odd. A threat on an odd row sets that right: its column drops out from the
/// cell beneath it upwards, and the second player must play that cell in the end.
fn against_second_player(board: Board, threats: u64, alpha: i32) -> Option<i32> {
    let mut odd_threats = threats & ODD_ROWS;
    while odd_threats != 0 {
        let column = 0xFF << (odd_threats.trailing_zeros() & !7);
        let lower = (ODD_ROWS ^ column) & ALL;
        let ceiling = score_against(threats & !lower);
        if ceiling <= alpha && !can_make_four(board, lower, threats) {
            return Some(ceiling);
        }
        odd_threats &= !column;
    }
    None
}

/// The mover's score for filling every other cell, and then playing under one of these threats. 0 if there is none.
fn score_against(threats: u64) -> i32 {
    -(from_here_up(threats >> 1).count_ones() as i32 / 2)
}

/// Whether the mover could make four from the `lower` cell of each pair, and the loose cells.
fn can_make_four(board: Board, lower: u64, threats: u64) -> bool {
    // The game ends when the opponent's answer lands on a threat, so nothing above one is ever played.
    let reachable = !board.taken & !from_here_up(threats & !lower);
    let certain = board.mover | lower & reachable;
    let loose = board.playable() & !lower;
    if loose.count_ones() == 2 {
        let second = loose & (loose - 1);
        has_four(certain | second) || has_four(certain | loose ^ second)
    } else {
        has_four(certain | loose)
    }
}
