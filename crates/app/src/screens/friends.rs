//! The player's rooms, kept up with the server. It is the Friends screen, and a part of every screen that lists or counts rooms.

use noughts_game::live::Code;
use noughts_game::referee::Millis;
use noughts_game::rules::Game;

use super::{Command, Input, Screen, Signal, Step, World, choices};
use crate::round::Date;
use crate::saves::friends::{self, Friend, Parting};
use crate::saves::inquiry::{self, Contact, Heard};

/// How often the server is asked while the page is in view.
const BETWEEN_INQUIRIES: Millis = 20_000;

#[derive(Default)]
pub struct Friends {
    /// Those that wait for the player come first.
    pub rooms: Vec<Friend>,
    pub partings: Vec<Parting>,
    /// While the server does not answer: when the rooms were last heard of.
    pub stale_since: Option<Date>,
    /// Whether the player is picking the game of a new invitation.
    pub is_picking_game: bool,
    /// When the server was last asked, and about how many seats.
    asked: Option<(Millis, usize)>,
}

#[derive(Clone, Copy)]
pub enum Act {
    /// The news of a parting has been read.
    Dismiss(Code),
    Invite,
    InviteTo(Game),
    Close,
}

impl Friends {
    /// How many rooms wait for the player.
    pub fn waiting(&self) -> usize {
        self.rooms.iter().take_while(|friend| friend.needs_attention()).count()
    }

    /// Reads the rooms from the saves, and asks the server if it is time to.
    pub(super) fn refresh(&mut self, world: &World<'_>) -> Vec<Command> {
        let (saves, player) = (world.saves, world.saves.player());
        (self.rooms, self.partings) = (friends::all(saves, player), friends::partings(saves, player));
        let latest =
            self.rooms.iter().map(|friend| friend.date).max().filter(|_| saves.contact == Contact::Silent);
        self.stale_since = latest.map(|date| date.max(saves.get::<Heard>().0));

        let (mut step, seats) = (Step::new(world), inquiry::seats(saves).len());
        if world.is_hidden || seats == 0 {
            self.asked = None;
            return step.commands;
        }
        // More seats can come at any time, from another tab or from the server's copy.
        if self.asked.is_none_or(|(then, known)| world.now >= then + BETWEEN_INQUIRIES || seats > known) {
            self.asked = Some((world.now, seats));
            step.commands.push(Command::AskForRooms);
        }
        step.wake_at(self.asked.map(|(then, _)| then + BETWEEN_INQUIRIES));
        step.commands
    }
}

impl Screen for Friends {
    type Act = Act;

    fn update(&mut self, input: Input<Act>, world: &World<'_>) -> Vec<Command> {
        let mut step = Step::new(world);
        match input {
            Input::Act(Act::Dismiss(code)) => step.save_all(friends::dismiss(world.saves, code)),
            Input::Act(Act::Invite) => self.is_picking_game = true,
            Input::Act(Act::InviteTo(game)) => choices::open_to_invite(game, &mut step),
            Input::Act(Act::Close) => self.is_picking_game = false,
            Input::Signal(Signal::Leave) => return Vec::new(),
            Input::Signal(_) => {}
        }
        step.commands.extend(self.refresh(world));
        step.commands
    }
}
