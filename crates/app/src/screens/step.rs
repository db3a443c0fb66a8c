//! One update's view of the world, and the commands that it has gathered.

use noughts_game::live::Request;
use noughts_game::referee::Millis;

use super::{Command, LiveCommand, Navigation, Remark, World};

pub(super) struct Step<'a> {
    pub world: &'a World<'a>,
    pub commands: Vec<Command>,
    /// For the server's referee, in a live room.
    pub requests: Vec<Request>,
}

impl<'a> Step<'a> {
    pub fn new(world: &'a World<'a>) -> Self {
        Self { world, commands: Vec::new(), requests: Vec::new() }
    }

    pub fn announce(&mut self, remark: Remark) {
        self.commands.push(Command::Announce(remark));
    }

    pub fn go(&mut self, navigation: Navigation) {
        self.commands.push(Command::Go(navigation));
    }

    pub fn live(&mut self, command: LiveCommand) {
        self.commands.push(Command::Live(command));
    }

    pub fn wake_at(&mut self, time: Option<Millis>) {
        self.commands.extend(time.map(|time| Command::WakeIn(time.saturating_sub(self.world.now))));
    }
}
