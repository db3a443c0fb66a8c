//! Making rooms.

use std::collections::{HashMap, HashSet};

use noughts_game::live::{Code, Refusal};
use noughts_game::referee::Player;
use tracing::debug;

use super::channels::{Guest, Job};
use super::{Hub, open_room};
use crate::room::{Plan, Room};

/// How many codes a maker tries. Even in a full server, few need a second.
const ATTEMPTS: u32 = 8;

impl Hub {
    /// Each maker ends up entering their room, or is turned away.
    pub(super) async fn make_rooms(&mut self) {
        let mut makers = std::mem::take(&mut self.makers);
        for attempt in 0..ATTEMPTS {
            if let Err(why) = self.try_codes(&mut makers, attempt).await {
                self.report(&why);
                return makers.into_iter().for_each(|(guest, _)| guest.refuse(Refusal::Unavailable));
            }
        }
        makers.into_iter().for_each(|(guest, _)| guest.refuse(Refusal::ServerFull));
    }

    /// Leaves in `makers` those whose code is someone else's.
    async fn try_codes(&mut self, makers: &mut Vec<(Guest, Plan)>, attempt: u32) -> anyhow::Result<()> {
        let code = |guest: &Guest| guest.key.code(attempt);
        let codes: Vec<Code> = makers.iter().map(|(guest, _)| code(guest)).collect();
        let mut taken: HashSet<Code> =
            self.store.load(codes.clone()).await?.iter().map(|row| row.code).collect();
        let now = self.shared.clock.now();
        let mut rows = Vec::new();
        for (guest, plan) in std::mem::take(makers) {
            if taken.insert(code(&guest)) {
                match self.new_room(&guest, &plan, code(&guest)) {
                    Ok(room) => {
                        rows.push(open_room::row(&room, now + self.limits.keep_unjoined, room.state().text()))
                    }
                    Err(why) => {
                        guest.refuse(why);
                        continue;
                    }
                }
            }
            makers.push((guest, plan));
        }
        for code in self.store.save(rows).await? {
            debug!(room = %code, "made");
        }
        // Whatever is stored now decides whose each code is, however it got there.
        let stored = self.store.load(codes).await?.into_iter().filter(|row| row.expires_at > now);
        let rooms: HashMap<Code, Room> = stored
            .filter_map(|row| Some((row.code, Room::read(&row.state, &row.seats, &self.limits)?)))
            .collect();
        let is_maker = |guest: &Guest| {
            rooms.get(&code(guest)).and_then(|room| room.seat(guest.key)) == Some(Player::One)
        };
        for (guest, _) in makers.extract_if(.., |(guest, _)| is_maker(guest)) {
            let code = code(&guest);
            self.take(Job::Enter(guest, code));
        }
        Ok(())
    }

    fn new_room(&mut self, guest: &Guest, plan: &Plan, code: Code) -> Result<Room, Refusal> {
        let now = self.shared.clock.now();
        let room = Room::new(code, guest.key, plan, &self.limits, now)?;
        if self.room_count >= self.limits.max_rooms {
            return Err(Refusal::ServerFull);
        }
        if !self.rooms_made.spend(guest.address, now) {
            return Err(Refusal::TooManyRooms);
        }
        self.room_count += 1;
        Ok(room)
    }
}
