//! What was wrong with a move: the blunders that anyone can see, and what there is to learn from any fault.

use noughts_game::messages::{Advice, Fault, Flag, Gift, Idea, Reason, Stake};
use noughts_game::rules::{Action, Outcome, Position};

use super::ideas::Explainer;
use crate::tactics::{most_gain, safe_moves, threats, wins};

/// A missed win, a missed block, a win given away or a losing line made. It needs no solver.
pub fn blunder(before: &Position, action: Action) -> Option<Flag> {
    let after = before.play(action).ok().filter(|_| action != Action::AgreeDraw)?;
    let mover = before.to_move();
    if !wins(before).is_empty() {
        return (after.outcome() != Some(Outcome::Won(mover))).then_some(Flag::MissedWin);
    }
    let flag = if !before.lines_win() && after.outcome() == Some(Outcome::Won(mover.other())) {
        Flag::OwnLine
    } else if wins(&after).is_empty() {
        return None;
    } else if threats(before).is_empty() {
        Flag::GaveWin
    } else {
        Flag::MissedBlock
    };
    (!safe_moves(before).is_empty()).then_some(flag)
}

/// Whether a loss in `moves` is much sooner than one in `possible`.
pub fn is_much_sooner(moves: u32, possible: u32) -> bool {
    possible >= (2 * moves).max(moves + 3)
}

/// The fault of the move that led from `before` to `after`, explained by the plainer of what it allowed and missed.
pub fn fault(
    [before, after]: [&Position; 2],
    flag: Option<Flag>,
    stake: Stake,
    better: Advice,
    reply: Option<Advice>,
) -> Fault {
    let instead = before.after(better.chosen).expect("the better move is legal");
    let [given, needed] = [after, &instead].map(Gift::to_mover);
    let is_free_for_nothing = given.is_free_move && !needed.is_free_move;
    let is_punished = match (flag, reply) {
        (Some(Flag::MissedWin), _) => false,
        (Some(Flag::MissedBlock | Flag::GaveWin | Flag::OwnLine), _) => true,
        (_, None) => false,
        // The better move would have let them take a board too.
        (_, Some(reply)) if reply.reason == Reason::TakesBoard && needed.board.is_some() => {
            is_free_for_nothing
        }
        (_, Some(reply)) if is_there_anyway(&instead, reply) => false,
        // Nothing on the board sets the better move apart.
        (_, Some(reply)) if better.idea(before) == Some(Idea::LookAhead) => {
            is_free_for_nothing || reply.reason != Reason::Verdict
        }
        (_, Some(reply)) => force(reply.reason).max(is_free_for_nothing.into()) > force(better.reason),
    };
    // A reply that shows only how the game ends has no idea to learn from.
    let teaches = |reply: &Advice| is_free_for_nothing || reply.idea(after) != Some(Idea::LookAhead);
    let idea = match reply.filter(|reply| is_punished && teaches(reply)) {
        _ if flag == Some(Flag::OwnLine) => Some(Idea::OwnLine),
        None if better.reason != Reason::CompletesLine && needed.board.is_some() && given.board.is_none() => {
            better.idea(before).filter(|_| force(better.reason) > 0).or(Some(Idea::GiveBoard))
        }
        None => better.idea(before),
        Some(_) if is_free_for_nothing => Some(Idea::FreeMove),
        Some(_) if flag == Some(Flag::GaveWin) && before.shape().marks_fall => Some(Idea::UnderThreat),
        Some(_) if better.idea(before) == Some(Idea::OppositeCorners) => Some(Idea::OppositeCorners),
        Some(reply) if reply.idea(after) == Some(Idea::Finishing) && needed.board.is_some() => {
            Some(Idea::GiveBoard)
        }
        Some(reply) => reply.idea(after).map(defence_against),
    };
    Fault { flag, stake, better, reply, is_punished, idea }
}

/// Whether the reply would do as much in the position that the better move leads to.
fn is_there_anyway(instead: &Position, reply: Advice) -> bool {
    match reply.reason {
        // Ultimate's reasons are its own, and are weighed by what each move gives away.
        _ if instead.shape().has_groups || instead.outcome().is_some() => false,
        Reason::Scores => most_gain(instead) >= reply.number.into(),
        _ => {
            let again =
                Explainer::new(instead, reply.outlook).only(Reason::is_punishment).advice(reply.chosen);
            (again.reason, again.cells) == (reply.reason, reply.cells)
        }
    }
}

/// 2 for a reason that wins the game, 1 for one that gains something that can be pointed at, and else 0.
fn force(reason: Reason) -> u8 {
    match reason {
        Reason::WinsNow
        | Reason::TwoThreats
        | Reason::Vanishing
        | Reason::ForcingRun
        | Reason::Corners
        | Reason::Stacked
        | Reason::CompletesLine
        | Reason::LeavesNoDefence => 2,
        Reason::GivesWay
        | Reason::LaysThreat
        | Reason::Scores
        | Reason::Opens
        | Reason::Mirrors
        | Reason::LeavesTrap
        | Reason::LinesUpBoards
        | Reason::TakesBoard => 1,
        _ => 0,
    }
}

/// What one must learn so as not to suffer from an idea.
fn defence_against(idea: Idea) -> Idea {
    match idea {
        Idea::Win => Idea::Block,
        Idea::Fork => Idea::StopFork,
        Idea::Score => Idea::Deny,
        Idea::TakeBoard | Idea::BoardsInLine | Idea::Finishing => Idea::Sending,
        same => same,
    }
}
