//! What the coach says at one point of a review, and what it marks on the board.

use noughts_game::messages::{Advice, Assessment, Fault, Grade, Praise, Reason, Stake};
use noughts_game::rules::{Action, Cell, Cells, Move, Position};

/// A headline, and one thing on the board that goes with it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Commentary {
    pub before: Position,
    /// What was played or answered there, if the headline is about that.
    pub action: Option<Action>,
    pub headline: Headline,
    pub detail: Detail,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Headline {
    /// The outlook is for X, as is the next.
    Start {
        outlook: Option<Assessment>,
    },
    Move {
        praise: Option<Praise>,
        outlook: Option<Assessment>,
    },
    Fault(Fault),
    /// A better move is wanted.
    Ask {
        stake: Option<Stake>,
        is_own: bool,
    },
    Checking,
    /// Where the answer leads and where the best move does, for their maker.
    Answered {
        grade: Grade,
        outlook: Assessment,
        possible: Assessment,
    },
    Revealed {
        outlook: Assessment,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Detail {
    Nothing,
    /// What to look for, to find this move.
    Nudge(Advice),
    /// Why a move in `before` works.
    Reason(Advice),
    /// What the action allows.
    Reply(Advice),
    /// The action made a line that loses.
    OwnLine(Cells),
}

/// What the coach draws on a board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Marks {
    /// The squares that the words speak of.
    pub highlighted: Cells,
    /// The coach's move.
    pub suggested: Option<Cell>,
    /// A move that is yet to be on the board: an answer that is being checked, or the reply to come.
    pub foreseen: Option<Cell>,
    /// A square to keep off, such as the move that is to be bettered.
    pub barred: Option<Cell>,
}

impl Marks {
    pub fn of_advice(advice: &Advice, position: &Position) -> Self {
        let is_warning = matches!(
            advice.reason,
            Reason::NotUnder | Reason::SavesThreat | Reason::AvoidsLine | Reason::Sidesteps | Reason::Holds
        );
        Self {
            highlighted: advice.cells,
            suggested: position.target(advice.chosen).ok(),
            foreseen: None,
            barred: position.target(Move(advice.number)).ok().filter(|_| is_warning),
        }
    }
}

impl Detail {
    /// What punishes an action: the reply, or else the line that it has made for itself.
    pub(super) fn punishing(before: &Position, action: Action, reply: Option<Advice>) -> Self {
        let own_lines = before.play(action).map(|after| Cells::from_iter(after.lines(before.to_move())));
        match (reply, own_lines) {
            (Some(reply), _) => Self::Reply(reply),
            (None, Ok(cells)) if !before.lines_win() && !cells.is_empty() => Self::OwnLine(cells),
            _ => Self::Nothing,
        }
    }
}

impl Commentary {
    /// The position that the action leads to.
    pub fn after(&self) -> Position {
        self.action.and_then(|action| self.before.play(action).ok()).unwrap_or(self.before)
    }

    /// Whether the words explain a move that could have replaced the action, and so are true only of the board before it.
    pub fn looks_back(&self) -> bool {
        matches!((self.headline, self.detail), (Headline::Fault(_), Detail::Reason(_)))
    }

    pub fn marks(&self) -> Marks {
        let target = |chosen| self.before.target(chosen).ok();
        let played = if let Some(Action::Place(chosen)) = self.action { target(chosen) } else { None };
        let marks = match self.detail {
            Detail::Nothing | Detail::Nudge(_) => Marks::default(),
            Detail::Reason(advice) => Marks::of_advice(&advice, &self.before),
            Detail::Reply(reply) => {
                let foreseen = self.after().target(reply.chosen).ok();
                Marks {
                    highlighted: reply.cells | foreseen.into_iter().collect(),
                    foreseen,
                    ..Marks::default()
                }
            }
            Detail::OwnLine(highlighted) => Marks { highlighted, ..Marks::default() },
        };
        match self.headline {
            Headline::Move { praise: None, .. } => Marks { suggested: None, ..marks },
            Headline::Fault(_) if self.looks_back() => Marks { barred: played, ..marks },
            Headline::Fault(Fault { better: Advice { chosen: better, .. }, .. }) => {
                // A star on the opponent's reply would read as advice to them.
                Marks { suggested: target(better).filter(|&cell| marks.foreseen != Some(cell)), ..marks }
            }
            Headline::Checking => Marks { foreseen: played, ..marks },
            Headline::Ask { .. } | Headline::Answered { grade: Grade::Wrong, .. } => {
                Marks { barred: played, ..marks }
            }
            Headline::Answered { grade: Grade::Better, .. } => Marks { suggested: None, ..marks },
            _ => marks,
        }
    }
}
