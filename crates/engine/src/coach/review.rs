//! Judging the moves of a game.

use fastrand::Rng;
use noughts_game::messages::{Answer, Assessment, Fault, Flag, Forecast, Judgement, Verdict};
use noughts_game::record::Record;
use noughts_game::rules::{Action, Cells, Move, Position};

use super::faults::{blunder, harm, is_much_sooner};
use super::values::forecast;
use crate::oracle::{Goal, Oracle, UNLIMITED};
use crate::perfect::{move_reaching, move_worth};
use crate::solvers::Bounds;
use crate::tactics::safe_moves;

/// The nodes that each position may spend on its exact score, once its outcome is proved.
const DETAIL_BUDGET: u64 = 600_000;

/// A position and what is proved of its value. The sign always is.
#[derive(Clone, Copy)]
struct ValuedPosition<'a>(&'a Position, Bounds);

/// Sends a judgement on each of the last `count` actions. Goes from the last to the first: late positions are quick,
/// and what they leave in the table speeds up the earlier ones.
pub fn review(
    oracle: &mut Oracle,
    record: &Record,
    count: usize,
    rng: &mut Rng,
    send: &mut dyn FnMut(Answer),
) {
    let mut after = evaluate(oracle, record.position(), None);
    for (position, action) in record.steps().rev().take(count) {
        let played = -after.1;
        let before = evaluate(oracle, position, matches!(action, Action::Place(_)).then_some(played));
        let blunder = blunder(position, action);
        let (verdict, fault) = if played.sign() < before.1.sign() {
            (Verdict::Mistake, Some(mistake(oracle, blunder, before, after, rng)))
        } else {
            let verdict = if played.low >= before.1.high { Verdict::Best } else { Verdict::Good };
            let blunder = blunder.map(|fault| with_best_defence(oracle, fault, before, rng));
            (verdict, blunder.or_else(|| lost_sooner(oracle, before, after, rng)))
        };
        let standing = [before, after]
            .map(|ValuedPosition(position, value)| Assessment::Proved(forecast(oracle, position, value)));
        send(Answer::Judgement(Judgement::new(position, standing, Some(verdict), fault)));
        after = before;
    }
}

/// `played` is the value of one of the position's moves, so the position is worth at least that.
fn evaluate<'a>(oracle: &mut Oracle, position: &'a Position, played: Option<Bounds>) -> ValuedPosition<'a> {
    let mut value = oracle.known(position);
    value.low = played.map_or(value.low, |played| value.low.max(played.low));
    value = oracle.narrow(position, value, Goal::Outcome, UNLIMITED);
    let limit = oracle.nodes() + DETAIL_BUDGET;
    // The move played is often the best, and one probe shows that.
    if let Some(score) = played.and_then(Bounds::score) {
        value = oracle.test(position, value, score, DETAIL_BUDGET).unwrap_or(value);
    }
    ValuedPosition(
        position,
        oracle.narrow(position, value, Goal::Score, limit.saturating_sub(oracle.nodes())),
    )
}

fn best_reply(
    oracle: &mut Oracle,
    ValuedPosition(position, value): ValuedPosition<'_>,
    rng: &mut Rng,
) -> Option<Move> {
    position.outcome().is_none().then(|| move_worth(oracle, position, value, rng))
}

fn mistake(
    oracle: &mut Oracle,
    blunder: Option<Fault>,
    before: ValuedPosition<'_>,
    after: ValuedPosition<'_>,
    rng: &mut Rng,
) -> Fault {
    let (better, reply) = (move_worth(oracle, before.0, before.1, rng), best_reply(oracle, after, rng));
    let (harm, cells) = harm(after.0, after.1.low.signum(), reply);
    let cells = blunder.map_or(cells, |blunder| blunder.cells);
    Fault { flag: blunder.and_then(|blunder| blunder.flag), harm: Some(harm), cells, better, reply }
}

/// Of the moves that avoid a blunder, names a best one if it can.
fn with_best_defence(
    oracle: &mut Oracle,
    blunder: Fault,
    before: ValuedPosition<'_>,
    rng: &mut Rng,
) -> Fault {
    let best = move_worth(oracle, before.0, before.1, rng);
    if safe_moves(before.0).contains(&best) { Fault { better: best, ..blunder } } else { blunder }
}

fn lost_sooner(
    oracle: &mut Oracle,
    before: ValuedPosition<'_>,
    after: ValuedPosition<'_>,
    rng: &mut Rng,
) -> Option<Fault> {
    // The lower bound is a defence that is proved to be there, though a longer one may be too.
    let [played, possible] =
        [-after.1, Bounds::exact(before.1.low)].map(|value| forecast(oracle, before.0, value));
    let (Forecast::Loss(Some(moves)), Forecast::Loss(Some(possible))) = (played, possible) else {
        return None;
    };
    is_much_sooner(moves, possible).then(|| Fault {
        flag: Some(Flag::LostSooner),
        harm: None,
        cells: Cells::NONE,
        better: move_reaching(oracle, before.0, before.1.low, &|_| 0, rng),
        reply: best_reply(oracle, after, rng),
    })
}
