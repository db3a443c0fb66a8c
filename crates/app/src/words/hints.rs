//! Hints, in words.

use noughts_game::messages::{Assessment, Forecast, Reason};
use noughts_game::rules::Move;

use super::board::place;
use super::{capitalised, paragraph, rival};
use crate::say;
use crate::screens::hints::Hint;

pub(super) fn hint(hint: &Hint) -> String {
    let other = match hint.against {
        Some(level) => rival(level, hint.position.game()),
        None => hint.position.to_move().other().to_string(),
    };
    if hint.is_nudge {
        return in_sentences(&nudge(hint.advice.reason, &other));
    }
    in_sentences(&paragraph(&[Some(reason(hint, &other)), outlook(hint, &other)]))
}

/// Any of a hint's sentences may begin with a slot.
fn in_sentences(text: &str) -> String {
    text.split_inclusive(' ').fold(String::new(), |said, word| {
        let is_first = said.is_empty() || said.trim_end().ends_with(['.', '?', '!']);
        said + &if is_first { capitalised(word.into()) } else { word.into() }
    })
}

/// Says what to look for, and not where.
fn nudge(reason: Reason, other: &str) -> String {
    match reason {
        Reason::WinsNow | Reason::CompletesLine => say!("nudge.win"),
        Reason::TwoThreats | Reason::Stacked => say!("nudge.fork"),
        Reason::ForcingRun | Reason::Forces => say!("nudge.force", other = other),
        Reason::Blocks | Reason::TooManyThreats => say!("nudge.block", other = other),
        Reason::StopsFork | Reason::StopsRun | Reason::FacesRun => say!("nudge.danger", other = other),
        Reason::NotUnder | Reason::NoSafeMove | Reason::GuardsGame => say!("nudge.under", other = other),
        Reason::GivesWay | Reason::LaysThreat | Reason::SavesThreat => say!("nudge.above"),
        Reason::Vanishing | Reason::Awaits | Reason::FalseAlarm => say!("nudge.leaving", other = other),
        Reason::Scores => say!("nudge.score"),
        Reason::Denies => say!("nudge.deny", other = other),
        Reason::Opens => say!("nudge.open"),
        Reason::Closes | Reason::Spoils | Reason::SavesBoard => say!("nudge.spoil", other = other),
        Reason::Mirrors => say!("nudge.mirror"),
        Reason::Corners | Reason::LeavesTrap => say!("nudge.trap", other = other),
        Reason::AvoidsLine | Reason::KeepsApart | Reason::FewestLines | Reason::Cornered => {
            say!("nudge.apart")
        }
        Reason::Centre
        | Reason::Builds
        | Reason::MostLines
        | Reason::NoLinesLeft
        | Reason::ThreatensBoard => say!("nudge.lines"),
        Reason::OnlyDraw | Reason::Verdict | Reason::NoBoardsInLine => say!("nudge.quiet"),
        Reason::TakesBoard | Reason::LinesUpBoards => say!("nudge.board"),
        Reason::LeavesNoDefence
        | Reason::GivesBoard
        | Reason::GivesFreeMove
        | Reason::KeepsFromBoard
        | Reason::DeniesFreeMove
        | Reason::SendsToQuietBoard => say!("nudge.send", other = other),
    }
}

fn reason(Hint { position, advice, .. }: &Hint, other: &str) -> String {
    let (number, named) = (advice.number, place(position, Move(advice.number)));
    let place = place(position, advice.chosen);
    match advice.reason {
        Reason::WinsNow => say!("hint.wins-now", place = place),
        Reason::TwoThreats => say!("hint.two-threats", place = place, other = other),
        Reason::Vanishing => say!("hint.vanishing", place = place, other = other, cell = number),
        Reason::ForcingRun => say!("hint.forcing-run", place = place, other = other, count = number),
        Reason::Corners => say!("hint.corners", place = place, other = other),
        Reason::Blocks => say!("hint.blocks", place = place, other = other),
        Reason::TooManyThreats => say!("hint.too-many-threats", place = place, other = other),
        Reason::NoSafeMove => say!("hint.no-safe-move", place = place, other = other),
        Reason::StopsFork => say!("hint.stops-fork", place = place, other = other),
        Reason::StopsRun => say!("hint.stops-run", place = place, other = other),
        Reason::FacesRun => say!("hint.faces-run", place = place, other = other, named = named),
        Reason::Forces => say!("hint.forces", place = place, other = other, named = named),
        Reason::Stacked => say!("hint.stacked", place = place, named = named),
        Reason::GivesWay => say!("hint.gives-way", place = place, other = other, named = named),
        Reason::LaysThreat => say!("hint.lays-threat", place = place, other = other, named = named),
        Reason::NotUnder => say!("hint.not-under", place = place, other = other, named = named),
        Reason::SavesThreat => say!("hint.saves-threat", place = place, other = other, named = named),
        Reason::Awaits => say!("hint.awaits", place = place, other = other, cell = number),
        Reason::FalseAlarm => say!("hint.false-alarm", place = place, other = other, cell = number),
        Reason::Scores => say!("hint.scores", place = place, count = number),
        Reason::Denies => say!("hint.denies", place = place, other = other, count = number),
        Reason::Opens => say!("hint.opens", place = place, count = number),
        Reason::Closes => say!("hint.closes", place = place, other = other, squares = number),
        Reason::Mirrors => say!("hint.mirrors", place = place),
        Reason::AvoidsLine => say!("hint.avoids-line", place = place, named = named),
        Reason::LeavesTrap => say!("hint.leaves-trap", place = place, other = other, named = named),
        Reason::KeepsApart => say!("hint.keeps-apart", place = place),
        Reason::FewestLines if number == 0 => say!("hint.on-no-line", place = place),
        Reason::FewestLines => say!("hint.fewest-lines", place = place),
        Reason::Cornered => say!("hint.cornered", place = place),
        Reason::NoLinesLeft => say!("hint.no-lines-left", place = place),
        Reason::Centre => say!("hint.centre", place = place),
        Reason::Builds => say!("hint.builds", place = place, count = number),
        Reason::Spoils => say!("hint.spoils", place = place, other = other, count = number),
        Reason::MostLines => say!("hint.most-lines", place = place, count = number),
        Reason::OnlyDraw => say!("hint.only-draw", place = place),
        Reason::Verdict => verdict(advice.outlook, &place, other),
        Reason::CompletesLine => say!("hint.completes-line", place = place),
        Reason::LeavesNoDefence => say!("hint.leaves-no-defence", place = place),
        Reason::LinesUpBoards => say!("hint.lines-up-boards", place = place, board = number),
        Reason::TakesBoard => say!("hint.takes-board", place = place),
        Reason::GuardsGame => say!("hint.guards-game", place = place, other = other, board = number),
        Reason::SavesBoard => say!("hint.saves-board", place = place, other = other),
        Reason::GivesBoard => say!("hint.gives-board", place = place, other = other, board = number),
        Reason::GivesFreeMove => say!("hint.gives-free-move", place = place, other = other),
        Reason::ThreatensBoard => say!("hint.threatens-board", place = place),
        Reason::KeepsFromBoard => say!("hint.keeps-from-board", place = place, other = other, board = number),
        Reason::DeniesFreeMove => say!("hint.denies-free-move", place = place, other = other),
        Reason::NoBoardsInLine => say!("hint.no-boards-in-line", place = place),
        Reason::SendsToQuietBoard => {
            say!("hint.sends-to-quiet-board", place = place, other = other, board = number)
        }
    }
}

fn verdict(outlook: Assessment, place: &str, other: &str) -> String {
    let Assessment::Proved(forecast) = outlook else { return say!("hint.estimate", place = place) };
    match forecast {
        Forecast::Draw | Forecast::Lead(0) => say!("hint.draws", place = place),
        Forecast::Win(Some(moves)) => say!("hint.wins-in", place = place, moves = moves),
        Forecast::Win(None) => say!("hint.wins", place = place),
        Forecast::Lead(lead @ 1..) => say!("hint.wins-by", place = place, lead = lead),
        Forecast::Lead(lead) => say!("hint.loses-by", place = place, other = other, lead = -lead),
        Forecast::Loss(Some(_)) => say!("hint.holds-out", place = place, other = other),
        Forecast::Loss(None) => say!("hint.loses", place = place, other = other),
    }
}

/// Who wins, as a sentence apart, so that what goes with a move is not taken for its cause.
fn outlook(Hint { advice, .. }: &Hint, other: &str) -> Option<String> {
    let tells_outcome = matches!(
        advice.reason,
        Reason::WinsNow
            | Reason::Vanishing
            | Reason::Corners
            | Reason::Verdict
            | Reason::TooManyThreats
            | Reason::NoSafeMove
            | Reason::FacesRun
            | Reason::Cornered
            | Reason::CompletesLine
            | Reason::LeavesNoDefence
    );
    Some(match advice.outlook {
        _ if tells_outcome => return None,
        Assessment::Estimated(_) => say!("hint.then-estimate"),
        Assessment::Proved(Forecast::Win(Some(moves))) => say!("hint.then-wins-in", moves = moves),
        Assessment::Proved(Forecast::Win(None)) => say!("hint.then-wins"),
        Assessment::Proved(Forecast::Lead(lead @ 1..)) => say!("hint.then-wins-by", lead = lead),
        Assessment::Proved(Forecast::Loss(_) | Forecast::Lead(..=-1)) => {
            say!("hint.then-loses", other = other)
        }
        _ => return None,
    })
}
