//! A room that has sockets on this server: its committed state, and what waits to be done to it.

use std::sync::Arc;

use noughts_game::live::{Code, Refusal, Request, RoomState};
use noughts_game::referee::Millis;
use tracing::error;

use super::channels::{Ask, Guest, GuestId, Snapshot, Update};
use super::guesses::Guesses;
use crate::limits::Limits;
use crate::metrics;
use crate::room::{Key, Room, ServerId};
use crate::store::{Row, Stage, Write};

/// One player's tabs and devices. A newer one pushes out the oldest, which may well be dead.
const SOCKETS_PER_SEAT: usize = 8;

#[derive(Default)]
pub struct OpenRoom {
    committed: Option<Committed>,
    /// Why there is no committed room.
    absence: Option<Refusal>,
    /// Whether the store must be read before anything more is done.
    pub is_stale: bool,
    /// Whether it is being read or committed.
    pub is_waiting: bool,
    /// Whether anything has happened since its last draft.
    pub has_work: bool,
    /// Whether the store has failed since the last commit, during which nobody could move.
    pub was_cut_off: bool,
    /// Its place in the hub's timers.
    pub wake_at: Option<Millis>,
    arrivals: Vec<Guest>,
    /// How many of them had come when the latest read began. The rest wait for another.
    arrivals_read_for: usize,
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
#[derive(Default)]
pub struct Draft {
    /// `None` if the requests changed nothing.
    next: Option<Committed>,
    /// How many of the waiting requests it answers. More may come while it is being committed.
    asks: usize,
    refusals: Vec<(GuestId, Refusal)>,
    moves: u64,
    makes_up_for_failure: bool,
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

    pub fn write(&self) -> Option<Write> {
        self.next.as_ref().map(|next| write(&next.room, next.expires_at, next.snapshot.state.clone()))
    }
}

pub fn write(room: &Room, expires_at: Millis, state: String) -> Write {
    let RoomState { code, version, referee, .. } = room.state();
    let score = referee.score();
    let stage = match score.wins[0] + score.wins[1] + score.draws {
        _ if room.state().has_free_seat() => Stage::Unjoined,
        0 => Stage::Joined,
        _ => Stage::Played,
    };
    Write::new(Row { code: *code, version: *version, expires_at, state, seats: room.seats_text() }, stage)
}

/// When a room that is used now expires. It is given a little extra, so that most moves leave the index on expiry alone.
pub fn expiry(room: &Room, before: Millis, limits: &Limits, now: Millis) -> Millis {
    let keep = if room.state().has_free_seat() { limits.keep_unjoined } else { limits.keep };
    let (earliest, latest) = (now + keep, now + keep + keep / 1000);
    if (earliest..=latest).contains(&before) { before } else { latest }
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

    pub fn was_never_read(&self) -> bool {
        self.committed.is_none() && self.is_deserted()
    }

    pub fn is_held_outside(&self, servers: &[ServerId]) -> bool {
        self.committed.as_ref().is_some_and(|committed| committed.room.is_held_outside(servers))
    }

    /// When something will happen with nobody asking.
    pub fn next_event(&self) -> Option<Millis> {
        let Committed { room, expires_at, .. } = self.committed.as_ref()?;
        Some(room.state().referee.time_out_at().map_or(*expires_at, |time| time.min(*expires_at)))
    }

    pub fn begin_read(&mut self) {
        (self.is_stale, self.is_waiting, self.arrivals_read_for) = (false, true, self.arrivals.len());
    }

    pub fn finish_read(&mut self, code: Code, row: Option<Row>, limits: &Limits) {
        // Reading a room replays its round, which may be very long.
        if let Some((known, row)) = self.committed.as_mut().zip(row.as_ref())
            && known.snapshot.state == row.state
            && known.room.seats_text() == row.seats
        {
            known.expires_at = row.expires_at;
            return;
        }
        let read = |row: Row| match Room::read(&row.state, &row.seats, limits) {
            Some(room) => Ok(Committed::new(room, row.expires_at, row.state)),
            None if row.state.is_empty() => Err(Refusal::ExpiredRoom),
            None => {
                error!(room = %code, "cannot read a stored room, which a later server may have made");
                Err(Refusal::Unavailable)
            }
        };
        let found = row.ok_or(Refusal::UnknownRoom).and_then(read);
        self.absence = found.as_ref().err().copied();
        self.committed = found.ok();
    }

    /// Lets in the arrivals that may come in. If the room is gone, everyone is told so.
    pub fn admit(&mut self, guesses: &mut Guesses, limits: &Limits, now: Millis) {
        if self.committed.take_if(|committed| committed.expires_at <= now).is_some() {
            self.absence = Some(Refusal::ExpiredRoom);
        }
        let arrivals: Vec<Guest> =
            self.arrivals.drain(..std::mem::take(&mut self.arrivals_read_for)).collect();
        for guest in arrivals {
            let room = self.committed.as_ref().map(|committed| &committed.room);
            let has_seat = |key: Key| room.is_some_and(|room| room.seat(key).is_some());
            let watchers = self.guests.iter().filter(|Seen(other, _)| !has_seat(other.key)).count();
            // Whoever will take the free seat comes in as a watcher.
            let most =
                limits.max_watchers + usize::from(room.is_some_and(|room| room.state().has_free_seat()));
            let refusal = match self.absence {
                _ if has_seat(guest.key) => None,
                // The same answer whether or not the room exists, or guessing would still pay.
                _ if !guesses.allows(guest.address, now) => Some(Refusal::TooManyCodes),
                Some(Refusal::UnknownRoom) => {
                    guesses.count_wrong(guest.address, now);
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

    pub fn draft(&mut self, server: ServerId, alive: &[ServerId], limits: &Limits, now: Millis) -> Draft {
        (self.is_waiting, self.has_work) = (true, self.is_stale);
        let makes_up_for_failure = std::mem::take(&mut self.was_cut_off);
        let mut draft = Draft { asks: self.asks.len(), makes_up_for_failure, ..Draft::default() };
        let Some(Committed { room: committed, expires_at, .. }) = &self.committed else { return draft };
        let connected: Vec<Key> = self.guests.iter().map(|Seen(guest, _)| guest.key).collect();
        let mut room = committed.clone();
        room.forget_stopped_servers(alive, now);
        if makes_up_for_failure {
            room.restart_turn(now);
        }
        room.note_presence(server, &connected, limits, now);
        room.wake(now);
        for Ask { guest, key, stamp, request } in &self.asks {
            let is_new_move = matches!(request, Request::Move(_)) && room.state().is_current(*stamp, request);
            match room.ask(*key, *stamp, request, limits, now) {
                Ok(()) => draft.moves += u64::from(is_new_move),
                Err(why) => draft.refusals.push((*guest, why)),
            }
        }
        // Again, for whoever has just joined.
        room.note_presence(server, &connected, limits, now);
        draft.next = room.advance_version(committed).then(|| {
            // A copy has none of the spare room that a growing record takes, which is as much again.
            Committed::new(room.clone(), expiry(&room, *expires_at, limits, now), room.state().text())
        });
        draft
    }

    /// Takes a draft that has been committed, or needed no commit, and tells everyone.
    pub fn accept(&mut self, draft: Draft) {
        self.committed = draft.next.or(self.committed.take());
        self.is_waiting = false;
        metrics::count_moves(draft.moves);
        let before = self.guests.len();
        self.answer(draft.asks, &draft.refusals);
        // A socket was dropped, which may mean that a player has left.
        self.has_work |= self.guests.len() < before;
    }

    /// For a draft of a version that turned out not to be the latest.
    pub fn discard(&mut self, draft: &Draft) {
        (self.is_stale, self.is_waiting) = (true, false);
        self.was_cut_off |= draft.makes_up_for_failure;
    }

    /// Tells those who wait that the store has failed them.
    pub fn fail(&mut self) {
        (self.is_stale, self.is_waiting, self.was_cut_off) = (true, false, true);
        self.arrivals_read_for = 0;
        self.arrivals.drain(..).for_each(|guest| guest.refuse(Refusal::Unavailable));
        let refusals: Vec<_> = self.asks.iter().map(|ask| (ask.guest, Refusal::NotSaved)).collect();
        self.answer(refusals.len(), &refusals);
    }

    /// Answers that many requests. Whoever asked gets the state even if it has not changed: it is the answer to a repeat.
    fn answer(&mut self, count: usize, refusals: &[(GuestId, Refusal)]) {
        let later = self.asks.split_off(count);
        let asks = std::mem::replace(&mut self.asks, later);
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

#[cfg(test)]
mod tests {
    use noughts_game::live::Secret;
    use noughts_game::rules::{Mark, Options};
    use noughts_game::testing::game;

    use super::*;
    use crate::room::Plan;

    #[test]
    fn a_row_that_has_not_changed_is_not_replayed() {
        let (code, key, limits) =
            (Code::from_bits(1), Key::of(&Secret::from_bytes([1; 16])), Limits::default());
        let mut open = OpenRoom::default();
        let mut read = |name: &str| {
            let plan =
                Plan { game: game("classic"), options: Options::default(), mark: Mark::X, name: name.into() };
            let room = Room::new(code, key, &plan, &limits, 0).unwrap();
            open.finish_read(code, Some(write(&room, 1, room.state().text()).row), &limits);
            open.committed.as_ref().unwrap().snapshot.clone()
        };
        let first = read("Ann");
        assert!(Arc::ptr_eq(&first, &read("Ann")));
        assert!(!Arc::ptr_eq(&first, &read("Bo")));
    }
}
