//! The people who share a device, each with progress of their own. Someone who plays alone is never shown any of this.

use noughts_game::fields::{FieldWriter, Fields};
use noughts_game::referee::Player;
use noughts_progress::{Fact, PlayerId, RoundKey};

use super::notes::Topic;
use super::people::{People, kept_name};
use super::preferences::{self, Playing};
use super::sorting::sorted;
use super::{Change, Saves, rounds, saving};
use crate::round::Round;

/// How many pictures there are to choose from.
pub const PICTURES: u32 = 8;
/// Each player has a picture that no other has.
pub const MOST_PLAYERS: usize = PICTURES as usize;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Profile {
    pub id: PlayerId,
    pub picture: u32,
    /// Empty if they gave none.
    pub name: String,
    pub is_removed: bool,
}

impl Profile {
    pub fn fact(&self, saves: &Saves) -> Fact {
        let mut fields = FieldWriter::default();
        fields
            .numbers("picture", &[self.picture])
            .text("name", &self.name)
            .switch("removed", self.is_removed);
        Topic::Player.revised(&saves.facts, self.id, "", fields.finish())
    }
}

/// The first player has no note until they are edited, and goes by the name that the device suggests.
pub fn profile(saves: &Saves, id: PlayerId) -> Profile {
    let Some(note) = Topic::Player.find(&saves.facts, id, "") else {
        let [name, _] = saves.get::<People>().0;
        return Profile { id, name, ..Profile::default() };
    };
    let fields = Fields(&note.text);
    Profile {
        id,
        picture: fields.number("picture").unwrap_or(0) % PICTURES,
        name: kept_name(&fields.text("name").unwrap_or_default()),
        is_removed: fields.switch("removed") == Some(true),
    }
}

/// The first player, and then the others.
pub fn all(saves: &Saves) -> Vec<Profile> {
    saves
        .facts
        .players()
        .into_iter()
        .map(|id| profile(saves, id))
        .filter(|profile| !profile.is_removed)
        .collect()
}

fn exists(saves: &Saves, id: PlayerId) -> bool {
    id == PlayerId::FIRST
        || Topic::Player.find(&saves.facts, id, "").is_some() && !profile(saves, id).is_removed
}

pub(super) fn current(saves: &Saves) -> PlayerId {
    Some(saves.get::<Playing>().player).filter(|&id| exists(saves, id)).unwrap_or(PlayerId::FIRST)
}

pub(super) fn current_first(saves: &Saves) -> Vec<PlayerId> {
    let current = current(saves);
    sorted(saves.facts.players().into_iter().filter(|&id| exists(saves, id)), |&id| {
        [(id != current).into(), 0]
    })
}

/// The player who sits opposite in new games on this device, unless that is a guest.
pub fn partner(saves: &Saves) -> Option<Profile> {
    let partner = saves.get::<Playing>().partner.filter(|&id| id != current(saves) && exists(saves, id));
    partner.map(|id| profile(saves, id))
}

/// The other player who has a saved round.
pub(super) fn partner_in(saves: &Saves, round: &Round) -> Option<PlayerId> {
    let has_it = |&player: &PlayerId| {
        player != round.key.player && rounds::is_taken(saves, RoundKey { player, ..round.key })
    };
    round.shared_as.and_then(|_| saves.facts.players().into_iter().find(has_it))
}

/// For a new series: the current player's name, and the last guest's.
pub fn suggested_names(saves: &Saves) -> [String; 2] {
    let [_, guest] = saves.get::<People>().0;
    [saves.get::<Playing>().alias.unwrap_or_else(|| profile(saves, current(saves)).name), guest]
}

/// Changes one of the names to suggest.
pub fn rename(saves: &Saves, player: Player, typed: &str) -> Change {
    let (id, name) = (current(saves), kept_name(typed));
    if player == Player::One && Topic::Player.find(&saves.facts, id, "").is_some() {
        return saves.edit(|playing: &mut Playing| playing.alias = Some(name));
    }
    saves.edit(|people: &mut People| people.0[player as usize] = name)
}

pub fn switch_to(player: PlayerId) -> Change {
    preferences::change(&Playing { player, ..Playing::default() })
}

/// Hides a player, deletes their rounds and blanks their seats and rooms.
pub fn remove(saves: &Saves, id: PlayerId) -> Vec<Fact> {
    let removed = Profile { id, is_removed: true, ..Profile::default() }.fact(saves);
    let blanked = |topic: Topic| {
        topic
            .all(&saves.facts, id)
            .map(move |(which, _)| topic.revised(&saves.facts, id, which, String::new()))
    };
    let seats = Topic::OF_ROOMS.into_iter().flat_map(blanked);
    saves
        .facts
        .rounds(id)
        .map(|round| saving::delete(saves, round.key))
        .chain(seats)
        .chain([removed])
        .collect()
}
