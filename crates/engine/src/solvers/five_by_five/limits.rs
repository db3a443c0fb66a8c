//! Bounds on the mover's final lead that need no search.

use super::board::{Board, Geometry, MOST_SEPARATE, Side};
use crate::bit_sets::bits;
use crate::solvers::Bounds;

pub(super) fn count(threes: u64) -> i32 {
    threes.count_ones() as i32
}

/// What taking a cell adds to the mover's potential (see [`with_overlap`]), in quarter points.
pub(super) fn weight(board: &Board, through: u64) -> i32 {
    count(through & board.live()) + count(through & board.urgent())
}

/// Bounds when a mark may count in several threes, by an Erdős–Selfridge argument.
///
/// The potential is the lead to expect if coin tosses filled the board, so on a full board it is the lead.
/// A player who always takes the heaviest cell gains at least what the reply takes back, except that the reply
/// gains a quarter for each three that the move has just brought to two marks and the reply now blocks.
/// That can happen to a three once, and to at most two threes in a round.
pub(super) fn with_overlap(board: &Board, geometry: &Geometry) -> Bounds {
    let (mover, opponent) = (&board.mover, &board.opponent);
    let vacant = board.vacancies() as i32;
    let made = count(mover.made) - count(opponent.made);
    if vacant == 1 {
        return Bounds::exact(made);
    }
    let quarters =
        |side: &Side, open: u64| count(side.begun & open) + count(side.paired & open) + 2 * count(side.made);
    let potential = quarters(mover, opponent.untouched()) - quarters(opponent, mover.untouched());
    // The cell left empty is treated as the opponent's. X moves with an odd number vacant, so must also
    // write off one cell in advance for the rest to pair up; the lightest will do.
    let spare = match vacant % 2 {
        0 => 0,
        _ => bits(board.vacant().into()).map(|cell| weight(board, geometry.through[cell])).min().unwrap_or(0),
    };
    let slack = count(opponent.untouched() & !mover.paired).min(vacant & !1);
    let greedy = (potential - spare - slack + 3).div_euclid(4);
    Bounds {
        low: greedy.max(count(mover.made) - count(mover.untouched())),
        high: count(opponent.untouched()) - count(opponent.made),
    }
}

/// A chance of one, in units that four threes of three empty cells still divide.
const CERTAIN: u32 = 1 << 12;

/// Bounds when a mark counts once, worked out only as far as they bear on whether the lead is above `alpha`.
///
/// By the Erdős–Selfridge theorem a player on the move can keep the opponent from a score if coin tosses
/// would reach it in less than one way on average. A player not on the move needs less than a half.
pub(super) fn counting_once(board: &Board, geometry: &Geometry, alpha: i32) -> Bounds {
    let (mover, opponent) = (&board.mover, &board.opponent);
    let [mine, theirs] = [mover.separate, opponent.separate];
    if board.vacancies() == 1 {
        return Bounds::exact(mine - theirs);
    }
    let bounds = Bounds { low: mine - MOST_SEPARATE, high: MOST_SEPARATE - theirs };
    let can_deny =
        |side, open, score, limit| expected_ways(geometry, side, open, score, CERTAIN, limit) < limit;
    if bounds.deciding_bound(alpha).is_some() {
        bounds
    } else if mine - alpha > theirs && can_deny(opponent, mover.untouched(), mine - alpha, CERTAIN) {
        bounds.with_probe(alpha + 1, alpha)
    } else if mine - alpha <= theirs && can_deny(mover, opponent.untouched(), theirs + alpha + 1, CERTAIN / 2)
    {
        bounds.with_probe(alpha, alpha)
    } else {
        bounds
    }
}

/// `chance` times the mean number of ways in which coin tosses give `side` `wanted` separate threes out of
/// `open`. Stops counting at `limit`.
fn expected_ways(
    geometry: &Geometry,
    side: &Side,
    mut open: u64,
    wanted: i32,
    chance: u32,
    limit: u32,
) -> u32 {
    if geometry.has_separate(open & side.made, wanted) {
        return chance;
    }
    if wanted == 1 {
        let eighths = count(open) + count(open & side.begun) + 2 * count(open & side.paired);
        return chance / 8 * eighths as u32;
    }
    let mut ways = 0;
    for three in bits(open & !side.made) {
        open &= !(1 << three);
        let empty = 3 - (side.begun >> three & 1) - (side.paired >> three & 1);
        let rest = open & !geometry.clashes[three & 63];
        ways += expected_ways(geometry, side, rest, wanted - 1, chance >> empty, limit - ways);
        if ways >= limit {
            break;
        }
    }
    ways
}
