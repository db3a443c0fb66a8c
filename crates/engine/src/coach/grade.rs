//! Grading an answer against the move that was played, and finding the reply that punishes a wrong one.

use fastrand::Rng;
use noughts_game::messages::{Assessment, Flag, Grade, Graded};
use noughts_game::rules::{Action, Move, Position};

use super::ending::with_any_ending;
use super::faults::blunder;
use super::hint::{explainer, reply};
use super::values::forecast;
use crate::lookahead::is_for_points;
use crate::oracle::{Goal, Oracle, UNLIMITED};
use crate::solvers::Bounds;

/// The nodes for each search into how long a game lasts, once its outcome is known.
const DETAIL_BUDGET: u64 = 100_000;

pub fn grade(
    oracle: &mut Oracle,
    before: &Position,
    answer: Move,
    played: Option<Move>,
    rng: &mut Rng,
) -> Graded {
    let after = before.after(answer).expect("an answer is legal");
    let mut worth = -oracle.solve(&after, Goal::Outcome);
    let known = oracle.known(before);
    let mut best =
        oracle.narrow(before, Bounds { low: known.low.max(worth.low), ..known }, Goal::Outcome, UNLIMITED);
    let rival = played.and_then(|played| before.after(played));
    let rival = rival.map(|child| (child, -oracle.solve(&child, Goal::Outcome)));
    let beats_its_result = rival.is_some_and(|rival| rival.1.sign() < worth.sign());
    let grade = if worth.sign() < best.sign() {
        if beats_its_result { Grade::Better } else { Grade::Wrong }
    } else if beats_its_result || (rival.is_none() && worth.low >= 0) {
        let is_slow = blunder(before, Action::Place(answer)) == Some(Flag::MissedWin);
        if is_slow { Grade::Better } else { Grade::Best }
    } else {
        // All three have one result, so it comes down to how soon or by how much.
        let budget = if is_for_points(before) { UNLIMITED } else { DETAIL_BUDGET };
        best = oracle.narrow(before, best, Goal::Score, budget);
        let to_beat = rival.map(|(child, value)| -oracle.narrow(&child, -value, Goal::Score, budget).low);
        for mark in to_beat.map(|score| score + 1).into_iter().chain([best.low]) {
            worth = -oracle.test(&after, -worth, -mark, budget).unwrap_or(-worth);
        }
        // What cannot be disproved in the time goes in the player's favour.
        let beats_it = played != Some(answer) && to_beat.is_some_and(|score| worth.high > score);
        match (worth.high >= best.low, beats_it) {
            (true, _) if beats_it || rival.is_none() || worth.low >= best.high => Grade::Best,
            (_, true) => Grade::Better,
            _ => Grade::Wrong,
        }
    };
    // The fastest win punishes most plainly.
    worth = -oracle.narrow(&after, -worth, Goal::Score, DETAIL_BUDGET);
    let possible = Assessment::Proved(forecast(oracle, before, best));
    let reply = (grade == Grade::Wrong).then(|| reply(oracle, [before, &after], -worth, rng)).flatten();
    let advice = explainer(oracle, before, worth, played).advice(answer);
    Graded { grade, advice: with_any_ending(oracle, before, advice, played, rng), possible, reply }
}
