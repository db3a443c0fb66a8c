//! What this device keeps of a room: its seat, and its rounds.

use noughts_game::live::{Client, Code, Destination, Hello};

use super::Room;
use crate::round::Round;
use crate::saves::seats::{self, Seat};
use crate::saves::{results, rounds, saving};
use crate::screens::{Step, World};

impl Room {
    /// Takes up a seat that this browser holds, as after a reload, or after Join was pressed in another tab.
    pub(super) fn take_saved_seat(&mut self, world: &World<'_>) {
        let hello = self.client.hello();
        let (Destination::Room(code), None) = (&hello.destination, self.client.you()) else { return };
        if let Some(seat) = seats::find(world.saves, *code).filter(|seat| seat.secret != hello.secret) {
            self.player = seat.player;
            self.client = Client::new(Hello { secret: seat.secret, ..hello.clone() });
        }
    }

    pub(super) fn save_seat(&self, step: &mut Step<'_>) {
        let Some(room) = self.client.room() else { return };
        let seat = Seat { player: self.player, secret: self.client.hello().secret.clone() };
        step.save_all([seats::keep(room.code, &seat, step.world.saves.device())]);
    }

    /// Puts a round that is on in the menu, and one that is over in the statistics and My games.
    pub(super) fn save_round(&self, step: &mut Step<'_>) {
        let (saves, now) = (step.world.saves, self.client.server_time(step.world.now));
        let (Some(round), Some(room)) = (self.round(step.world.date), self.client.room()) else { return };
        if round.seating.is_watching() {
            return;
        }
        self.save_seat(step);
        self.unlist(room.code, Some(&round), step);
        let has_ended_here = rounds::find(saves, round.key).is_some_and(|saved| saved.outcome().is_some());
        if round.referee.outcome().is_none() || !has_ended_here && !results::was_counted_before(saves, &round)
        {
            step.save_all(saving::save(saves, &round, now));
        }
    }

    /// Takes a room's rounds off the menu, all but `current`. The seat stays, in case the server was wrong.
    pub(super) fn unlist(&self, code: Code, current: Option<&Round>, step: &mut Step<'_>) {
        let listed =
            rounds::under_way(step.world.saves, self.player).into_iter().filter_map(|saved| saved.start());
        for round in listed.filter(|round| {
            round.seating.room() == Some(code) && current.is_none_or(|current| current.key != round.key)
        }) {
            step.save_all(saving::give_up(step.world.saves, &round));
        }
    }
}
