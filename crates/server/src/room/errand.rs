//! What is done to a room with no socket in it. Nobody becomes present by an errand.

use noughts_game::live::friends::{PushChange, SeatInquiry, Standing};
use noughts_game::live::{Refusal, Request, Stamp};
use noughts_game::referee::Millis;

use super::{Key, Room, ServerId};
use crate::limits::Limits;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Errand {
    /// The menu has asked about a seat.
    Visit { key: Key, unsent: Option<(Stamp, Request)>, push: Option<PushChange> },
    /// A push service has said that this endpoint is no more.
    Unsubscribe(String),
}

impl Errand {
    pub fn of(seat: &SeatInquiry, push: Option<&PushChange>) -> Self {
        Self::Visit { key: Key::of(&seat.secret), unsent: seat.unsent.clone(), push: push.cloned() }
    }
}

impl Room {
    pub fn run(&mut self, errand: &Errand, limits: &Limits, now: Millis) {
        match errand {
            Errand::Visit { key, unsent, push } => {
                let Some(player) = self.seat(*key).filter(|_| self.closing.is_none()) else { return };
                if let Some(change) = push {
                    self.seats[player as usize].change_push(change);
                }
                if let Some((stamp, request)) = unsent {
                    // The room, as it is reported, shows whether it was carried out.
                    let _ = self.ask(*key, *stamp, request, limits, now);
                }
            }
            Errand::Unsubscribe(endpoint) => {
                let change = PushChange::Off(endpoint.clone());
                self.seats.iter_mut().for_each(|seat| seat.change_push(&change));
            }
        }
    }

    /// Whether there is anything to commit before the errand can be answered. Mostly there is not.
    pub fn needs(&self, errand: &Errand, alive: &[ServerId], limits: &Limits, now: Millis) -> bool {
        if matches!(errand, Errand::Visit { key, .. } if self.seat(*key).is_none()) {
            return false;
        }
        let mut draft = self.clone();
        draft.forget_stopped_servers(alive, now);
        draft.wake(now);
        draft.run(errand, limits, now);
        draft != *self
    }

    /// What the menu is told, but for the past rounds.
    pub fn standing(&self, key: Key) -> Standing {
        match (self.seat(key), self.refusal_for(key)) {
            (None, _) => Standing::Gone(Refusal::UnknownRoom),
            (Some(_), Some(why)) => Standing::Gone(why),
            (Some(you), None) => {
                Standing::Open { room: Box::new(self.state.clone()), you, rounds: Vec::new() }
            }
        }
    }
}
