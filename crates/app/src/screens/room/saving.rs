//! What this device keeps of a room: its seat, its last board, and a request that has yet to arrive.

use noughts_game::live::{Client, Code, Destination, Hello, Refusal};

use super::Room;
use crate::saves::seats::{self, Seat};
use crate::saves::{friends, unsent};
use crate::screens::{Command, Step, World};

impl Room {
    /// Takes up a seat that this browser holds, as after a reload, or after Join was pressed in another tab.
    pub(super) fn take_saved_seat(&mut self, world: &World<'_>) {
        let (hello, Some(code), None) = (self.client.hello(), self.code(), self.client.you()) else { return };
        if let Some(seat) = seats::find(world.saves, code).filter(|seat| seat.secret != hello.secret) {
            self.player = seat.player;
            self.start_afresh(Hello { secret: seat.secret, ..hello.clone() }, world);
        }
    }

    /// Connects anew, and until then shows what this device last knew of the room.
    pub(super) fn start_afresh(&mut self, hello: Hello, world: &World<'_>) {
        let known = self.code().and_then(|code| friends::find(world.saves, code));
        let client = Client::new(hello);
        (self.problem, self.game) = (None, None);
        self.client = match known {
            Some(friend) => {
                self.unsent = unsent::find(world.saves, friend.room.code);
                client.resuming(friend.room, friend.you, self.unsent.clone())
            }
            None => client,
        };
    }

    pub(super) fn save_seat(&self, step: &mut Step<'_>) {
        step.save_all(self.code().map(|code| seats::keep(code, &self.seat(), step.world.saves.device())));
    }

    /// Keeps the room for the menu, counts a round that has ended, and fetches any that this device has missed.
    pub(super) fn save_room(&self, step: &mut Step<'_>) {
        let (Some(room), Some(you)) = (self.client.room(), self.client.you()) else { return };
        let (saves, seat) = (step.world.saves, self.seat());
        self.save_seat(step);
        step.save_all(friends::hear(saves, &seat, you, room, step.world.date));
        let earlier_results = room.results() - u32::from(room.referee.outcome().is_some());
        if earlier_results > 0
            && friends::find(saves, room.code).map_or(0, |known| known.after) < earlier_results
        {
            step.commands.push(Command::AskForRooms);
        }
    }

    /// Only a change is written, or this tab would erase what another tab has yet to send.
    pub(super) fn save_unsent(&mut self, step: &mut Step<'_>) {
        let (Some(code), request) = (self.code(), self.client.unsent()) else { return };
        let is_changed = request != self.unsent.as_ref().map(|(stamp, request)| (*stamp, request));
        if is_changed && self.problem.is_none() {
            self.unsent = request.map(|(stamp, request)| (stamp, request.clone()));
            step.save(unsent::keep(step.world.saves, code, request));
        }
    }

    pub(super) fn forget_room(&mut self, why: Refusal, step: &mut Step<'_>) {
        let Some(code) = self.code() else { return };
        step.save_all(friends::forget(step.world.saves, code, why));
        if self.unsent.take().is_some() {
            step.save(unsent::keep(step.world.saves, code, None));
        }
    }

    fn code(&self) -> Option<Code> {
        if let Destination::Room(code) = self.client.hello().destination { Some(code) } else { None }
    }

    fn seat(&self) -> Seat {
        Seat { player: self.player, secret: self.client.hello().secret.clone() }
    }
}
