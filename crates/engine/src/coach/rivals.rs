//! The moves that a reason must tell a good move apart from. What is just as true of a worse move explains nothing.

use noughts_game::messages::Reason;
use noughts_game::rules::{Move, Position};

use crate::oracle::Oracle;

/// The nodes that a position's moves share, to be proved worse.
const BUDGET: u64 = 100_000;

#[derive(Clone, Debug, Default)]
pub struct Rivals {
    /// The moves that are known to lead to a worse result.
    pub worse: Vec<Move>,
    /// The move that the good one is to replace.
    pub played: Option<Move>,
}

impl Rivals {
    /// Of a move whose result for its maker is `sign`: 1, 0 or -1.
    pub fn proved(oracle: &mut Oracle, position: &Position, sign: i32, played: Option<Move>) -> Self {
        let budget = BUDGET / position.legal_moves().count() as u64;
        let is_worse = |(_, child): &(Move, Position)| {
            let known = oracle.known(child);
            sign >= 0 && oracle.test(child, known, -sign, budget).is_some_and(|reply| reply.low > -sign)
        };
        Self { worse: position.children().filter(is_worse).map(|(chosen, _)| chosen).collect(), played }
    }

    /// Whether a rival of `chosen` has as good a claim to its reason. `claim` gives a move's own reason and number.
    pub fn share(
        &self,
        chosen: Move,
        (reason, number): (Reason, u8),
        claim: impl Fn(Move) -> Option<(Reason, u8)>,
    ) -> bool {
        let worse = self.worse.iter().filter(|_| !speaks_for_itself(reason));
        let claims = self.played.iter().chain(worse).filter(|&&rival| rival != chosen);
        claims
            .filter_map(|&rival| claim(rival))
            .any(|claim| claim.0 == reason && (!counts(reason) || claim.1 >= number))
    }
}

/// A plain gain or rescue is a part of why a move works, even if some other move gains as much and then fails.
fn speaks_for_itself(reason: Reason) -> bool {
    use Reason::*;
    matches!(
        reason,
        Scores
            | Denies
            | StopsFork
            | Sidesteps
            | LinesUpBoards
            | TakesBoard
            | GuardsGame
            | SavesBoard
            | KeepsFromBoard
    )
}

/// Whether the reason's number is a count, of which more is better.
fn counts(reason: Reason) -> bool {
    use Reason::{Builds, Closes, Denies, KeepsSafeSquares, MostLines, Opens, Scores, Spoils};
    matches!(reason, Scores | Denies | Opens | Closes | KeepsSafeSquares | Builds | Spoils | MostLines)
}
