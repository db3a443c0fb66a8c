//! Where no idea sets a move apart, the way in which best play ends is still something to point at.

use fastrand::Rng;
use noughts_game::messages::{Advice, Reason};
use noughts_game::rules::{Cells, Mark, Move, Position};

use crate::oracle::{Goal, Oracle};
use crate::perfect::move_worth;
use crate::tactics::{threats, winning_lines};

/// The nodes for finding how far off the end is.
const BUDGET: u64 = 50_000;
/// An end that is more plies away than this has little to do with the board in hand.
const FURTHEST: u32 = 13;

struct Ending {
    line: Cells,
    /// The lines of the winner's two threats, if the loser's last move faced two.
    fork: Option<Cells>,
}

/// For a move that wins or loses with nothing to show for it: how it does so. Any other advice stays as it is.
pub(super) fn with_ending(oracle: &mut Oracle, position: &Position, advice: Advice, rng: &mut Rng) -> Advice {
    let (sign, is_bare) = (advice.outlook.sign(), advice.reason == Reason::Verdict);
    let is_wanted = (sign != 0 && is_bare) || (sign > 0 && advice.needs_looking_ahead());
    let (reason, cells) = match is_wanted.then(|| ending(oracle, position, advice.chosen, rng)).flatten() {
        None => return advice,
        Some(Ending { line, .. }) if sign < 0 => (Reason::LosesLater, line),
        Some(Ending { fork: Some(lines), .. }) => (Reason::ForksLater, lines),
        Some(Ending { line, .. }) => (Reason::WinsLater, line),
    };
    Advice { reason, number: 0, cells, is_shared: false, ..advice }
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
    let held = loser.and_then(|(loser, _)| Some((loser.0, ending(oracle, position, loser, rng)?.line)));
    held.map_or(advice, |(number, cells)| Advice { reason: Reason::Holds, number, cells, ..advice })
}

/// How the game ends after `first`, when the winner hurries and the loser holds out.
fn ending(oracle: &mut Oracle, position: &Position, first: Move, rng: &mut Rng) -> Option<Ending> {
    let mut position = position.after(first).filter(|child| child.outcome().is_none())?;
    let known = oracle.known(&position);
    let mut value = oracle.narrow(&position, known, Goal::Score, BUDGET);
    oracle.plies_to_end(&position, value).filter(|&plies| plies <= FURTHEST)?;
    let mut fork = None;
    while position.outcome().is_none() {
        if value.high < 0 {
            fork = (threats(&position).len() > 1).then(|| winning_lines(&position.passed()));
        }
        position = position.after(move_worth(oracle, &position, value, rng))?;
        value = oracle.known(&position).intersect(-value);
    }
    Some(Ending { line: Mark::BOTH.into_iter().flat_map(|player| position.lines(player)).next()?, fork })
}
