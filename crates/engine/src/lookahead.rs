//! Quick, fallible judgement of any game: a shallow search over the game's own guess at each side's prospects.

use noughts_game::rules::{Outcome, Position};

/// Above any guess, so a value this high is a forced win.
pub const WIN: i32 = 10_000;
/// What a point is worth beside prospects.
const POINT: i32 = 16;
/// The most lines of play that a search may have to choose among, before any are pruned.
const MOST_LINES_OF_PLAY: u64 = 20_000_000;

/// Whether points decide the game.
pub fn is_for_points(position: &Position) -> bool {
    position.points(position.to_move()).is_some()
}

/// `depth`, or less on a board so wide that it would keep a player waiting.
pub fn affordable(position: &Position, depth: u8) -> u8 {
    let width = position.legal_moves().count().max(2) as u64;
    depth.min(MOST_LINES_OF_PLAY.ilog(width) as u8)
}

/// How good the position looks for the mover, `depth` plies on.
pub fn value(position: &Position, depth: u8) -> i32 {
    search(position, depth, -2 * WIN, 2 * WIN)
}

fn search(position: &Position, depth: u8, mut alpha: i32, beta: i32) -> i32 {
    let mover = position.to_move();
    let points = || POINT * position.lead(mover).unwrap_or(0);
    match position.outcome() {
        Some(Outcome::Draw) => return 0,
        // Depth to spare means a sooner end, which the winner prefers.
        Some(Outcome::Won(winner)) => {
            return points() + (WIN + 100 * i32::from(depth)) * if winner == mover { 1 } else { -1 };
        }
        None if depth == 0 => {
            return points() + position.prospects(mover) - position.prospects(mover.other());
        }
        None => {}
    }
    for (_, child) in position.children() {
        alpha = alpha.max(-search(&child, depth - 1, -beta, -alpha));
        if alpha >= beta {
            break;
        }
    }
    alpha
}
