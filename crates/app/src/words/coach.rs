//! Reviews and puzzles, in words.

use noughts_game::messages::{Assessment, Fault, Flag, Forecast, Harm, Slip};
use noughts_game::rules::{Action, Mark, Outcome, Position};

use super::board::{place, report};
use super::{capitalised, paragraph};
use crate::say;
use crate::screens::moments::Guess;
use crate::screens::puzzle::Standing;
use crate::screens::review::{Commentary, Praise};

pub(super) fn commentary(commentary: Commentary) -> String {
    match commentary {
        Commentary::Start { outlook: standing } => {
            paragraph(&[Some(say!("review.start")), standing.map(outlook)])
        }
        Commentary::Fault { before, action, fault, outlook } => {
            let cause = (action == Action::TimeOut).then(|| say!("review.timed-out"));
            paragraph(&[cause, Some(wrong(&before, fault)), Some(instead(&before, fault, outlook))])
        }
        Commentary::Quiz { before, action, guess, is_own } => quiz(&before, action, guess, is_own),
        Commentary::Move { before, action, praise, outlook: standing } => {
            let played = say!("review.move", number = before.turns() + 1, report = report(&before, action));
            let praise = praise.map(|praise| match praise {
                Praise::Best => say!("review.best"),
                Praise::NoMistakes => say!("review.no-mistakes"),
            });
            paragraph(&[Some(played), praise, standing.map(outlook)])
        }
    }
}

fn harm(before: &Position, harm: Harm) -> String {
    let (number, other) = (before.turns() + 1, before.to_move().other());
    match harm {
        Harm::Lost => say!("review.lost", number = number),
        Harm::WinSlipped => say!("review.win-slipped", number = number),
        Harm::AllowedDraw => say!("review.allowed-draw", number = number, other = other),
        Harm::AllowedPoints(points) => {
            say!("review.allowed-points", number = number, other = other, count = points)
        }
        Harm::AllowedWinAtOnce => say!("review.allowed-win", number = number, other = other),
        Harm::AllowedTwoThreats => say!("review.allowed-threats", number = number, other = other),
        Harm::AllowedVanishing => say!("review.allowed-vanishing", number = number, other = other),
        Harm::AllowedForcedWin => say!("review.allowed-force", number = number, other = other),
        Harm::Seeming { slip, .. } => match slip {
            Slip::GaveBoard(board) => {
                say!("review.gave-board", number = number, other = other, board = board)
            }
            Slip::MissedBoard(board) => say!("review.missed-board", number = number, board = board),
            Slip::GaveFreeMove => say!("review.gave-free-move", number = number, other = other),
            Slip::Other => say!("review.seems-poor", number = number),
        },
    }
}

fn wrong(before: &Position, fault: Fault) -> String {
    let (number, other) = (before.turns() + 1, before.to_move().other());
    // In Ultimate a move can block one threat, and send the opponent to another.
    let threatened = fault.reply.and_then(|reply| before.passed().after(reply));
    let was_threatened = threatened.is_some_and(|after| after.outcome() == Some(Outcome::Won(other)));
    match (fault.flag, fault.harm) {
        (Some(Flag::MissedWin), _) => say!("review.missed-win", number = number),
        (Some(Flag::MissedBlock), _) if was_threatened => {
            say!("review.missed-block", number = number, other = other)
        }
        (Some(Flag::MissedBlock | Flag::GaveWin), _) => {
            say!("review.allowed-win", number = number, other = other)
        }
        (_, Some(done)) => harm(before, done),
        _ => say!("review.lost-sooner", number = number),
    }
}

/// `standing` is for X, before the move.
fn instead(before: &Position, fault: Fault, standing: Option<Assessment>) -> String {
    let place = place(before, fault.better);
    let is_proved = matches!(standing, Some(Assessment::Proved(_)));
    let is_won = standing.is_some_and(|standing| standing.sign() != 0);
    capitalised(match (fault.flag, fault.harm) {
        (Some(Flag::MissedWin), _) => say!("review.would-win", place = place),
        (_, Some(Harm::Seeming { .. })) => say!("review.looks-better", place = place),
        (_, Some(_)) if is_won => say!("review.would-win", place = place),
        (_, Some(_)) => say!("review.would-draw", place = place),
        _ if is_proved => say!("review.would-last", place = place),
        _ => say!("review.looks-better", place = place),
    })
}

fn quiz(before: &Position, action: Action, guess: Guess, is_own: bool) -> String {
    let mark = before.to_move();
    capitalised(match (guess, action) {
        (Guess::Checking(_), _) => say!("review.checking"),
        (Guess::Wrong(chosen), _) => say!("review.wrong", place = place(before, chosen)),
        (Guess::Right { chosen, is_proved: true }, _) => say!("review.right", place = place(before, chosen)),
        (Guess::Right { chosen, .. }, _) => say!("review.seems-right", place = place(before, chosen)),
        (_, Action::Place(played)) if is_own => say!("review.ask-you", place = place(before, played)),
        (_, Action::Place(played)) => say!("review.ask", mark = mark, place = place(before, played)),
        _ => say!("review.ask-no-move", mark = mark),
    })
}

/// A key moment's label.
pub fn moment_name(ply: usize, fault: Fault, is_opponents: bool) -> String {
    match fault.flag {
        _ if is_opponents => say!("moment.theirs", number = ply),
        Some(Flag::MissedWin) => say!("moment.missed-win", number = ply),
        Some(Flag::MissedBlock) => say!("moment.missed-block", number = ply),
        Some(Flag::GaveWin) => say!("moment.gave-win", number = ply),
        Some(Flag::LostSooner) => say!("moment.lost-sooner", number = ply),
        None => say!("moment.mistake", number = ply),
    }
}

/// `standing` is for X.
fn outlook(standing: Assessment) -> String {
    let (mark, standing) =
        if standing.sign() < 0 { (Mark::O, standing.reversed()) } else { (Mark::X, standing) };
    match standing {
        Assessment::Estimated(0) => say!("review.outlook-level"),
        Assessment::Estimated(_) => say!("review.outlook-ahead", mark = mark),
        Assessment::Proved(Forecast::Win(Some(moves))) => {
            say!("review.outlook-wins-in", mark = mark, moves = moves)
        }
        Assessment::Proved(Forecast::Win(None)) => say!("review.outlook-wins", mark = mark),
        Assessment::Proved(Forecast::Lead(lead @ 1..)) => {
            say!("review.outlook-wins-by", mark = mark, lead = lead)
        }
        Assessment::Proved(_) => say!("review.outlook-draw"),
    }
}

pub(super) fn puzzle(standing: Standing) -> String {
    match standing {
        Standing::Loading => say!("puzzle.loading"),
        Standing::Start(moves) => say!("puzzle.start", moves = moves),
        Standing::FindTheWin => say!("puzzle.find-the-win"),
        Standing::Right(moves) => say!("puzzle.right", moves = moves),
        Standing::Defending => say!("puzzle.defending"),
        Standing::Refuted(Forecast::Loss(_)) => say!("puzzle.too-slow"),
        Standing::Refuted(Forecast::Win(_) | Forecast::Lead(1..)) => say!("puzzle.loses"),
        Standing::Refuted(_) => say!("puzzle.draws"),
        Standing::Solved => say!("puzzle.solved"),
    }
}
