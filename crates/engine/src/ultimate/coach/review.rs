//! Judging the moves of a game. A verdict needs proofs on both sides of a move; short of that, it can only seem poor.

use noughts_game::messages::{Answer, Assessment, Fault, Flag, Forecast, Harm, Judgement, Verdict};
use noughts_game::record::Record;
use noughts_game::rules::{Action, Cells, Outcome, Position};

use super::hint::best_move;
use super::reasons;
use crate::coach::faults::{blunder, is_much_sooner};
use crate::ultimate::search::Search;
use crate::ultimate::short_wins::{HORIZON, fastest_win};
use crate::ultimate::state::{Spot, State};

/// For each position. Late ones are proved in fewer, so a long game costs little more than a short one.
const REVIEW_PLAYOUTS: u32 = 12_000;
/// How much worse than the best a move must look to be pointed out, where a win is 100 and a loss -100.
const NOTABLE_COST: i32 = 30;

#[derive(Clone, Copy)]
struct Evaluation {
    state: State,
    /// For the mover.
    standing: Assessment,
    /// Absent once the game is over.
    best: Option<Spot>,
}

/// Sends a judgement on each of the last `count` moves. Goes from the last to the first, so that proofs carry back.
pub fn review(search: &mut Search, record: &Record, count: usize, send: &mut dyn FnMut(Answer)) {
    let mut after = study(search, record.position());
    for (position, action) in record.steps().rev().take(count) {
        let Action::Place(chosen) = action else { unreachable!("Ultimate has no clock and no repetition") };
        let before = with_hindsight(study(search, position), chosen.into(), &after);
        let verdict = verdict(before.standing, worth_of_move_to(&after));
        let fault = fault(position, chosen.into(), [&before, &after], verdict);
        send(Answer::Judgement(Judgement::new(position, [before.standing, after.standing], verdict, fault)));
        after = before;
    }
}

fn study(search: &mut Search, position: &Position) -> Evaluation {
    let state = State::of(position);
    let (standing, best) = match state.outcome() {
        Some(Outcome::Won(_)) => (Assessment::Proved(Forecast::Loss(Some(0))), None),
        Some(Outcome::Draw) => (Assessment::Proved(Forecast::Draw), None),
        None => {
            // The same position must get the same best move when the player's guess at it is checked.
            search.start_afresh(&state);
            let (best, standing) = best_move(search, &state, REVIEW_PLAYOUTS);
            (standing, Some(best))
        }
    };
    Evaluation { state, standing, best }
}

/// For the player who made it. A win counts that move too.
fn worth_of_move_to(after: &Evaluation) -> Assessment {
    match after.standing.reversed() {
        Assessment::Proved(Forecast::Win(moves)) => {
            Assessment::Proved(Forecast::Win(moves.map(|moves| moves + 1)))
        }
        worth => worth,
    }
}

/// The position after the move played has had a search to itself, which may have seen further.
fn with_hindsight(before: Evaluation, played: Spot, after: &Evaluation) -> Evaluation {
    let worth = worth_of_move_to(after);
    let is_outdone = lean(worth) > lean(before.standing);
    let standing = match (before.standing, worth) {
        (Assessment::Estimated(_), Assessment::Proved(Forecast::Win(_))) => {
            Assessment::Proved(Forecast::Win(None))
        }
        (Assessment::Estimated(_), _) if is_outdone => Assessment::Estimated(lean(worth)),
        _ => return before,
    };
    Evaluation { standing, best: Some(played), ..before }
}

fn lean(standing: Assessment) -> i32 {
    match standing {
        Assessment::Proved(forecast) => 100 * forecast.sign(),
        Assessment::Estimated(lean) => lean,
    }
}

fn verdict(possible: Assessment, played: Assessment) -> Option<Verdict> {
    let (Assessment::Proved(possible), Assessment::Proved(played)) = (possible, played) else { return None };
    Some(match possible {
        _ if played.sign() < possible.sign() => Verdict::Mistake,
        Forecast::Win(None) | Forecast::Loss(None) => Verdict::Good,
        _ if played == possible => Verdict::Best,
        _ => Verdict::Good,
    })
}

fn fault(
    position: &Position,
    played: Spot,
    [before, after]: [&Evaluation; 2],
    verdict: Option<Verdict>,
) -> Option<Fault> {
    let (better, reply) = (before.best?, after.best.map(Into::into));
    let flagged = blunder(position, Action::Place(played.into()));
    let plain = Fault { flag: None, harm: None, cells: Cells::NONE, better: better.into(), reply };
    let fault = flagged.map_or(plain, |flagged| Fault { flag: flagged.flag, cells: flagged.cells, ..plain });
    let cost = lean(before.standing) - lean(worth_of_move_to(after));
    if verdict == Some(Verdict::Mistake) {
        let harm = match after.standing.sign() {
            _ if after.state.is_over() => Harm::WinSlipped,
            ..=0 => Harm::AllowedDraw,
            _ if after.state.can_win_at_once() => Harm::AllowedWinAtOnce,
            _ => Harm::AllowedForcedWin,
        };
        Some(Fault { harm: Some(harm), ..fault })
    } else if flagged.is_some() {
        Some(fault)
    } else if is_lost_much_sooner(before, after) {
        Some(Fault { flag: Some(Flag::LostSooner), ..fault })
    } else if better != played && cost >= NOTABLE_COST {
        let (slip, cells) = reasons::slip(&before.state, played, better);
        Some(Fault { harm: Some(Harm::Seeming { slip, cost: cost as u8 }), cells, ..fault })
    } else {
        None
    }
}

fn is_lost_much_sooner(before: &Evaluation, after: &Evaluation) -> bool {
    // A loss with no count is beyond the horizon.
    let Assessment::Proved(Forecast::Loss(possible)) = before.standing else { return false };
    fastest_win(&after.state).is_some_and(|moves| is_much_sooner(moves, possible.unwrap_or(HORIZON + 1)))
}
