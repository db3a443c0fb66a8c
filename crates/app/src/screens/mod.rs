//! Each screen's state as a plain reducer: it takes an input and the world as it is, and returns commands.

pub mod aids;
pub mod analysis;
pub mod choices;
pub mod commentary;
pub mod copy;
mod demonstration;
pub mod feedback;
pub mod friends;
pub mod hints;
pub mod join;
pub mod join_device;
pub mod last_rounds;
pub mod learn;
pub mod lesson;
pub mod menu;
pub mod mistakes;
pub mod moments;
pub mod my_games;
pub mod play;
pub mod players;
pub mod puzzle;
pub mod quiz;
mod remark;
pub mod review;
pub mod room;
pub mod route;
pub mod settings;
pub mod sifter;
pub mod statistics;
mod step;
#[cfg(test)]
mod tests;
mod thinking;
mod tips;

use noughts_game::messages::{Answer, Question};
use noughts_game::referee::{Millis, RoundId};
use noughts_game::rules::Mark;
use noughts_progress::{PlayerId, copy as protocol};

pub use remark::{Boast, LiveRemark, Pointer, Remark};
use step::Step;
pub use thinking::Thinking;

use crate::round::Date;
use crate::saves::aids::Aid;
use crate::saves::backup::Members;
use crate::saves::joining::Joining;
use crate::saves::puzzles::SolvedDays;
use crate::saves::{Change, Saves};

/// How often a screen that shows the day looks at the date. A timer set for midnight would stall while a phone sleeps.
const DATE_CHECK: Millis = 20_000;

pub trait Screen {
    /// What the player can do there.
    type Act;

    fn update(&mut self, input: Input<Self::Act>, world: &World<'_>) -> Vec<Command>;

    /// Whether whoever is using it wants it read aloud.
    fn is_read_aloud(&self, saves: &Saves) -> bool {
        Aid::ReadAloud.is_on(saves, saves.player())
    }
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

    fn new_player_id(&self) -> PlayerId {
        PlayerId((self.entropy as u32).max(1))
    }

    fn solved_days(&self) -> SolvedDays {
        SolvedDays::of(self.saves, self.today, self.date)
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
    /// The screen has opened, time has passed, the saves have changed, or the page was hidden or shown.
    Wake,
    Heard(Answer),
    ThinkerFailed,
    Shared(Shared),
    Socket(noughts_game::live::Input),
    /// What came of a [`CopyCommand`]. It is `None` if the server did not answer.
    Copy(Option<protocol::Answer>),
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
    /// Saves are made before any other command, and the screen is then woken to see them.
    Save(Change),
    Copy(CopyCommand),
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
    /// Asks the server about all of this device's seats. The answer comes as a change in the saves.
    AskForRooms,
}

/// Makes the changes that are among some commands. Whether they changed anything.
pub fn apply_saves(commands: &[Command], saves: &mut Saves) -> bool {
    let mut has_changed = false;
    for command in commands {
        if let Command::Save(change) = command {
            has_changed |= saves.apply(change.clone());
        }
    }
    has_changed
}

/// What a screen asks about the copy on the server. The page keeps that up to date by itself.
#[derive(Clone, Debug, PartialEq)]
pub enum CopyCommand {
    /// Sends and fetches changes now. It reports nothing back.
    Exchange,
    Ask(protocol::Request),
    /// Takes up the token of another device's link.
    Join(String, Joining),
    /// Leaves the copy, and then erases all that this browser holds.
    ForgetDevice,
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
