//! A hint's first step, in words: what to look for, and not where.

use noughts_game::messages::{Advice, Reason};
use noughts_game::rules::Position;

use super::paragraph;
use super::points::{is_most_points_tied, later_points};
use crate::say;

pub(super) fn nudge(position: &Position, advice: &Advice, other: &str) -> String {
    let look_for = what_to_look_for(position, advice.reason, other);
    paragraph(&[later_points(position, advice.chosen), Some(look_for), caveat(position, advice)])
}

/// What a nudge must add where, taken at its word, it would fit a wrong move too.
fn caveat(position: &Position, advice: &Advice) -> Option<String> {
    match advice.reason {
        Reason::Scores if is_most_points_tied(position) => Some(say!("nudge.tie")),
        Reason::Denies if is_most_points_tied(&position.passed()) => Some(say!("nudge.tie")),
        _ if advice.is_shared => Some(say!("hint.shared")),
        Reason::Builds | Reason::Spoils | Reason::DoublesUp if position.can_repeat() => {
            Some(say!("nudge.staying"))
        }
        _ => None,
    }
}

fn what_to_look_for(position: &Position, reason: Reason, other: &str) -> String {
    match reason {
        Reason::WinsNow | Reason::CompletesLine => say!("nudge.win"),
        Reason::TwoThreats | Reason::Stacked => say!("nudge.fork"),
        Reason::ForcingRun => say!("nudge.run"),
        Reason::Forces => say!("nudge.force", other = other),
        Reason::Diverts => say!("nudge.divert", other = other),
        Reason::Prepares => say!("nudge.prepare"),
        Reason::Blocks => say!("nudge.block", other = other),
        Reason::TooManyThreats => say!("nudge.too-many-threats", other = other),
        Reason::StopsFork => say!("nudge.stop-fork", other = other),
        Reason::StopsRun | Reason::FacesRun | Reason::Sidesteps => say!("nudge.stop-run", other = other),
        Reason::NotUnder | Reason::GuardsGame => say!("nudge.under", other = other),
        Reason::NoSafeMove => say!("nudge.no-safe-move", other = other),
        Reason::FirstToGo => say!("nudge.first-to-go"),
        Reason::StaysOff => say!("nudge.stays-off", other = other),
        Reason::ForksLater => say!("nudge.fork-later"),
        Reason::GivesWay | Reason::LaysThreat | Reason::SavesThreat => say!("nudge.above"),
        Reason::Vanishing | Reason::FalseAlarm => say!("nudge.leaving", other = other),
        Reason::Scores => say!("nudge.score"),
        Reason::Denies => say!("nudge.deny", other = other),
        Reason::Opens => say!("nudge.open"),
        Reason::Closes => say!("nudge.close", other = other),
        Reason::Spoils => say!("nudge.spoil", other = other),
        Reason::Mirrors => say!("nudge.mirror"),
        Reason::Corners => say!("nudge.corner", other = other),
        Reason::LeavesTrap => say!("nudge.trap", other = other),
        Reason::AvoidsLine => say!("nudge.own-line"),
        Reason::KeepsApart => say!("nudge.apart"),
        Reason::FewestLines => say!("nudge.fewest-lines"),
        Reason::KeepsSafeSquares => say!("nudge.safe-squares"),
        Reason::Cornered => say!("nudge.cornered"),
        Reason::Centre | Reason::MostLines => say!("nudge.lines"),
        Reason::Builds => say!("nudge.build"),
        Reason::DoublesUp => say!("nudge.doubles-up", other = other),
        Reason::NoLinesLeft => say!("nudge.no-lines"),
        Reason::NoBoardsInLine => say!("nudge.no-boards"),
        Reason::LastSquare => say!("nudge.last-square"),
        Reason::Waits => say!("nudge.quiet", other = other),
        Reason::WinsLater | Reason::LosesLater | Reason::Holds | Reason::Sends | Reason::Verdict => {
            look_ahead(position, other)
        }
        Reason::TakesBoard => say!("nudge.board"),
        Reason::LinesUpBoards => say!("nudge.line-up"),
        Reason::SavesBoard => say!("nudge.save-board", other = other),
        Reason::ThreatensBoard | Reason::ThreatensGame => say!("nudge.two-in-board"),
        Reason::DeniesFreeMove => say!("nudge.free-move", other = other),
        Reason::LeavesNoDefence => say!("nudge.finish"),
        Reason::KeepsFromBoard => say!("nudge.keep-from-board", other = other),
        Reason::SendsToQuietBoard => say!("nudge.send", other = other),
        Reason::GivesLoneBoard => say!("nudge.lone-board", other = other),
    }
}

/// What to follow in this kind of game, when no rule of thumb finds the move.
fn look_ahead(position: &Position, other: &str) -> String {
    if position.shape().has_groups {
        say!("nudge.send-ahead", other = other)
    } else if !position.lines_win() {
        say!("nudge.safe-squares")
    } else if position.can_repeat() && !position.taken().is_empty() {
        say!("nudge.outlast")
    } else {
        say!("nudge.look-ahead", other = other)
    }
}
