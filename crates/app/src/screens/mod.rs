//! Each screen's state as a plain reducer: it takes an input and the world as it is, and returns commands.

pub mod choices;
mod demonstration;
pub mod feedback;
pub mod hints;
pub mod join;
pub mod menu;
pub mod mistakes;
pub mod moments;
pub mod my_games;
pub mod play;
pub mod puzzle;
mod remark;
pub mod review;
pub mod room;
pub mod route;
pub mod settings;
pub mod statistics;
mod step;
#[cfg(test)]
mod tests;
mod thinking;
mod tips;

use noughts_game::messages::{Answer, Question};
use noughts_game::referee::{Millis, RoundId};
use noughts_game::rules::Mark;

pub use remark::{Boast, LiveRemark, Remark};
use step::Step;
pub use thinking::Thinking;

use crate::round::Date;
use crate::saves::Saves;
use crate::saves::backup::Members;

/// How often a screen that shows the day looks at the date. A timer set for midnight would stall while a phone sleeps.
const DATE_CHECK: Millis = 20_000;

pub trait Screen {
    /// What the player can do there.
    type Act;

    fn update(&mut self, input: Input<Self::Act>, world: &World<'_>) -> Vec<Command>;
}

/// All that a screen may know of what is outside it.
pub struct World<'a> {
    pub saves: &'a Saves,
    pub now: Millis,
    pub date: Date,
    /// The number of the puzzle for the player's own calendar date.
    pub today: u32,
    pub is_hidden: bool,
    /// Random bits, new for each input.
    pub entropy: u64,
}

impl World<'_> {
    pub fn new_round_id(&self) -> RoundId {
        RoundId::from_bits(self.entropy)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Input<Act> {
    Act(Act),
    Signal(Signal),
}

/// What reaches a screen from anywhere but the player.
#[derive(Clone, Debug, PartialEq)]
pub enum Signal {
    /// The screen has opened, time has passed, another tab has saved, or the page was hidden or shown.
    Wake,
    Heard(Answer),
    ThinkerFailed,
    Shared(Shared),
    Socket(noughts_game::live::Input),
    /// The screen is about to close.
    Leave,
}

/// What came of [`Command::Share`].
#[derive(Clone, Debug, PartialEq)]
pub enum Shared {
    Sent,
    Cancelled,
    /// There was no share sheet to take it, so the page must show it.
    Unsent(Unsent),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Unsent {
    pub text: String,
    pub is_copied: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// Puts a question to the worker, starting it if need be.
    Ask(Question),
    /// Ends the worker, so that no late answer can arrive.
    StopThinking,
    /// Asks for a [`Signal::Wake`]. Only the soonest counts, and only until the next update.
    WakeIn(Millis),
    Play(Sound),
    /// Has a screen reader say it.
    Announce(Remark),
    Go(Navigation),
    /// Shares an address, with a message ahead of it if there is one.
    Share(String, Option<Boast>),
    Download(Members),
    Live(LiveCommand),
}

/// What only a live room asks of the browser.
#[derive(Clone, Debug, PartialEq)]
pub enum LiveCommand {
    /// Opens a socket in place of any other. What it does comes back as [`Signal::Socket`].
    Connect,
    Disconnect,
    Send(String),
    ShowTurnInTitle(bool),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Navigation {
    Push(String),
    /// In place of this address, and shown afresh even if it is the same.
    Replace(String),
    /// Keeps the address bar in step with the screen, without navigating.
    Follow(String),
    /// Back one screen if that is ours and not the menu, else to this address.
    Up(String),
    Menu,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sound {
    Move(Mark),
    Refused,
    Vanish,
    Point,
    Tick,
    /// The one sound that a hidden page makes.
    YourTurn,
    Win,
    Star,
    Loss,
    Draw,
}
