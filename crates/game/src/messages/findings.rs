//! What the analysis board has found out about a position so far.

use serde::{Deserialize, Serialize};

use super::Assessment;
use crate::rules::Move;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Findings {
    /// For the player who makes each move.
    pub values: Vec<(Move, Assessment)>,
    /// The best move so far, and the best play after it. It is empty until every move has a value.
    pub line: Vec<Move>,
    /// Whether asking again would tell no more.
    pub is_finished: bool,
}

impl Findings {
    /// How the player to move stands.
    pub fn standing(&self) -> Option<Assessment> {
        let best = *self.line.first()?;
        self.values.iter().find(|value| value.0 == best).map(|value| value.1)
    }
}
