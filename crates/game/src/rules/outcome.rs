//! How a game ended.

use super::Mark;

/// The result of a finished game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// That player won.
    Won(Mark),
    /// Neither did.
    Draw,
}
