//! The sockets that are in a room on this server: who is let in, and what each is sent.

use std::sync::Arc;

use noughts_game::live::Refusal;

use super::channels::{Ask, Guest, GuestId, Snapshot, Update};
use super::draft::Version;
use crate::limits::Limits;
use crate::room::{Room, Visitor};

/// One device's tabs. A newer one pushes out the oldest, which may well be dead.
const SOCKETS_PER_KEY: usize = 8;

#[derive(Default)]
pub struct Guests(Vec<Seen>);

/// A guest, and the version that it has been sent.
struct Seen(Guest, u32);

impl Guests {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn visitors(&self) -> Vec<Visitor> {
        self.0.iter().map(|Seen(guest, _)| guest.visitor).collect()
    }

    pub fn let_in(&mut self, guest: Guest, room: &Room, limits: &Limits) {
        let watchers = self.0.iter().filter(|Seen(other, _)| room.seat(other.visitor.key).is_none()).count();
        // Whoever will take the free seat comes in as a watcher.
        let most = limits.max_watchers + usize::from(room.state().has_free_seat());
        if watchers >= most && !room.is_expected(&guest.visitor) {
            return guest.refuse(Refusal::FullRoom);
        }
        let is_same = |Seen(other, _): &Seen| other.visitor.key == guest.visitor.key;
        if self.0.iter().filter(|seen| is_same(seen)).count() >= SOCKETS_PER_KEY
            && let Some(oldest) = self.0.iter().position(is_same)
        {
            self.0.remove(oldest).0.refuse(Refusal::Displaced);
        }
        self.0.push(Seen(guest, 0));
    }

    pub fn set_hidden(&mut self, id: GuestId, is_hidden: bool) {
        if let Some(Seen(guest, _)) = self.0.iter_mut().find(|Seen(guest, _)| guest.id == id) {
            guest.visitor.is_hidden = is_hidden;
        }
    }

    pub fn remove(&mut self, id: GuestId) {
        self.0.retain(|Seen(guest, _)| guest.id != id);
    }

    pub fn refuse_all(&mut self, why: Refusal) {
        self.0.drain(..).for_each(|Seen(guest, _)| guest.refuse(why));
    }

    /// Whoever asked gets the state even if it has not changed: it is the answer to a repeat.
    pub fn tell(&mut self, committed: &Version, asks: &[Ask], refusals: &[(GuestId, Refusal)]) {
        let Version { room, snapshot, .. } = committed;
        let version = room.state().version;
        let mut anonymous = None;
        self.0.retain_mut(|Seen(guest, seen)| {
            if let Some(why) = room.refusal_for(guest.visitor.key) {
                guest.tell(Update::Refused(why));
                return false;
            }
            let is_due =
                std::mem::replace(seen, version) != version || asks.iter().any(|ask| ask.guest == guest.id);
            let state = is_due.then(|| {
                let snapshot = if room.shows_names_to(&guest.visitor) {
                    snapshot
                } else {
                    anonymous.get_or_insert_with(|| Arc::new(Snapshot::of(&room.state().anonymous())))
                };
                Update::State(snapshot.clone(), room.seat(guest.visitor.key))
            });
            let refused =
                refusals.iter().filter(|&&(id, _)| id == guest.id).map(|&(_, why)| Update::Refused(why));
            state.into_iter().chain(refused).all(|update| guest.tell(update))
        });
    }
}
