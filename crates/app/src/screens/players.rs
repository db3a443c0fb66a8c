//! The part of Settings in which players are added, edited and removed.

use noughts_progress::PlayerId;

use super::{Command, Input, Screen, Step, World};
use crate::saves::people::kept_name;
use crate::saves::players::{self, MOST_PLAYERS, PICTURES, Profile};
use crate::saves::preferences::Playing;

#[derive(Default)]
pub struct Players {
    pub all: Vec<Profile>,
    /// The player being added or edited.
    pub draft: Option<Profile>,
    pub is_confirming_removal: bool,
}

#[derive(Clone)]
pub enum Act {
    Add,
    Edit(PlayerId),
    Picture(u32),
    Name(String),
    Save,
    Cancel,
    /// Asks first.
    Remove,
}

impl Players {
    pub fn may_add(&self) -> bool {
        self.all.len() < MOST_PLAYERS
    }

    /// The pictures that no other player has.
    pub fn free_pictures(&self) -> impl Iterator<Item = u32> {
        let own = self.draft.as_ref().map(|draft| (draft.id, draft.picture));
        let is_taken = move |picture| {
            self.all.iter().any(|other| other.picture == picture && Some(other.id) != own.map(|own| own.0))
        };
        (0..PICTURES).filter(move |&picture| !is_taken(picture) || Some(picture) == own.map(|own| own.1))
    }

    /// The first player holds whatever the device had before there were others, and stays.
    pub fn may_remove(&self) -> bool {
        self.draft.as_ref().is_some_and(|draft| {
            draft.id != PlayerId::FIRST && self.all.iter().any(|known| known.id == draft.id)
        })
    }

    fn act(&mut self, act: Act, step: &mut Step<'_>) {
        let (saves, is_confirmed) = (step.world.saves, std::mem::take(&mut self.is_confirming_removal));
        match (act, &mut self.draft) {
            (Act::Add, _) => {
                self.draft = None;
                let new = |picture| Profile { id: step.world.new_player_id(), picture, ..Profile::default() };
                let picture = self.free_pictures().next();
                self.draft = picture.map(new);
            }
            (Act::Edit(id), _) => self.draft = Some(players::profile(saves, id)),
            (Act::Picture(picture), Some(draft)) => draft.picture = picture,
            (Act::Name(name), Some(draft)) => draft.name = kept_name(&name),
            (Act::Save, draft) => {
                // Until now the first player's name was only this device's suggestion, which no copy or export holds.
                let is_second =
                    self.all.len() == 1 && draft.as_ref().is_some_and(|draft| draft.id != PlayerId::FIRST);
                step.save_all(self.all.first().filter(|_| is_second).map(|first| first.fact(saves)));
                step.save_all(draft.take().map(|draft| draft.fact(saves)));
                step.edit(|playing: &mut Playing| playing.alias = None);
            }
            (Act::Cancel, _) if is_confirmed => {}
            (Act::Cancel, _) => self.draft = None,
            (Act::Remove, draft) if is_confirmed => {
                step.save_all(draft.take().into_iter().flat_map(|draft| players::remove(saves, draft.id)))
            }
            (Act::Remove, _) => self.is_confirming_removal = self.may_remove(),
            (Act::Picture(_) | Act::Name(_), None) => {}
        }
    }
}

impl Screen for Players {
    type Act = Act;

    fn update(&mut self, input: Input<Act>, world: &World<'_>) -> Vec<Command> {
        let mut step = Step::new(world);
        self.all = players::all(world.saves);
        if let Input::Act(act) = input {
            self.act(act, &mut step);
        }
        step.commands
    }
}
