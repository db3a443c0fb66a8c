//! A room that has sockets on this server: its committed state, and what waits to be done to it.

use std::sync::Arc;

use noughts_game::live::{Code, Refusal};
use noughts_game::referee::Millis;
use tracing::error;

use super::channels::{Ask, Guest, GuestId, Snapshot, Update};
use crate::rate::AddressRate;
use crate::room::{Key, Room, ServerId};
use crate::settings::Limits;
use crate::store::Row;

/// One player's tabs and devices. A newer one pushes out the oldest, which may well be dead.
const SOCKETS_PER_SEAT: usize = 8;

#[derive(Default)]
pub struct OpenRoom {
    committed: Option<Committed>,
    /// Why there is no committed room.
    absence: Option<Refusal>,
    /// Whether the store must be read before anything more is done.
    pub is_stale: bool,
    /// Whether the store has failed since the last commit, during which nobody could move.
    was_cut_off: bool,
    /// Its place in the hub's timers.
    pub wake_at: Option<Millis>,
    arrivals: Vec<Guest>,
    guests: Vec<Seen>,
    asks: Vec<Ask>,
}

struct Committed {
    room: Room,
    expires_at: Millis,
    snapshot: Arc<Snapshot>,
}

/// A guest, and the version that it has been sent.
struct Seen(Guest, u32);

/// A room with every waiting request applied. It is worth nothing until it is committed.
pub struct Draft {
    /// `None` if the requests changed nothing.
    next: Option<Committed>,
    refusals: Vec<(GuestId, Refusal)>,
}

impl Committed {
    fn new(room: Room, expires_at: Millis, state: String) -> Self {
        let (code, has_free_seat) = (room.state().code, room.state().has_free_seat());
        Self { room, expires_at, snapshot: Arc::new(Snapshot { code, state, has_free_seat }) }
    }
}

impl Draft {
    pub fn is_change(&self) -> bool {
        self.next.is_some()
    }

    pub fn row(&self) -> Option<Row> {
        self.next.as_ref().map(|next| row(&next.room, next.expires_at, next.snapshot.state.clone()))
    }
}

pub fn row(room: &Room, expires_at: Millis, state: String) -> Row {
    Row {
        code: room.state().code,
        version: room.state().version,
        expires_at,
        state,
        seats: room.seats_text(),
    }
}

impl OpenRoom {
    pub fn enter(&mut self, guest: Guest) {
        self.arrivals.push(guest);
        // They may come from another server, having seen a version that we have not yet heard of.
        self.is_stale = true;
    }

    pub fn ask(&mut self, ask: Ask) {
        self.asks.push(ask);
    }

    pub fn leave(&mut self, id: GuestId) {
        self.guests.retain(|Seen(guest, _)| guest.id != id);
    }

    pub fn is_deserted(&self) -> bool {
        self.guests.is_empty() && self.arrivals.is_empty()
    }

    pub fn is_held_outside(&self, servers: &[ServerId]) -> bool {
        self.committed.as_ref().is_some_and(|committed| committed.room.is_held_outside(servers))
    }

    /// When something will happen with nobody asking.
    pub fn next_event(&self) -> Option<Millis> {
        let Committed { room, expires_at, .. } = self.committed.as_ref()?;
        Some(room.state().referee.time_out_at().map_or(*expires_at, |time| time.min(*expires_at)))
    }

    pub fn refresh(&mut self, code: Code, row: Option<Row>, limits: &Limits) {
        let read = |row: Row| match Room::read(&row.state, &row.seats, limits) {
            Some(room) => Ok(Committed::new(room, row.expires_at, row.state)),
            None if row.state.is_empty() => Err(Refusal::ExpiredRoom),
            None => {
                error!(room = %code, "cannot read a stored room, which a later server may have made");
                Err(Refusal::Unavailable)
            }
        };
        let found = row.ok_or(Refusal::UnknownRoom).and_then(read);
        (self.absence, self.is_stale) = (found.as_ref().err().copied(), false);
        self.committed = found.ok();
    }

    /// Lets in the arrivals that may come in. If the room is gone, everyone is told so.
    pub fn admit(&mut self, wrong_codes: &mut AddressRate, limits: &Limits, now: Millis) {
        if self.committed.take_if(|committed| committed.expires_at <= now).is_some() {
            self.absence = Some(Refusal::ExpiredRoom);
        }
        for guest in std::mem::take(&mut self.arrivals) {
            let room = self.committed.as_ref().map(|committed| &committed.room);
            let has_seat = |key: Key| room.is_some_and(|room| room.seat(key).is_some());
            let watchers = self.guests.iter().filter(|Seen(other, _)| !has_seat(other.key)).count();
            // Whoever will take the free seat comes in as a watcher.
            let most =
                limits.max_watchers + usize::from(room.is_some_and(|room| room.state().has_free_seat()));
            let refusal = match self.absence {
                _ if has_seat(guest.key) => None,
                // The same answer whether or not the room exists, or guessing would still pay.
                _ if !wrong_codes.has_room(guest.address, now) => Some(Refusal::TooManyCodes),
                Some(Refusal::UnknownRoom) => {
                    wrong_codes.spend(guest.address, now);
                    self.absence
                }
                Some(why) => Some(why),
                None => (watchers >= most).then_some(Refusal::FullRoom),
            };
            match refusal {
                Some(why) => guest.refuse(why),
                None => self.seat(guest),
            }
        }
        if let Some(why) = self.absence {
            self.guests.drain(..).for_each(|Seen(guest, _)| guest.refuse(why));
        }
    }

    fn seat(&mut self, guest: Guest) {
        let same_key: Vec<_> =
            self.guests.iter().filter(|seen| seen.0.key == guest.key).map(|seen| seen.0.id).collect();
        if same_key.len() >= SOCKETS_PER_SEAT {
            self.leave(same_key[0]);
        }
        self.guests.push(Seen(guest, 0));
    }

    pub fn draft(&self, server: ServerId, alive: &[ServerId], limits: &Limits, now: Millis) -> Draft {
        let Some(Committed { room: committed, .. }) = &self.committed else {
            return Draft { next: None, refusals: Vec::new() };
        };
        let connected: Vec<Key> = self.guests.iter().map(|Seen(guest, _)| guest.key).collect();
        let mut room = committed.clone();
        room.forget_stopped_servers(alive, now);
        if self.was_cut_off {
            room.restart_turn(now);
        }
        room.note_presence(server, &connected, limits, now);
        room.wake(now);
        let answer =
            |ask: &Ask| Some((ask.guest, room.ask(ask.key, ask.stamp, &ask.request, limits, now).err()?));
        let refusals = self.asks.iter().filter_map(answer).collect();
        // Again, for whoever has just joined.
        room.note_presence(server, &connected, limits, now);
        let next = room.advance_version(committed).then(|| {
            let keep = if room.state().has_free_seat() { limits.keep_unjoined } else { limits.keep };
            let state = room.state().text();
            // A copy has none of the spare room that a growing record takes, which is as much again.
            Committed::new(room.clone(), now + keep, state)
        });
        Draft { next, refusals }
    }

    /// Takes a draft that has been committed, or needed no commit, and tells everyone. True if that lost a guest.
    pub fn accept(&mut self, draft: Draft) -> bool {
        self.committed = draft.next.or(self.committed.take());
        self.was_cut_off = false;
        let before = self.guests.len();
        self.answer(&draft.refusals);
        self.guests.len() < before
    }

    /// Tells those who wait that the store has failed them.
    pub fn fail(&mut self) {
        (self.is_stale, self.was_cut_off) = (true, true);
        self.arrivals.drain(..).for_each(|guest| guest.refuse(Refusal::Unavailable));
        let refusals: Vec<_> = self.asks.iter().map(|ask| (ask.guest, Refusal::NotSaved)).collect();
        self.answer(&refusals);
    }

    /// Whoever asked gets the state even if it has not changed: it is the answer to a repeat.
    fn answer(&mut self, refusals: &[(GuestId, Refusal)]) {
        let asks = std::mem::take(&mut self.asks);
        let Some(Committed { room, snapshot, .. }) = &self.committed else { return };
        let version = room.state().version;
        self.guests.retain_mut(|Seen(guest, seen)| {
            let is_due =
                std::mem::replace(seen, version) != version || asks.iter().any(|ask| ask.guest == guest.id);
            let state = is_due.then(|| Update::State(snapshot.clone(), room.seat(guest.key)));
            let refused =
                refusals.iter().filter(|&&(id, _)| id == guest.id).map(|&(_, why)| Update::Refused(why));
            state.into_iter().chain(refused).all(|update| guest.tell(update))
        });
    }
}
