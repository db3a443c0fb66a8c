//! One update's view of the world, and the commands that it has gathered.

use noughts_game::live::Request;
use noughts_game::referee::Millis;
use noughts_progress::Fact;

use super::{Command, LiveCommand, Navigation, Remark, World};
use crate::saves::Change;
use crate::saves::preferences::Preference;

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

    pub fn save(&mut self, change: Change) {
        self.commands.push(Command::Save(change));
    }

    pub fn save_all(&mut self, facts: impl IntoIterator<Item = Fact>) {
        self.commands.extend(facts.into_iter().map(|fact| Command::Save(Change::Fact(fact))));
    }

    pub fn edit<T: Preference>(&mut self, edit: impl FnOnce(&mut T)) {
        self.save(self.world.saves.edit(edit));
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
