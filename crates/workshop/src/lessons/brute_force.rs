//! Short forced wins, found by trying every move. It asks only the rules, so it serves Ultimate too.

use noughts_engine::tactics::blockers;
use noughts_game::rules::{Mark, Move, Outcome, Position};

/// Whether `player`, to move or not, wins whatever the defence, with at most `moves` more of their own.
pub fn wins_within(player: Mark, position: &Position, moves: u32) -> bool {
    let mut children = position.children().map(|(_, child)| child);
    match position.outcome() {
        Some(outcome) => outcome == Outcome::Won(player),
        None if position.to_move() == player => {
            moves > 0 && children.any(|child| wins_within(player, &child, moves - 1))
        }
        None => children.all(|child| wins_within(player, &child, moves)),
    }
}

/// The fewest moves in which `player` wins, if that is at most `most`.
pub fn fastest_win(player: Mark, position: &Position, most: u32) -> Option<u32> {
    (0..=most).find(|&moves| wins_within(player, position, moves))
}

/// The move that holds out longest against a win in `most`. Of several, one that blocks a threat.
pub fn longest_defence(position: &Position, most: u32) -> Option<(Move, Position)> {
    let (attacker, blocks) = (position.to_move().other(), blockers(position));
    position.children().max_by_key(|(chosen, child)| {
        (fastest_win(attacker, child, most).unwrap_or(u32::MAX), blocks.contains(chosen))
    })
}

/// Both sides' moves to the end of the mover's fastest win, if that takes at most `most`.
pub fn winning_line(position: &Position, most: u32) -> Option<Vec<Move>> {
    let player = position.to_move();
    let left = fastest_win(player, position, most)?.checked_sub(1)?;
    let (first, child) = position.children().find(|(_, child)| wins_within(player, child, left))?;
    let mut line = vec![first];
    if let Some((defence, next)) = longest_defence(&child, left) {
        line.push(defence);
        line.extend(winning_line(&next, left).unwrap_or_default());
    }
    Some(line)
}
