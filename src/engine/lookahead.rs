//! Quick, fallible judgement of any game: a shallow search over a count of open lines.

use crate::rules::{Cells, Mark, Move, Outcome, Position};

/// Above any count of lines.
pub(super) const WIN: i32 = 10_000;
/// What a finished line is worth in a game that keeps score.
const POINT: i32 = 16;

/// How good the position looks for the mover, `depth` plies on.
pub(super) fn value(position: &Position, depth: u8) -> i32 {
    search(position, depth, -2 * WIN, 2 * WIN)
}

fn search(position: &Position, depth: u8, mut alpha: i32, beta: i32) -> i32 {
    let mover = position.to_move();
    let points = || if position.game().rules().keeps_score() { POINT * position.lead(mover) } else { 0 };
    match position.outcome() {
        Some(Outcome::Draw) => return 0,
        // Depth to spare means a sooner end, which the winner prefers.
        Some(Outcome::Won(winner)) => {
            return points() + (WIN + 100 * i32::from(depth)) * if winner == mover { 1 } else { -1 };
        }
        None if depth == 0 => {
            return points() + prospects(position, mover) - prospects(position, mover.other());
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

/// The player's unfinished open lines, each worth the square of its marks.
fn prospects(position: &Position, player: Mark) -> i32 {
    let own = position.marks(player);
    let open = position.shape().lines_within(own | position.vacant()).filter(|&line| !own.covers(line));
    open.map(|line| (line & own).len().pow(2) as i32).sum()
}

/// The lines that a move adds for the mover: a win, or points.
pub(super) fn lines_made(position: &Position, child: &Position) -> usize {
    let mover = position.to_move();
    child.lines(mover).len().saturating_sub(position.lines(mover).len())
}

/// The moves that make a line at once.
pub(super) fn finishers(position: &Position) -> Vec<Move> {
    position
        .children()
        .filter(|(_, child)| lines_made(position, child) > 0)
        .map(|(chosen, _)| chosen)
        .collect()
}

/// The moves that take a cell where the opponent could make a line.
pub(super) fn blockers(position: &Position) -> Vec<Move> {
    finishers(&position.passed())
}

/// The cells of the lines that `chosen` would complete.
pub(super) fn cells_of_lines_made(position: &Position, chosen: Move) -> Cells {
    let mover = position.to_move();
    let (Ok(cell), Some(child)) = (position.target(chosen), position.after(chosen)) else {
        return Cells::NONE;
    };
    child.lines(mover).into_iter().filter(|line| line.has(cell)).collect()
}
