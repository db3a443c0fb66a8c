//! A room that has sockets or errands on this server: its committed state, and what waits to be done to it.

use noughts_game::live::{Code, Refusal, Request};
use noughts_game::referee::Millis;
use tracing::error;

use super::channels::{Ask, ErrandReply, Guest, GuestId};
use super::draft::{Draft, Version, expiry};
use super::guesses::Guesses;
use super::guests::Guests;
use crate::limits::Limits;
use crate::metrics;
use crate::room::{Errand, Room, ServerId};
use crate::store::{Roster, Row};

pub struct OpenRoom {
    /// Or else why there is none.
    committed: Result<Version, Refusal>,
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
    guests: Guests,
    asks: Vec<Ask>,
    errands: Vec<(Errand, Option<ErrandReply>)>,
}

impl Default for OpenRoom {
    fn default() -> Self {
        Self {
            committed: Err(Refusal::Unavailable),
            is_stale: true,
            is_waiting: false,
            has_work: false,
            was_cut_off: false,
            wake_at: None,
            arrivals: Vec::new(),
            arrivals_read_for: 0,
            guests: Guests::default(),
            asks: Vec::new(),
            errands: Vec::new(),
        }
    }
}

impl OpenRoom {
    pub fn enter(&mut self, guest: Guest) {
        self.arrivals.push(guest);
        // They may come from another server, having seen a version that we have not yet heard of.
        self.is_stale = true;
    }

    pub fn ask(&mut self, ask: Ask) {
        match ask.request {
            Request::Hidden(is_hidden) => self.guests.set_hidden(ask.guest, is_hidden),
            _ => self.asks.push(ask),
        }
    }

    pub fn run(&mut self, errand: Errand, reply: Option<ErrandReply>) {
        self.errands.push((errand, reply));
        self.is_stale = true;
    }

    pub fn leave(&mut self, id: GuestId) {
        self.guests.remove(id);
    }

    pub fn is_deserted(&self) -> bool {
        self.guests.len() == 0 && self.arrivals.is_empty()
    }

    /// Whether the store may list a player as being on this server.
    pub fn was_ever_read(&self) -> bool {
        self.committed.is_ok()
    }

    pub fn is_held_outside(&self, servers: &[ServerId]) -> bool {
        self.committed.as_ref().is_ok_and(|committed| committed.room.is_held_outside(servers))
    }

    /// When something will happen with nobody asking.
    pub fn next_event(&self) -> Option<Millis> {
        let Version { room, expires_at, .. } = self.committed.as_ref().ok()?;
        Some(room.state().referee.time_out_at().map_or(*expires_at, |time| time.min(*expires_at)))
    }

    pub fn begin_read(&mut self) {
        (self.is_stale, self.is_waiting, self.arrivals_read_for) = (false, true, self.arrivals.len());
    }

    pub fn finish_read(&mut self, code: Code, row: Option<Row>, limits: &Limits) {
        // Reading a room replays its round, which may be very long.
        if let (Ok(known), Some(row)) = (&mut self.committed, &row)
            && known.snapshot.state == row.state
            && known.room.seats_text() == row.seats
        {
            known.expires_at = row.expires_at;
            return;
        }
        let read = |row: Row| match Room::read(&row.state, &row.seats, limits) {
            Some(room) => Ok(Version::new(room, row.expires_at)),
            None if row.state.is_empty() => Err(Refusal::ExpiredRoom),
            None => {
                error!(room = %code, "cannot read a stored room, which a later server may have made");
                Err(Refusal::Unavailable)
            }
        };
        self.committed = row.ok_or(Refusal::UnknownRoom).and_then(read);
    }

    /// Lets in the arrivals that may come in. If the room is gone, everyone is told so.
    pub fn admit(&mut self, guesses: &mut Guesses, limits: &Limits, now: Millis) {
        if self.committed.as_ref().is_ok_and(|committed| committed.expires_at <= now) {
            self.committed = Err(Refusal::ExpiredRoom);
        }
        let room = self.committed.as_ref().map(|committed| &committed.room);
        for guest in self.arrivals.drain(..std::mem::take(&mut self.arrivals_read_for)) {
            let may_be_guessing = !room.is_ok_and(|room| room.shows_names_to(&guest.visitor));
            match room {
                // The same answer whether or not the room exists, or guessing would still pay.
                _ if may_be_guessing && !guesses.allows(guest.address, now) => {
                    guest.refuse(Refusal::TooManyCodes)
                }
                Ok(room) => self.guests.let_in(guest, room, limits),
                Err(&why) => {
                    if why == Refusal::UnknownRoom {
                        guesses.count_wrong(guest.address, now);
                    }
                    guest.refuse(why);
                }
            }
        }
        if let Err(&why) = room {
            self.guests.refuse_all(why);
        }
    }

    pub fn draft(&mut self, server: ServerId, roster: &Roster, limits: &Limits, now: Millis) -> Draft {
        (self.is_waiting, self.has_work) = (true, self.is_stale);
        let makes_up_for_failure = std::mem::take(&mut self.was_cut_off);
        let (asks, errands) = (self.asks.len(), self.errands.len());
        let mut draft = Draft { asks, errands, makes_up_for_failure, ..Draft::default() };
        let Ok(Version { room: committed, expires_at, .. }) = &self.committed else { return draft };
        let (mut room, visitors) = (committed.clone(), self.guests.visitors());
        roster.outages.iter().for_each(|&[from, to]| room.excuse(from, to));
        room.forget_stopped_servers(&roster.servers, now);
        if makes_up_for_failure {
            room.restart_turn(now);
        }
        room.attend(server, &visitors, now);
        room.wake(now);
        for Ask { guest, key, stamp, request } in &self.asks {
            match room.ask(*key, *stamp, request, limits, now) {
                Ok(()) => draft.moves += u64::from(matches!(request, Request::Move(_))),
                Err(why) => draft.refusals.push((*guest, why)),
            }
        }
        self.errands.iter().for_each(|(errand, _)| room.run(errand, limits, now));
        // Again, for whoever has just joined.
        room.attend(server, &visitors, now);
        draft.effects = room.take_effects();
        draft.next = room.advance_version(committed).then(|| {
            let expires_at =
                if draft.effects.is_use { expiry(&room, *expires_at, limits, now) } else { *expires_at };
            Version::new(room, expires_at)
        });
        draft
    }

    /// Takes a draft that has been committed, or needed no commit, and tells everyone.
    pub fn accept(&mut self, draft: Draft) {
        if let Some(next) = draft.next {
            self.committed = Ok(next);
        }
        self.is_waiting = false;
        metrics::count_moves(draft.moves);
        for reply in self.errands.drain(..draft.errands).filter_map(|(_, reply)| reply) {
            if let Ok(committed) = &self.committed {
                let _ = reply.send(committed.room.clone());
            }
        }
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
        self.errands.clear();
        let refusals: Vec<_> = self.asks.iter().map(|ask| (ask.guest, Refusal::NotSaved)).collect();
        self.answer(refusals.len(), &refusals);
    }

    /// Answers that many requests.
    fn answer(&mut self, count: usize, refusals: &[(GuestId, Refusal)]) {
        if let Ok(committed) = &self.committed {
            self.guests.tell(committed, &self.asks[..count], refusals);
        }
        self.asks = self.asks.split_off(count);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use noughts_game::live::Secret;
    use noughts_game::rules::{Mark, Options};
    use noughts_game::testing::game;

    use super::*;
    use crate::room::{Key, Plan};

    #[test]
    fn a_row_that_has_not_changed_is_not_replayed() {
        let (code, key, limits) =
            (Code::from_bits(1), Key::of(&Secret::from_bytes([1; 16])), Limits::default());
        let mut open = OpenRoom::default();
        let mut read = |name: &str| {
            let plan =
                Plan { game: game("classic"), options: Options::default(), mark: Mark::X, name: name.into() };
            let room = Room::new(code, key, &plan, &limits, 0).unwrap();
            open.finish_read(code, Some(Version::new(room, 1).write().row), &limits);
            open.committed.as_ref().unwrap().snapshot.clone()
        };
        let first = read("Ann");
        assert!(Arc::ptr_eq(&first, &read("Ann")));
        assert!(!Arc::ptr_eq(&first, &read("Bo")));
    }
}
