//! What was wrong with a move: the blunders that anyone can see, and the harm that a mistake did.

use noughts_game::messages::{Fault, Flag, Harm, Reason};
use noughts_game::rules::{Action, Cells, Move, Position};

use super::ideas::{Explainer, winning_lines};
use crate::lookahead::is_for_points;
use crate::tactics::{cells_of_lines_made, gain, safe_moves, threats, wins};

/// A missed win, a missed block or a win given away. It needs no solver.
pub fn blunder(before: &Position, action: Action) -> Option<Fault> {
    let after = before.play(action).ok().filter(|_| action != Action::AgreeDraw)?;
    let (winning, reply) = (wins(before), wins(&after).first().copied());
    let has_won = matches!(action, Action::Place(chosen) if winning.contains(&chosen));
    if let Some(&better) = winning.first().filter(|_| !has_won) {
        let cells = cells_of_lines_made(before, better);
        return Some(Fault { flag: Some(Flag::MissedWin), harm: None, cells, better, reply: None });
    }
    let better = *safe_moves(before).first().filter(|_| reply.is_some())?;
    let flag = if threats(before).is_empty() { Flag::GaveWin } else { Flag::MissedBlock };
    Some(Fault { flag: Some(flag), harm: None, cells: winning_lines(&after), better, reply })
}

/// Whether a loss in `moves` is much sooner than one in `possible`.
pub fn is_much_sooner(moves: u32, possible: u32) -> bool {
    possible >= (2 * moves).max(moves + 3)
}

/// What a mistake did, and the cells that show it. `sign` is the opponent's result, and `reply` their best move.
pub fn harm(after: &Position, sign: i32, reply: Option<Move>) -> (Harm, Cells) {
    let Some((reply, next)) = reply.and_then(|reply| Some((reply, after.after(reply)?))) else {
        return (if sign > 0 { Harm::Lost } else { Harm::WinSlipped }, Cells::NONE);
    };
    match gain(after, &next) {
        _ if sign <= 0 => (Harm::AllowedDraw, Cells::NONE),
        points @ 1.. if is_for_points(after) => {
            (Harm::AllowedPoints(points), cells_of_lines_made(after, reply))
        }
        1.. => (Harm::AllowedWinAtOnce, cells_of_lines_made(after, reply)),
        0 => match Explainer::new(after, sign).idea(reply).map(|(_, idea)| (idea.reason, idea.cells)) {
            Some((Reason::TwoThreats, cells)) => (Harm::AllowedTwoThreats, cells),
            Some((Reason::Vanishing, cells)) => (Harm::AllowedVanishing, cells),
            Some((Reason::ForcingRun | Reason::Stacked, cells)) => (Harm::AllowedForcedWin, cells),
            _ => (Harm::AllowedForcedWin, Cells::NONE),
        },
    }
}
