//! Judging every move of a game.

use fastrand::Rng;
use noughts_game::messages::{Answer, Assessment, Harm, Judgement, Mistake, Reason, Verdict};
use noughts_game::record::Record;
use noughts_game::rules::{Action, Cells, Mark, Move, Position};

use super::forecast;
use super::reason;
use crate::lookahead::{gain, is_for_points};
use crate::oracle::{Goal, Oracle, UNLIMITED};
use crate::perfect::move_worth;
use crate::solvers::Bounds;

/// The nodes that each position may spend on its exact score, once its outcome is proved.
const DETAIL_BUDGET: u64 = 600_000;

/// A position and what is proved of its value. The sign always is.
#[derive(Clone, Copy)]
struct Valued<'a>(&'a Position, Bounds);

/// Sends a verdict on each action. Goes from the last to the first: late positions are quick,
/// and what they leave in the table speeds up the earlier ones.
pub fn review(oracle: &mut Oracle, record: &Record, rng: &mut Rng, send: &mut dyn FnMut(Answer)) {
    let mut after = evaluate(oracle, record.position(), None);
    for (index, (position, &action)) in record.positions().iter().zip(record.actions()).enumerate().rev() {
        let played = -after.1;
        let before = evaluate(oracle, position, matches!(action, Action::Place(_)).then_some(played));
        let verdict = if played.sign() < before.1.sign() {
            Verdict::Mistake(mistake(oracle, before, after, rng))
        } else if played.low >= before.1.high {
            Verdict::Best
        } else {
            Verdict::Good
        };
        let standing = [before, after].map(|Valued(position, value)| {
            let forecast = forecast(oracle, position, value);
            Assessment::Proved(if position.to_move() == Mark::X { forecast } else { forecast.reversed() })
        });
        send(Answer::Judgement(Judgement { ply: index + 1, standing, verdict: Some(verdict) }));
        after = before;
    }
}

/// `played` is the value of one of the position's moves, so the position is worth at least that.
fn evaluate<'a>(oracle: &mut Oracle, position: &'a Position, played: Option<Bounds>) -> Valued<'a> {
    let mut value = oracle.known(position);
    value.low = played.map_or(value.low, |played| value.low.max(played.low));
    value = oracle.narrow(position, value, Goal::Outcome, UNLIMITED);
    let limit = oracle.nodes() + DETAIL_BUDGET;
    // The move played is often the best, and one probe shows that.
    if let Some(score) = played.and_then(Bounds::score) {
        value = oracle.test(position, value, score, DETAIL_BUDGET).unwrap_or(value);
    }
    Valued(position, oracle.narrow(position, value, Goal::Score, limit.saturating_sub(oracle.nodes())))
}

fn mistake(oracle: &mut Oracle, before: Valued<'_>, after: Valued<'_>, rng: &mut Rng) -> Mistake {
    let better = move_worth(oracle, before.0, before.1, rng);
    let reply = after.0.outcome().is_none().then(|| move_worth(oracle, after.0, after.1, rng));
    let (harm, cells) = match reply {
        Some(reply) => harm(after, reply),
        None if after.1.low > 0 => (Harm::Lost, Cells::NONE),
        None => (Harm::WinSlipped, Cells::NONE),
    };
    Mistake { harm, cells, better, better_wins: before.1.low > 0, reply }
}

/// What a mistake allowed, and the cells that show it. `reply` is the opponent's best move.
fn harm(Valued(position, value): Valued<'_>, reply: Move) -> (Harm, Cells) {
    let child = position.after(reply).expect("a best move is legal");
    let cells = |reason: Reason| reason::cells(reason, position, reply);
    match (value.low > 0, gain(position, &child), reason::tactic(position, reply)) {
        (false, ..) => (Harm::AllowedDraw, Cells::NONE),
        (_, points @ 1.., _) if is_for_points(position) => {
            (Harm::AllowedPoints(points), cells(Reason::WinsNow))
        }
        (_, 1.., _) => (Harm::AllowedWinAtOnce, cells(Reason::WinsNow)),
        (_, _, Some(reason @ Reason::TwoThreats)) => (Harm::AllowedTwoThreats, cells(reason)),
        (_, _, Some(reason)) => (Harm::AllowedVanishing, cells(reason)),
        _ => (Harm::AllowedForcedWin, Cells::NONE),
    }
}
