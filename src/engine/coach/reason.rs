//! Why a best move is best, in one true sentence.

use super::{DETAIL_BUDGET, forecast};
use crate::engine::lookahead::{blockers, cells_of_lines_made, finishers, lines_made};
use crate::engine::oracle::Oracle;
use crate::engine::solvers::Bounds;
use crate::protocol::Forecast;
use crate::rules::{Cell, Cells, Move, Position};
use crate::words::sentence_case;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    WinsNow,
    /// Takes the cell where the opponent would win.
    Blocks,
    /// Leaves two or more winning moves, and the opponent can stop only one.
    TwoThreats,
    /// The opponent's next move gives up this cell, and the mover then wins there.
    Vanishing(Cell),
    /// In a game that keeps score: makes this many lines, on the way to this final lead.
    Scores(usize, i32),
    /// In a game that keeps score: takes a cell where the opponent would score, on the way to this final lead.
    Denies(i32),
    OnlyDraw,
    /// Nothing to point at but where it leads.
    Leads(Forecast),
}

impl Reason {
    /// `chosen` achieves `value`, the value of the position.
    pub fn find(oracle: &mut Oracle, position: &Position, chosen: Move, value: Bounds) -> Self {
        let child = position.after(chosen).expect("a best move is legal");
        let blocks = blockers(position).contains(&chosen);
        match forecast(oracle, position, value) {
            Forecast::Lead(lead @ 0..) if lines_made(position, &child) > 0 => {
                Self::Scores(lines_made(position, &child), lead)
            }
            Forecast::Lead(lead @ 0..) if blocks => Self::Denies(lead),
            Forecast::Win(_) if child.outcome().is_some() => Self::WinsNow,
            win @ Forecast::Win(_) => {
                Self::tactic(position, chosen).unwrap_or(if blocks { Self::Blocks } else { Self::Leads(win) })
            }
            Forecast::Draw if blocks => Self::Blocks,
            Forecast::Draw | Forecast::Lead(0) if others_are_proved_to_lose(oracle, position, chosen) => {
                Self::OnlyDraw
            }
            other => Self::Leads(other),
        }
    }

    /// A visible way in which a winning move wins on the mover's next turn.
    pub fn tactic(position: &Position, chosen: Move) -> Option<Self> {
        let child = position.after(chosen)?;
        let wins_after_every_reply_at = |cell: Cell| {
            let wins_there = |reply: Position| finishers(&reply).contains(&position.shape().move_to(cell));
            child.children().all(|(_, reply)| wins_there(reply))
        };
        if child.outcome().is_some() || position.game().rules().keeps_score() {
            None
        } else if blockers(&child).len() > 1 {
            Some(Self::TwoThreats)
        } else {
            child
                .next_to_go(child.to_move())
                .filter(|&cell| wins_after_every_reply_at(cell))
                .map(Self::Vanishing)
        }
    }

    /// The cells that the sentence speaks of.
    pub fn cells(self, position: &Position, chosen: Move) -> Cells {
        let Some(child) = position.after(chosen) else { return Cells::NONE };
        match self {
            Self::WinsNow | Self::Scores(..) => cells_of_lines_made(position, chosen),
            Self::Blocks | Self::Denies(_) => cells_of_lines_made(&position.passed(), chosen),
            Self::TwoThreats => {
                blockers(&child).into_iter().map(|win| cells_of_lines_made(&child.passed(), win)).collect()
            }
            Self::Vanishing(cell) => {
                let line = |(_, reply): (Move, Position)| {
                    cells_of_lines_made(&reply, position.shape().move_to(cell))
                };
                child.children().map(line).collect()
            }
            Self::OnlyDraw | Self::Leads(_) => position.target(chosen).into_iter().collect(),
        }
    }

    pub fn sentence(self, position: &Position, chosen: Move) -> String {
        let this = move_name(position, chosen);
        let them = position.to_move().other();
        let ending = |lead: i32| if lead == 0 { "draws".into() } else { format!("wins by {lead}") };
        let text = match self {
            Self::WinsNow => format!("{this} wins now."),
            Self::Blocks => format!("{this} blocks this line of {them}’s."),
            Self::TwoThreats => format!("{this} makes two threats at once."),
            Self::Vanishing(cell) => {
                format!("{this} wins next turn: {them}’s mark in cell {} is about to vanish.", cell.0)
            }
            Self::Scores(lines, lead) => {
                format!("{this} makes {}, and {} with best play.", threes(lines), ending(lead))
            }
            Self::Denies(lead) => format!("{this} blocks a three, and {} with best play.", ending(lead)),
            Self::OnlyDraw => format!("{this} is the only move that holds the draw."),
            Self::Leads(Forecast::Draw | Forecast::Lead(0)) => format!("{this} holds the draw."),
            Self::Leads(Forecast::Win(Some(moves))) => format!("{this} wins in {moves}."),
            Self::Leads(Forecast::Win(None)) => format!("{this} wins with best play."),
            Self::Leads(Forecast::Lead(lead @ 1..)) => format!("{this} wins by {lead} with best play."),
            Self::Leads(Forecast::Lead(lead)) => {
                format!("a tough spot: {them} can force a win, but {this} keeps the gap to {}.", -lead)
            }
            Self::Leads(Forecast::Loss(Some(_))) => {
                format!("a tough spot: {them} can force a win, but {this} holds out longest.")
            }
            Self::Leads(Forecast::Loss(None)) => {
                format!("a tough spot: {them} can force a win, but it is far off. Try {this}.")
            }
        };
        sentence_case(&text)
    }
}

fn others_are_proved_to_lose(oracle: &mut Oracle, position: &Position, chosen: Move) -> bool {
    let budget = DETAIL_BUDGET / position.legal_moves().count() as u64;
    position.children().filter(|&(other, _)| other != chosen).all(|(_, child)| {
        let known = oracle.known(&child);
        oracle.test(&child, known, 0, budget).is_some_and(|reply| reply.low > 0)
    })
}

pub(super) fn threes(count: usize) -> String {
    match count {
        1 => "a three".into(),
        2 => "two threes".into(),
        _ => format!("{count} threes"),
    }
}

/// A move as a player would say it: "the top edge", "column 4", "cell 13".
pub(super) fn move_name(position: &Position, chosen: Move) -> String {
    #[rustfmt::skip]
    const THREE_BY_THREE: [&str; 9] = [
        "top left corner", "top edge", "top right corner",
        "left edge", "centre", "right edge",
        "bottom left corner", "bottom edge", "bottom right corner",
    ];
    let shape = position.shape();
    if (shape.columns, shape.rows, shape.move_count()) == (3, 3, 9) {
        format!("the {}", THREE_BY_THREE[Cell(chosen.0).index()])
    } else {
        format!("{} {}", shape.move_noun(), chosen.0)
    }
}
