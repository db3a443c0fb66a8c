//! What a screen has to say, as values. [`crate::words`] makes sentences of them.

use noughts_game::address::Level;
use noughts_game::live::{Phrase, Refusal};
use noughts_game::messages::Idea;
use noughts_game::puzzle::Standing;
use noughts_game::referee::Terms;
use noughts_game::rules::{Action, Game, Illegal, Mark, Move, Outcome, Position, Task};

use super::analysis::Report;
use super::commentary::Commentary;
use super::hints::Hint;
use crate::round::Who;
use crate::saves::backup::Added;
use crate::saves::tips::Tip;

#[derive(Clone, Debug, PartialEq)]
pub enum Remark {
    /// What to do next, and for whom where two share the device.
    Prompt(Task, Option<Who>),
    Thinking(Level, Game),
    /// An action was taken in that position.
    Played(Position, Action),
    Refused(Illegal),
    TookBack(Mark),
    NewRound,
    ClockStarted(u32),
    SecondsLeft(u32),
    /// The result, and the winner if there is one.
    Ended(Outcome, Option<Who>),
    /// Someone has won who is not at this device, and so gets no congratulations.
    Wins(Who),
    DrawDeclined(Level, Game),
    Looking,
    Hint(Hint),
    /// The board is showing a line, and not the game.
    Demonstrating,
    /// How many of the moves have a result so far.
    Valuing {
        known: usize,
        all: usize,
    },
    /// What the symbols on the squares mean.
    ValuesKey {
        are_leads: bool,
    },
    EstimatesKey,
    Tip(Tip),
    Helper(Pointer),
    SendLink,
    AwaitFriend,
    /// By link: what the friend did in that position.
    YourTurn(Position, Action),
    Imported(Added),
    /// A lesson's words come with its positions, and not from the catalogue.
    Lesson(String),
    Deleted,
    Review(Commentary),
    /// How the player of that mark stands in a puzzle, and its idea once that is known.
    Puzzle(Standing, Mark, Option<Idea>),
    PuzzleIdea(Idea),
    Analysis(Report),
    Live(LiveRemark),
}

impl Remark {
    /// Whether it is the coach's, a lesson's or a result. What the board itself shows needs no voice.
    pub fn is_read_aloud(&self) -> bool {
        use Remark::{
            ClockStarted, Deleted, Demonstrating, Imported, Live, Looking, NewRound, Played, Prompt,
            SecondsLeft, Thinking, TookBack, Valuing,
        };
        let is_of_board =
            matches!(self, Played(..) | TookBack(_) | NewRound | ClockStarted(_) | SecondsLeft(_));
        let is_passing = matches!(self, Prompt(..) | Thinking(..) | Looking | Demonstrating | Valuing { .. });
        !(is_of_board || is_passing || matches!(self, Imported(_) | Deleted | Live(_)))
    }
}

/// What the Helper says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pointer {
    Win,
    Block,
    /// That move loses at once.
    Doubt(Move),
}

/// What is said only in a live room.
#[derive(Clone, Debug, PartialEq)]
pub enum LiveRemark {
    TurnOf(Who),
    Reconnecting,
    Pending,
    /// A move has come too late, and is off the board again.
    Withdrawn,
    ResignationWithdrawn,
    Refused(Refusal),
    /// The player to move in that position ran out of time.
    TimeUp(Position),
    Joined(Who),
    /// They are waiting for our answer.
    Offered(Who, Terms),
    /// We are waiting for theirs.
    Asked(Who, Terms),
    Declined(Who),
    OfferWithdrawn(Who),
    /// They ended the round before both had moved.
    CalledOff(Who),
    /// A timed round's clocks start once both players are there.
    ClocksWait,
    /// Their seat has gained a device.
    NewDevice(Who),
    Watching,
    Away(Who),
    Claimable(Who),
    /// Our move has waited so long that they may claim the win.
    Overdue,
    Back(Who),
    Said(Who, Phrase),
}

impl From<LiveRemark> for Remark {
    fn from(remark: LiveRemark) -> Self {
        Self::Live(remark)
    }
}

/// A solved puzzle to share, which gives nothing away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Boast {
    pub day: u32,
    pub game: Game,
    pub moves: u32,
    pub tries: u32,
    pub streak: u32,
    /// Whether the coach gave a move away.
    pub is_helped: bool,
}
