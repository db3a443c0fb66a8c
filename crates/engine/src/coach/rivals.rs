//! The moves that a reason must tell a good move apart from. What is just as true of a worse move explains little.

use noughts_game::messages::{Advice, Reason};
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

    /// The advice, marked if a worse move has as good a claim to its reason. If the played move has, the reason cannot say
    /// why one is to replace the other, and there is no advice. `claim` gives a move's own reason and number.
    pub fn weigh(&self, advice: Advice, claim: impl Fn(Move) -> Option<(Reason, u8)>) -> Option<Advice> {
        let is_as_good = |(reason, number): (Reason, u8)| {
            reason == advice.reason && (!counts(reason) || number >= advice.number)
        };
        let shares = |&rival: &Move| rival != advice.chosen && claim(rival).is_some_and(is_as_good);
        if self.played.iter().any(shares) {
            return None;
        }
        Some(Advice { is_shared: self.worse.iter().any(shares), ..advice })
    }
}

/// Of a move's reasons, the most telling first: the first that sets it apart, or else the first that narrows the choice.
/// It comes with its rank among them, in which all of the second kind follow the first.
pub fn pick(reasons: impl ExactSizeIterator<Item = Option<Advice>>) -> Option<(usize, Advice)> {
    let (count, mut narrowing) = (reasons.len(), None);
    for (rank, advice) in reasons.enumerate() {
        match advice {
            Some(advice) if advice.needs_looking_ahead() => {
                narrowing = narrowing.or(Some((count + rank, advice)))
            }
            Some(advice) => return Some((rank, advice)),
            None => {}
        }
    }
    narrowing
}

/// Whether the reason's number is a count, of which more is better.
fn counts(reason: Reason) -> bool {
    use Reason::{Builds, Closes, Denies, KeepsSafeSquares, MostLines, Opens, Scores, Spoils};
    matches!(reason, Scores | Denies | Opens | Closes | KeepsSafeSquares | Builds | Spoils | MostLines)
}
