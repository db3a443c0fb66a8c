//! The two switches for young players. They are each player's own, and follow them to other devices.

use noughts_progress::{Fact, PlayerId};

use super::Saves;
use super::notes::Topic;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aid {
    ReadAloud,
    Helper,
}

impl Aid {
    fn id(self) -> &'static str {
        ["read-aloud", "helper"][self as usize]
    }

    pub fn is_on(self, saves: &Saves, player: PlayerId) -> bool {
        Topic::Aid.find(&saves.facts, player, self.id()).is_some_and(|note| note.text == "on")
    }

    pub fn switch(self, saves: &Saves, player: PlayerId, is_on: bool) -> Fact {
        Topic::Aid.revised(&saves.facts, player, self.id(), if is_on { "on" } else { "off" }.into())
    }
}
