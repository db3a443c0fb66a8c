//! Why a best move is best.

use noughts_game::messages::{Assessment, Forecast, Reason};
use noughts_game::rules::{Cell, Cells, Move, Position};

use super::{DETAIL_BUDGET, forecast};
use crate::lookahead::{blockers, cells_of_lines_made, finishers, gain, is_for_points};
use crate::oracle::Oracle;
use crate::solvers::Bounds;

/// The first reason that is true of `chosen`, which achieves `value`, the value of the position.
pub fn find(oracle: &mut Oracle, position: &Position, chosen: Move, value: Bounds) -> Reason {
    let child = position.after(chosen).expect("a best move is legal");
    let blocks = blockers(position).contains(&chosen);
    let leads = |forecast| Reason::Leads(Assessment::Proved(forecast));
    match forecast(oracle, position, value) {
        Forecast::Lead(lead @ 0..) if gain(position, &child) > 0 => {
            Reason::Scores { points: gain(position, &child), lead }
        }
        Forecast::Lead(lead @ 0..) if blocks => Reason::Denies { lead },
        Forecast::Win(_) if child.outcome().is_some() => Reason::WinsNow,
        win @ Forecast::Win(_) => {
            tactic(position, chosen).unwrap_or(if blocks { Reason::Blocks } else { leads(win) })
        }
        Forecast::Draw if blocks => Reason::Blocks,
        Forecast::Draw | Forecast::Lead(0) if others_are_proved_to_lose(oracle, position, chosen) => {
            Reason::OnlyDraw
        }
        other => leads(other),
    }
}

/// A visible way in which a winning move wins on the mover's next turn.
pub fn tactic(position: &Position, chosen: Move) -> Option<Reason> {
    let child = position.after(chosen)?;
    let wins_after_every_reply_at = |cell: Cell| {
        let wins_there = |reply: Position| finishers(&reply).contains(&position.shape().move_to(cell));
        child.children().all(|(_, reply)| wins_there(reply))
    };
    if child.outcome().is_some() || is_for_points(position) {
        None
    } else if blockers(&child).len() > 1 {
        Some(Reason::TwoThreats)
    } else {
        let leaving = child.next_to_go(child.to_move());
        leaving.filter(|&cell| wins_after_every_reply_at(cell)).map(Reason::Vanishing)
    }
}

/// The cells that a reason speaks of.
pub fn cells(reason: Reason, position: &Position, chosen: Move) -> Cells {
    let Some(child) = position.after(chosen) else { return Cells::NONE };
    match reason {
        Reason::WinsNow | Reason::Scores { .. } => cells_of_lines_made(position, chosen),
        Reason::Blocks | Reason::Denies { .. } => cells_of_lines_made(&position.passed(), chosen),
        Reason::TwoThreats => {
            blockers(&child).into_iter().map(|win| cells_of_lines_made(&child.passed(), win)).collect()
        }
        Reason::Vanishing(cell) => {
            let win = position.shape().move_to(cell);
            child.children().map(|(_, reply)| cells_of_lines_made(&reply, win)).collect()
        }
        Reason::OnlyDraw | Reason::Leads(_) => position.target(chosen).into_iter().collect(),
    }
}

fn others_are_proved_to_lose(oracle: &mut Oracle, position: &Position, chosen: Move) -> bool {
    let budget = DETAIL_BUDGET / position.legal_moves().count() as u64;
    position.children().filter(|&(other, _)| other != chosen).all(|(_, child)| {
        let known = oracle.known(&child);
        oracle.test(&child, known, 0, budget).is_some_and(|reply| reply.low > 0)
    })
}
