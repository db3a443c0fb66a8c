//! One update's view of the world, and the commands that it has gathered.

use noughts_game::referee::Millis;

use super::live::LiveCommand;
use super::{Command, Navigation, Remark, World};

pub(super) struct Step<'a> {
    pub world: &'a World<'a>,
    pub commands: Vec<Command>,
}

impl Step<'_> {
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
