//! The analysis board, in words.

use noughts_game::messages::{Assessment, Forecast};
use noughts_game::rules::{Mark, Outcome};

use super::board::place;
use super::{bad_address, paragraph};
use crate::say;
use crate::screens::analysis::Report;

pub(super) fn report(report: &Report) -> String {
    match report {
        Report::Looking => say!("analysis.looking"),
        Report::Standing(position, standing, best, is_finished) => paragraph(&[
            Some(outlook(position.to_move(), *standing)),
            Some(match (is_finished, place(position, *best)) {
                (true, place) => say!("analysis.best", place = place),
                (false, place) => say!("analysis.best-so-far", place = place),
            }),
        ]),
        Report::Over(Outcome::Won(mark)) => say!("analysis.won", mark = mark),
        Report::Over(Outcome::Draw) => say!("analysis.drawn"),
        Report::Unreadable(why) => bad_address(why),
        Report::Copied(true) => say!("analysis.copied"),
        Report::Copied(false) => say!("analysis.not-copied"),
    }
}

fn outlook(mover: Mark, standing: Assessment) -> String {
    let (mark, standing) =
        if standing.sign() < 0 { (mover.other(), standing.reversed()) } else { (mover, standing) };
    match standing {
        Assessment::Estimated(lean) => say!("analysis.chances", mark = mark, percent = percent(lean)),
        Assessment::Proved(Forecast::Win(Some(moves))) => {
            say!("analysis.wins-in", mark = mark, moves = moves)
        }
        Assessment::Proved(Forecast::Win(None)) => say!("analysis.wins", mark = mark),
        Assessment::Proved(Forecast::Lead(lead @ 1..)) => say!("analysis.wins-by", mark = mark, lead = lead),
        Assessment::Proved(_) => say!("analysis.draw"),
    }
}

/// An estimate as the score to expect, where a draw is worth 50.
pub fn percent(lean: i32) -> i32 {
    50 + lean / 2
}
