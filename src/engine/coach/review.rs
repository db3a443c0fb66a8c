//! Judging every move of a game.

use fastrand::Rng;

use super::forecast;
use super::reason::{Reason, move_name, threes};
use crate::engine::lookahead::lines_made;
use crate::engine::oracle::{Goal, Oracle, UNLIMITED};
use crate::engine::perfect::move_worth;
use crate::engine::solvers::Bounds;
use crate::protocol::{Advice, Answer, Judgement, Verdict};
use crate::record::Record;
use crate::rules::{Action, Cells, Mark, Move, Position};
use crate::words::sentence_case;

/// The nodes that each position may spend on its exact score, once its outcome is proved.
const DETAIL_BUDGET: u64 = 600_000;

/// A position and what is proved of its value. The sign always is.
#[derive(Clone, Copy)]
struct Valued<'a>(&'a Position, Bounds);

/// Sends a verdict on each action. Goes from the last to the first: late positions are quick,
/// and what they leave in the table speeds up the earlier ones.
pub(crate) fn review(oracle: &mut Oracle, record: &Record, rng: &mut Rng, send: &mut dyn FnMut(Answer)) {
    let mut after = evaluate(oracle, record.position(), None);
    for (index, (position, &action)) in record.positions().iter().zip(record.actions()).enumerate().rev() {
        let played = -after.1;
        let before = evaluate(oracle, position, matches!(action, Action::Place(_)).then_some(played));
        let verdict = if played.sign() < before.1.sign() {
            mistake(oracle, action, before, after, rng)
        } else if played.low >= before.1.high {
            Verdict::Best
        } else {
            Verdict::Good
        };
        let standing = [before, after].map(|Valued(position, value)| {
            let forecast = forecast(oracle, position, value);
            if position.to_move() == Mark::X { forecast } else { forecast.reversed() }
        });
        send(Answer::Judgement(Judgement { ply: index + 1, standing, verdict }));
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

fn mistake(
    oracle: &mut Oracle,
    action: Action,
    before: Valued<'_>,
    after: Valued<'_>,
    rng: &mut Rng,
) -> Verdict {
    let better = move_worth(oracle, before.0, before.1, rng);
    let reply = after.0.outcome().is_none().then(|| move_worth(oracle, after.0, after.1, rng));
    let (harm, cells) = match reply {
        Some(reply) => harm(after, reply),
        None if after.1.low > 0 => ("lost the game".into(), Cells::NONE),
        None => ("let the win slip".into(), Cells::NONE),
    };
    let number = after.0.turns();
    let subject = if action == Action::TimeOut { "Running out of time on move" } else { "Move" };
    let instead = sentence_case(&move_name(before.0, better));
    let result = if before.1.low > 0 { "won" } else { "drawn" };
    let text = format!("{subject} {number} {harm}. {instead} would have {result}.");
    Verdict::Mistake(Advice { chosen: better, cells, text }, reply)
}

/// What a mistake allowed, and the cells that show it. `reply` is the opponent's best move.
fn harm(Valued(position, value): Valued<'_>, reply: Move) -> (String, Cells) {
    let them = position.to_move();
    let child = position.after(reply).expect("a best move is legal");
    let cells = |reason: Reason| reason.cells(position, reply);
    match (value.low > 0, lines_made(position, &child), Reason::tactic(position, reply)) {
        (false, ..) => (format!("let {them} escape with a draw"), Cells::NONE),
        (_, lines @ 1.., _) if position.game().rules().keeps_score() => {
            (format!("let {them} make {} and go on to win", threes(lines)), cells(Reason::WinsNow))
        }
        (_, 1.., _) => (format!("let {them} win at once"), cells(Reason::WinsNow)),
        (_, _, Some(reason @ Reason::TwoThreats)) => (format!("let {them} make two threats"), cells(reason)),
        (_, _, Some(reason)) => (format!("let {them} win where a mark was about to vanish"), cells(reason)),
        _ => (format!("let {them} force a win"), Cells::NONE),
    }
}
