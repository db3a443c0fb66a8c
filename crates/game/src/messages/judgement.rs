//! What the coach can say of a move that has been played.

use serde::{Deserialize, Serialize};

use super::{Advice, Assessment, Idea};
use crate::rules::{Mark, Position};

/// How far an estimate must fall for a move to look like a mistake, where a win is 100 and a loss -100.
const NOTABLE_FALL: u8 = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Judgement {
    /// The action's number, from 1.
    pub ply: usize,
    /// For X, before and after the action.
    pub standing: [Assessment; 2],
    /// Absent where the standing is only estimated.
    pub verdict: Option<Verdict>,
    /// Present for a mistake, for a blunder whatever the verdict, and for a move that loses sooner or by more.
    pub fault: Option<Fault>,
    /// What a move with no fault did.
    pub deed: Option<Advice>,
    pub praise: Option<Praise>,
}

impl Judgement {
    /// Of the action made in `before`. Each standing is for the player to move, before the action and after it.
    pub fn new(
        before: &Position,
        [then, now]: [Assessment; 2],
        verdict: Option<Verdict>,
        fault: Option<Fault>,
    ) -> Self {
        let standing = match before.to_move() {
            Mark::X => [then, now.reversed()],
            Mark::O => [then.reversed(), now],
        };
        Self { ply: before.turns() as usize + 1, standing, verdict, fault, deed: None, praise: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verdict {
    /// Proved as good as any other move.
    Best,
    /// Keeps the result.
    Good,
    /// Worsens the result.
    Mistake,
}

/// What was wrong with a move, and what to play instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fault {
    pub flag: Option<Flag>,
    pub stake: Stake,
    pub better: Advice,
    /// The reply that takes advantage, unless the move has ended the game.
    pub reply: Option<Advice>,
    /// Whether the move is best explained by what it allowed, and not by what it missed.
    pub is_punished: bool,
    /// What there is to learn from it.
    pub idea: Option<Idea>,
}

impl Fault {
    /// Whether its reply is proved to win.
    pub fn is_losing(&self) -> bool {
        self.reply
            .is_some_and(|reply| matches!(reply.outlook, Assessment::Proved(forecast) if forecast.sign() > 0))
    }

    /// Whether it is worth pointing out even when it is not the turning point.
    pub fn is_notable(&self) -> bool {
        self.flag.is_some() || matches!(self.stake, Stake::Win | Stake::Draw | Stake::Edge(NOTABLE_FALL..))
    }
}

/// What a better move would have brought.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stake {
    Win,
    Draw,
    /// A loss by this many points fewer.
    Points(u8),
    /// A loss that is at least this many moves further off.
    Time(u8),
    /// Nothing is proved, but the estimate fell by this much.
    Edge(u8),
}

/// A blunder that anyone can see, which may or may not change the result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Flag {
    /// The mover could have won at once.
    MissedWin,
    /// The opponent threatened to win at once, some move would have stopped that, and this one did not.
    MissedBlock,
    /// There was no such threat, some move would have kept it so, and this one lets the opponent win at once.
    GaveWin,
    /// Where a line loses: the move made one, while another square was safe.
    OwnLine,
    /// The game was lost already, but could have lasted at least twice as long, and three moves longer.
    LostSooner,
}

impl Flag {
    /// Its name in markup.
    pub fn id(self) -> &'static str {
        ["missed-win", "missed-block", "gave-win", "own-line", "lost-sooner"][self as usize]
    }
}

/// Why a move deserves credit, the least first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Praise {
    /// It met a fork or a run of threats, which some other safe-looking move would have lost to.
    TrapAvoided,
    /// Every other move was worse, though at least two of them looked safe.
    OnlyMove,
    /// It took the win that the last move had offered, which some other safe-looking move would have let go.
    MistakePunished,
    Fork,
}

impl Praise {
    /// Its name in markup.
    pub fn id(self) -> &'static str {
        ["trap-avoided", "only-move", "mistake-punished", "fork"][self as usize]
    }
}
