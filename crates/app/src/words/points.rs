//! What hints and nudges both need to know about a move, in a game that points decide.

use noughts_game::rules::{Move, Position};

use crate::say;

/// The mover's points after a move. Nothing, in any other game.
pub(super) fn points_after(position: &Position, chosen: Move) -> Option<u32> {
    position.after(chosen)?.points(position.to_move())
}

/// For a move that passes up points.
pub(super) fn later_points(position: &Position, chosen: Move) -> Option<String> {
    let points = points_after(position, chosen)?;
    let scores_more = |other| points_after(position, other) > Some(points);
    position.legal_moves().any(scores_more).then(|| say!("hint.later-points"))
}

pub(super) fn is_most_points_tied(position: &Position) -> bool {
    let points = || position.legal_moves().map(|chosen| points_after(position, chosen));
    let most = points().max();
    points().filter(|&points| Some(points) == most).count() > 1
}
