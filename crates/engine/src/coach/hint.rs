//! A best move with something to learn from it, and the line of play that follows.

use fastrand::Rng;
use noughts_game::messages::{Advice, Assessment, Reason};
use noughts_game::rules::{Move, Position};

use super::ending::{with_any_ending, with_ending};
use super::ideas::Explainer;
use super::rivals::Rivals;
use super::values::forecast;
use crate::lookahead::is_for_points;
use crate::oracle::{Goal, Oracle};
use crate::solvers::Bounds;
use crate::{perfect, tactics};

/// The nodes that a hint may spend on "in how many moves" once the outcome is known.
const DETAIL_BUDGET: u64 = 100_000;
/// A line is played to its end if that comes within this many plies.
const LONGEST_LINE: usize = 13;
/// Otherwise this many give the idea.
const SHORT_LINE: usize = 5;

pub fn hint(oracle: &mut Oracle, position: &Position, rng: &mut Rng) -> Advice {
    let value = oracle.solve(position, perfect::goal(oracle, position));
    let value = oracle.narrow(position, value, Goal::Score, DETAIL_BUDGET);
    let explainer = explainer(oracle, position, value, None);
    let advice = most_telling(oracle, position, value, &explainer, rng);
    with_any_ending(oracle, position, advice, None, rng)
}

/// For the moves of this proved value, which may be offered in place of one that was `played`.
pub(super) fn explainer(
    oracle: &mut Oracle,
    position: &Position,
    value: Bounds,
    played: Option<Move>,
) -> Explainer {
    let outlook = Assessment::Proved(forecast(oracle, position, value));
    Explainer::new(position, outlook).apart_from(Rivals::proved(oracle, position, outlook.sign(), played))
}

/// A best reply to the move that led from `before` to a position of this proved value, and what it does. None once
/// the game is over.
pub(super) fn reply(
    oracle: &mut Oracle,
    [before, position]: [&Position; 2],
    value: Bounds,
    rng: &mut Rng,
) -> Option<Advice> {
    position.outcome().is_none().then(|| {
        let is_wanted = if value.low > 0 { Reason::is_attack } else { Reason::is_punishment };
        let explainer = explainer(oracle, position, value, None).only(is_wanted);
        // If the move left a threat open, any other win would hide what had to be done.
        let winning = tactics::wins(position);
        if let Some(threat) = tactics::threats(before).into_iter().find(|threat| winning.contains(threat)) {
            return explainer.advice(threat);
        }
        let advice = most_telling(oracle, position, value, &explainer, rng);
        if value.low > 0 { with_ending(oracle, position, advice, rng) } else { advice }
    })
}

/// Among the moves that achieve the position's value, the one that teaches most.
pub(super) fn most_telling(
    oracle: &mut Oracle,
    position: &Position,
    value: Bounds,
    explainer: &Explainer,
    rng: &mut Rng,
) -> Advice {
    let dullness = |chosen: Move| explainer.idea(chosen).map_or(usize::MAX, |(rank, _)| rank);
    let ranks: Vec<_> = position.legal_moves().map(|chosen| (chosen, dullness(chosen))).collect();
    let rank = |chosen: Move| ranks.iter().find(|rank| rank.0 == chosen).map_or(usize::MAX, |rank| rank.1);
    explainer.advice(perfect::preferred_move_worth(oracle, position, value, &rank, rng))
}

/// `first` and what follows: its run of forcing moves if it begins one, else best play by both sides.
pub fn line(oracle: &mut Oracle, position: &Position, first: Move, rng: &mut Rng) -> Vec<Move> {
    let run = (!is_for_points(position)).then(|| tactics::shortest_run(position, &[first])).flatten();
    let (mut line, mut next) = (vec![first], position.after(first));
    while let Some(position) = next.filter(|position| position.outcome().is_none()) {
        let value = oracle.solve(&position, perfect::goal(oracle, &position));
        let value = oracle.narrow(&position, value, Goal::Score, DETAIL_BUDGET);
        let to_end = oracle.plies_to_end(&position, value);
        let length = line.len() + to_end.map_or(position.vacant().len(), |plies| plies as usize);
        match run {
            // A puzzle's solution must be the fastest win, which is not always the run.
            Some(run) if run.len() <= length || to_end.is_none() => return run,
            _ if line.len() >= SHORT_LINE
                && (length > LONGEST_LINE || (to_end.is_none() && position.can_repeat())) =>
            {
                break;
            }
            _ => line.push(perfect::move_worth(oracle, &position, value, rng)),
        }
        next = position.after(line[line.len() - 1]);
    }
    line
}
