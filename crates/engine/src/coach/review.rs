//! Judging the moves of a game.

use fastrand::Rng;
use noughts_game::messages::{Answer, Assessment, Fault, Flag, Forecast, Judgement, Reason, Stake, Verdict};
use noughts_game::record::Record;
use noughts_game::rules::{Action, Position};

use super::ending::{with_any_ending, with_ending};
use super::faults::{self, blunder, is_much_sooner};
use super::hint::{explainer, most_telling, reply};
use super::ideas::Explainer;
use super::praise::praise;
use super::rivals::Rivals;
use super::values::forecast;
use crate::lookahead::is_for_points;
use crate::oracle::{Goal, Oracle, UNLIMITED};
use crate::solvers::Bounds;

/// The nodes that each position may spend on its exact score, once its outcome is proved.
const DETAIL_BUDGET: u64 = 600_000;

/// A position and what is proved of its value. The sign always is.
#[derive(Clone, Copy)]
struct ValuedPosition<'a>(&'a Position, Bounds);

/// Sends a judgement on each action. Goes from the last to the first: late positions are quick, and what they leave
/// in the table speeds up the earlier ones.
pub fn review(oracle: &mut Oracle, record: &Record, rng: &mut Rng, send: &mut dyn FnMut(Answer)) {
    let mut after = evaluate(oracle, record.position(), None);
    for (position, action) in record.steps().rev() {
        let played = -after.1;
        let before = evaluate(oracle, position, matches!(action, Action::Place(_)).then_some(played));
        let verdict = if played.sign() < before.1.sign() {
            Verdict::Mistake
        } else if played.low >= before.1.high {
            Verdict::Best
        } else {
            Verdict::Good
        };
        let fault = fault(oracle, before, action, after, rng);
        let standing = [before, after]
            .map(|ValuedPosition(position, value)| Assessment::Proved(forecast(oracle, position, value)));
        let mut judgement = Judgement::new(position, standing, Some(verdict), fault);
        if let (Action::Place(chosen), None) = (action, fault) {
            let outlook = Assessment::Proved(forecast(oracle, position, played));
            let rivals = Rivals::proved(oracle, position, outlook.sign(), None);
            let explainer = Explainer::new(position, outlook).apart_from(rivals.clone());
            let deed = with_ending(oracle, position, explainer.only(Reason::is_deed).advice(chosen), rng);
            let earlier = judgement.ply.checked_sub(2).map(|length| &record.positions()[length]);
            (judgement.deed, judgement.praise) =
                (Some(deed), praise(oracle, earlier, position, &deed, &rivals.worse));
        }
        send(Answer::Judgement(Box::new(judgement)));
        after = before;
    }
}

/// `played` is the value of one of the position's moves, so the position is worth at least that.
fn evaluate<'a>(oracle: &mut Oracle, position: &'a Position, played: Option<Bounds>) -> ValuedPosition<'a> {
    let mut value = oracle.known(position);
    value.low = played.map_or(value.low, |played| value.low.max(played.low));
    value = oracle.narrow(position, value, Goal::Outcome, UNLIMITED);
    // Which move gave away most points can only be told from every exact lead.
    let limit = if is_for_points(position) { UNLIMITED } else { oracle.nodes() + DETAIL_BUDGET };
    // The move played is often the best, and one probe shows that.
    if let Some(score) = played.and_then(Bounds::score) {
        value = oracle.test(position, value, score, DETAIL_BUDGET).unwrap_or(value);
    }
    ValuedPosition(
        position,
        oracle.narrow(position, value, Goal::Score, limit.saturating_sub(oracle.nodes())),
    )
}

fn fault(
    oracle: &mut Oracle,
    ValuedPosition(before, possible): ValuedPosition<'_>,
    action: Action,
    ValuedPosition(after, left): ValuedPosition<'_>,
    rng: &mut Rng,
) -> Option<Fault> {
    let (mut flag, played) = (blunder(before, action), -left);
    // The most that the move may be worth, and the least that another is proved to be.
    let [most, least] =
        [played.high, possible.low].map(|score| forecast(oracle, before, Bounds::exact(score)));
    let stake = match (most, least) {
        _ if flag == Some(Flag::MissedWin) || (possible.low > 0 && played.high <= 0) => Stake::Win,
        _ if possible.low == 0 && played.high < 0 => Stake::Draw,
        (Forecast::Lead(lead), Forecast::Lead(least @ ..0)) if least > lead => {
            Stake::Points((least - lead) as u8)
        }
        (Forecast::Loss(Some(moves)), Forecast::Loss(Some(least))) if least > moves || flag.is_some() => {
            flag = flag.or(is_much_sooner(moves, least).then_some(Flag::LostSooner));
            Stake::Time(least.saturating_sub(moves) as u8)
        }
        _ => return None,
    };
    let rival = if let Action::Place(chosen) = action { Some(chosen) } else { None };
    let explainer = explainer(oracle, before, possible, rival);
    let better = most_telling(oracle, before, possible, &explainer, rng);
    let better = with_any_ending(oracle, before, better, rival, rng);
    Some(faults::fault([before, after], flag, stake, better, reply(oracle, [before, after], left, rng)))
}
