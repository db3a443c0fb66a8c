//! My games: those under way, and the archive.

use noughts_game::address::{Address, Match, Setup};

use super::{Command, Input, Remark, Screen, Shared, Signal, Unsent, World};
use crate::round::Round;
use crate::saves::archive::PastGame;
use crate::saves::tables::Table;

#[derive(Default)]
pub struct MyGames {
    pub under_way: Vec<Table>,
    pub past: Vec<PastGame>,
    pub overlay: Option<Overlay>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Overlay {
    /// Of the entry with this name.
    ConfirmDelete(String),
    Link(Unsent),
}

/// Games are named by their entries.
#[derive(Clone)]
pub enum Act {
    Share(String),
    AskToDelete(String),
    Delete,
    Close,
}

impl Screen for MyGames {
    type Act = Act;

    fn update(&mut self, input: Input<Act>, world: &World<'_>) -> Vec<Command> {
        match input {
            Input::Act(Act::Share(name)) => {
                let past = self.past.iter().find(|past| past.name == name);
                return past
                    .map(|past| Command::Share(link_to_look_at(&past.round), None))
                    .into_iter()
                    .collect();
            }
            Input::Act(Act::AskToDelete(name)) => self.overlay = Some(Overlay::ConfirmDelete(name)),
            Input::Act(Act::Delete) => {
                if let Some(Overlay::ConfirmDelete(name)) = self.overlay.take() {
                    world.saves.remove(&name);
                    self.load(world);
                    return vec![Command::Announce(Remark::Deleted)];
                }
            }
            Input::Act(Act::Close) => self.overlay = None,
            Input::Signal(Signal::Shared(Shared::Unsent(unsent))) => {
                self.overlay = Some(Overlay::Link(unsent))
            }
            Input::Signal(Signal::Wake) => self.load(world),
            Input::Signal(_) => {}
        }
        Vec::new()
    }
}

impl MyGames {
    fn load(&mut self, world: &World<'_>) {
        self.under_way = world.saves.tables();
        self.under_way.retain(|table| table.round.awaits_play());
        self.past = world.saves.past_games(None);
    }
}

/// A game that was given up could be played on from its own link, so it gets its review's.
fn link_to_look_at(round: &Round) -> String {
    let played = Match::new(Setup { by_link: false, ..round.setup() }, round.record().clone());
    if played.record.is_over() { played.link() } else { Address::Review(played).text() }
}
