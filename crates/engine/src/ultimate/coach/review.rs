//! Judging the moves of a game. A verdict needs proofs on both sides of a move; short of that, it can only seem poor.

use noughts_game::messages::{
    Answer, Assessment, Fault, Flag, Forecast, Judgement, Praise, Reason, Stake, Verdict,
};
use noughts_game::rules::{Action, Position};

use super::reasons;
use super::study::{Study, lean};
use crate::coach::faults::{self, blunder, is_much_sooner};
use crate::coach::praise::alternatives;
use crate::ultimate::search::Search;
use crate::ultimate::short_wins::{HORIZON, fastest_win};
use crate::ultimate::state::Spot;

/// A smaller difference between two estimates is noise.
pub(super) const NOTICEABLE: i32 = 10;
/// How much better than any other a move must look, to earn praise.
const OUTSTANDING: i32 = 30;

/// Sends a judgement on each action, from the last to the first, so that proofs carry back. `positions` has the one
/// before each action, and the one after the last.
pub fn review(search: &mut Search, positions: &[Position], actions: &[Action], send: &mut dyn FnMut(Answer)) {
    let mut studies = positions.iter().rev().map(|position| Study::of(position, search)).peekable();
    let mut after = studies.next().expect("a game has a position");
    for (pair, &action) in positions.windows(2).zip(actions).rev() {
        let Action::Place(chosen) = action else { unreachable!("Ultimate has no clock and no repetition") };
        let (position, played) = (&pair[0], chosen.into());
        let studied = studies.next().expect("an action has a position before it");
        let was_best = studied.best == Some(played);
        let before = with_hindsight(studied, played, &after);
        let verdict = verdict(before.standing, after.worth());
        let fault = fault([position, &pair[1]], played, [&before, &after], verdict);
        let mut judgement = Judgement::new(position, [before.standing, after.standing], verdict, fault);
        if fault.is_none() {
            let deed =
                reasons::advice(&before.state, played, after.worth(), &before.rivals(None), Reason::is_deed);
            let was_found = was_best && alternatives(position, chosen).len() > 1;
            judgement.praise = was_found.then(|| praise(deed.reason, &before, studies.peek())).flatten();
            judgement.deed = Some(deed);
        }
        send(Answer::Judgement(Box::new(judgement)));
        after = before;
    }
}

/// The position after the move played has had a search to itself, which may have seen further.
fn with_hindsight(before: Study, played: Spot, after: &Study) -> Study {
    let worth = after.worth();
    let is_outdone = lean(worth) > lean(before.standing);
    let standing = match (before.standing, worth) {
        (Assessment::Estimated(_), Assessment::Proved(Forecast::Win(_))) => {
            Assessment::Proved(Forecast::Win(None))
        }
        (Assessment::Estimated(_), _) if is_outdone => Assessment::Estimated(lean(worth)),
        _ => return before,
    };
    Study { standing, best: Some(played), ..before }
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
    positions: [&Position; 2],
    played: Spot,
    [before, after]: [&Study; 2],
    verdict: Option<Verdict>,
) -> Option<Fault> {
    let better = before.best.filter(|&better| better != played)?;
    let mut flag = blunder(positions[0], Action::Place(played.into()));
    let fall = lean(before.standing) - lean(after.worth());
    let stake = match before.standing {
        _ if flag == Some(Flag::MissedWin) => Stake::Win,
        _ if verdict == Some(Verdict::Mistake) && before.standing.sign() > 0 => Stake::Win,
        _ if verdict == Some(Verdict::Mistake) => Stake::Draw,
        Assessment::Proved(Forecast::Loss(possible)) => {
            // A loss with no count is beyond the horizon.
            let (moves, possible) = (fastest_win(&after.state)?, possible.unwrap_or(HORIZON + 1));
            flag = flag.or(is_much_sooner(moves, possible).then_some(Flag::LostSooner));
            Stake::Time(possible.checked_sub(moves).filter(|&gap| gap > 0)? as u8)
        }
        _ if flag.is_some() || fall >= NOTICEABLE => Stake::Edge(fall.max(0) as u8),
        _ => return None,
    };
    let better =
        reasons::advice(&before.state, better, before.standing, &before.rivals(Some(played.into())), |_| {
            true
        });
    Some(faults::fault(positions, flag, stake, better, after.reply()))
}

/// For the search's own choice. `earlier` is the position before the opponent's last move.
fn praise(reason: Reason, before: &Study, earlier: Option<&Study>) -> Option<Praise> {
    let standing = lean(before.standing);
    let was_offered = earlier.is_some_and(|earlier| standing + lean(earlier.standing) >= OUTSTANDING);
    match reason {
        Reason::LeavesNoDefence => Some(Praise::Fork),
        _ if was_offered && standing > 0 && before.margin >= NOTICEABLE => Some(Praise::MistakePunished),
        _ => (standing > -OUTSTANDING && before.margin >= OUTSTANDING).then_some(Praise::OnlyMove),
    }
}
