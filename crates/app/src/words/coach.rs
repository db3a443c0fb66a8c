//! Hints, reviews and puzzles, in words.

use noughts_game::messages::{Advice, Assessment, Forecast, Harm, Mistake, Reason};
use noughts_game::rules::{Action, Mark, Position};

use super::board::{place, report};
use super::{capitalised, paragraph};
use crate::say;
use crate::screens::Narration;
use crate::screens::puzzle::Standing;
use crate::screens::review::{Commentary, Praise};

pub(super) fn hint(position: &Position, advice: Advice) -> String {
    let (place, other) = (place(position, advice.chosen), position.to_move().other());
    capitalised(match advice.reason {
        Reason::WinsNow => say!("hint.wins-now", place = place),
        Reason::Blocks => say!("hint.blocks", place = place, other = other),
        Reason::TwoThreats => say!("hint.two-threats", place = place),
        Reason::Vanishing(cell) => say!("hint.vanishing", place = place, other = other, cell = cell.0),
        Reason::Scores { points, lead: 0 } => say!("hint.scores-to-draw", place = place, count = points),
        Reason::Scores { points, lead } => {
            say!("hint.scores-to-win", place = place, count = points, lead = lead)
        }
        Reason::Denies { lead: 0 } => say!("hint.denies-to-draw", place = place),
        Reason::Denies { lead } => say!("hint.denies-to-win", place = place, lead = lead),
        Reason::OnlyDraw => say!("hint.only-draw", place = place),
        Reason::Leads(Assessment::Estimated(_)) => say!("hint.estimate", place = place),
        Reason::Leads(Assessment::Proved(forecast)) => match forecast {
            Forecast::Draw | Forecast::Lead(0) => say!("hint.draws", place = place),
            Forecast::Win(Some(moves)) => say!("hint.wins-in", place = place, moves = moves),
            Forecast::Win(None) => say!("hint.wins", place = place),
            Forecast::Lead(lead @ 1..) => say!("hint.wins-by", place = place, lead = lead),
            Forecast::Lead(lead) => say!("hint.loses-by", place = place, other = other, lead = -lead),
            Forecast::Loss(Some(_)) => say!("hint.holds-out", place = place, other = other),
            Forecast::Loss(None) => say!("hint.loses", place = place, other = other),
        },
    })
}

pub fn narration(narration: Narration) -> String {
    match narration {
        Narration::Review(said) => commentary(said),
        Narration::Puzzle(standing) => puzzle(standing),
    }
}

fn commentary(commentary: Commentary) -> String {
    match commentary {
        Commentary::Start { outlook: standing } => {
            paragraph(&[Some(say!("review.start")), standing.map(outlook)])
        }
        Commentary::Mistake { before, action, mistake } => {
            let cause = (action == Action::TimeOut).then(|| say!("review.timed-out"));
            paragraph(&[cause, Some(harm(&before, mistake.harm)), Some(instead(&before, mistake))])
        }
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
    }
}

fn instead(before: &Position, mistake: Mistake) -> String {
    let place = place(before, mistake.better);
    capitalised(if mistake.better_wins {
        say!("review.would-win", place = place)
    } else {
        say!("review.would-draw", place = place)
    })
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

fn puzzle(standing: Standing) -> String {
    match standing {
        Standing::Loading => say!("puzzle.loading"),
        Standing::Start(moves) => say!("puzzle.start", moves = moves),
        Standing::Right(moves) => say!("puzzle.right", moves = moves),
        Standing::Defending => say!("puzzle.defending"),
        Standing::Refuted(Forecast::Loss(_)) => say!("puzzle.too-slow"),
        Standing::Refuted(Forecast::Win(_)) => say!("puzzle.loses"),
        Standing::Refuted(_) => say!("puzzle.draws"),
        Standing::Solved => say!("puzzle.solved"),
    }
}
