//! Joining another device's copy. Both have a first player with one number, so this device's players must be renumbered
//! before any fact is exchanged. The server's answer may be lost, so the plan is stored first, and it is carried out when
//! the copy's number is seen to change. A link to the copy that this device has already therefore changes nothing.

use noughts_game::fields::{FieldWriter, Fields};
use noughts_progress::PlayerId;

use super::players::{self, Profile};
use super::preferences::{self, KeepsCopy, Preference};
use super::records::key_of;
use super::{Change, Saves};
use crate::round::Date;

/// The server takes a link for this long, so an older plan can no longer come true.
pub(crate) const LINK_LIFE: Date = 600;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Joining {
    /// The player of this device's who asked, and the same person's number in the copy, if they are in it.
    pub player: PlayerId,
    pub same_as: Option<PlayerId>,
    /// For this device's first player, unless they are the same person as someone in the copy.
    pub new_id: PlayerId,
    /// When it was asked for. It is 0 once the server has answered.
    pub date: Date,
}

impl Preference for Option<Joining> {
    const NAME: &str = "joining";

    fn read(fields: Fields<'_>) -> Option<Self> {
        let ([player, new_id, date], same_as) =
            (fields.numbers("plan")?, fields.number("same").map(PlayerId));
        Some(Some(Joining { player: PlayerId(player), same_as, new_id: PlayerId(new_id), date }))
    }

    fn write(&self) -> String {
        let Some(Joining { player, same_as, new_id, date }) = *self else { return String::new() };
        let same = same_as.map(|same| same.0.to_string()).unwrap_or_default();
        FieldWriter::default().numbers("plan", &[player.0, new_id.0, date]).add("same", &same).finish()
    }
}

impl Joining {
    pub fn stored(self) -> Change {
        preferences::change(&Some(self))
    }

    /// `has_moved` says that the server has given this device another copy.
    pub(super) fn follow(self, saves: &mut Saves, has_moved: bool, date: Date) {
        if has_moved {
            self.renumber(saves);
        }
        if has_moved || self.date == 0 || date.abs_diff(self.date) > LINK_LIFE {
            saves.apply(preferences::change(&None::<Self>));
        }
    }

    fn renumbered(self, id: PlayerId) -> PlayerId {
        match self.same_as {
            Some(same) if id == self.player => same,
            _ if id == PlayerId::FIRST => self.new_id,
            _ => id,
        }
    }

    fn renumber(self, saves: &mut Saves) {
        let first = players::profile(saves, PlayerId::FIRST);
        saves.leave_copy();
        let old = std::mem::take(&mut saves.facts);
        saves.writes.records.extend(old.iter().map(|fact| (key_of(fact), None)));
        for mut fact in old.iter().cloned() {
            *fact.player_mut() = self.renumbered(*fact.player_mut());
            saves.store(fact, false);
        }
        if self.renumbered(PlayerId::FIRST) == self.new_id {
            // The copy's first player most likely has the first picture.
            saves.store(
                Profile { id: self.new_id, picture: first.picture.max(1), ..first }.fact(saves),
                false,
            );
        }
        saves.apply(players::switch_to(self.renumbered(self.player)));
        saves.apply(preferences::change(&KeepsCopy(true)));
        saves.writes.has_rekeyed = true;
    }
}
