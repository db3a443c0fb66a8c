//! Where no idea explains a move, the line on which best play ends is still something to point at.

use fastrand::Rng;
use noughts_game::messages::{Advice, Reason};
use noughts_game::rules::{Cells, Mark, Move, Position};

use crate::oracle::{Goal, Oracle};
use crate::perfect::move_worth;

/// The nodes for finding how far off the end is.
const BUDGET: u64 = 50_000;
/// An end that is more plies away than this has little to do with the board in hand.
const FURTHEST: u32 = 13;

/// For a bare verdict on a move that wins or loses: how it does so. Any other advice stays as it is.
pub(super) fn with_ending(oracle: &mut Oracle, position: &Position, advice: Advice, rng: &mut Rng) -> Advice {
    let reason = match (advice.reason, advice.outlook.sign()) {
        (Reason::Verdict, 1) => Reason::WinsLater,
        (Reason::Verdict, -1) => Reason::LosesLater,
        _ => return advice,
    };
    last_line(oracle, position, advice.chosen, rng).map_or(advice, |cells| Advice { reason, cells, ..advice })
}

/// The same, and for a move that draws: how the move that was `played` loses, or else some other.
pub(super) fn with_any_ending(
    oracle: &mut Oracle,
    position: &Position,
    advice: Advice,
    played: Option<Move>,
    rng: &mut Rng,
) -> Advice {
    if (advice.reason, advice.outlook.sign()) != (Reason::Verdict, 0) {
        return with_ending(oracle, position, advice, rng);
    }
    let mut others = position.children().filter(|(other, _)| played.is_none_or(|played| played == *other));
    let loser = others.find(|(_, child)| child.outcome().is_none() && oracle.known(child).low > 0);
    let held = loser.and_then(|(loser, _)| Some((loser.0, last_line(oracle, position, loser, rng)?)));
    held.map_or(advice, |(number, cells)| Advice { reason: Reason::Holds, number, cells, ..advice })
}

/// The line that ends the game after `first`, when the winner hurries and the loser holds out.
fn last_line(oracle: &mut Oracle, position: &Position, first: Move, rng: &mut Rng) -> Option<Cells> {
    let mut position = position.after(first).filter(|child| child.outcome().is_none())?;
    let known = oracle.known(&position);
    let mut value = oracle.narrow(&position, known, Goal::Score, BUDGET);
    oracle.plies_to_end(&position, value).filter(|&plies| plies <= FURTHEST)?;
    while position.outcome().is_none() {
        position = position.after(move_worth(oracle, &position, value, rng))?;
        value = oracle.known(&position).intersect(-value);
    }
    Mark::BOTH.into_iter().flat_map(|player| position.lines(player)).next()
}
