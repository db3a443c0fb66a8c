//! What this device keeps of a room: its seat, and its rounds.

use noughts_game::live::{Client, Destination, Hello};

use super::Room;
use crate::saves::seats::Seat;
use crate::saves::tables::Table;
use crate::screens::World;

impl Room {
    /// Takes up a seat that this browser holds, as after a reload, or after Join was pressed in another tab.
    pub(super) fn take_saved_seat(&mut self, world: &World<'_>) {
        let hello = self.client.hello();
        let (Destination::Room(code), None) = (&hello.destination, self.client.you()) else { return };
        if let Some(seat) = world.saves.seat(*code).filter(|seat| seat.secret != hello.secret) {
            self.client = Client::new(Hello { secret: seat.secret, ..hello.clone() });
        }
    }

    pub(super) fn save_seat(&self, world: &World<'_>) {
        let Some(room) = self.client.room() else { return };
        let (secret, counted) =
            (self.client.hello().secret.clone(), room.referee.outcome().map(|_| room.round_id));
        world.saves.save_seat(room.code, &Seat { secret, date: world.date, counted });
    }

    /// Puts a round that is on in the menu, and one that is over in the statistics and My games.
    pub(super) fn save_round(&self, world: &World<'_>) {
        let (Some(round), Some(_)) = (self.round(world.date), self.client.you()) else { return };
        let counted = round.seating.room().and_then(|code| world.saves.seat(code)?.counted);
        let Table { name, round } = Table::of(round);
        if round.referee.outcome().is_none() {
            world.saves.save_table(&name, &round, self.client.server_time(world.now));
        } else if counted != Some(round.id) {
            world.saves.count(&round);
            world.saves.remove(&name);
        }
        self.save_seat(world);
    }
}
