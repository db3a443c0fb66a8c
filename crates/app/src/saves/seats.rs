//! The secrets that hold seats in live rooms. Only the server's word ends one, so none is ever removed here.

use noughts_game::live::{Code, Secret};
use noughts_progress::{DeviceId, Fact, PlayerId};

use super::notes::Topic;
use super::{Saves, players};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seat {
    pub player: PlayerId,
    pub secret: Secret,
}

/// The seat that this device took in a room, or else one that the same player took on another.
pub fn find(saves: &Saves, code: Code) -> Option<Seat> {
    let (room, own) = (format!("{code}."), saves.device().0);
    players::current_first(saves).into_iter().find_map(|player| {
        let seats = Topic::Seat.all(&saves.facts, player);
        let seats =
            seats.filter_map(|(which, note)| Some((which.strip_prefix(&room)?.parse::<u32>().ok()?, note)));
        let (_, note) = seats.max_by_key(|&(device, _)| (device == own, device))?;
        Some(Seat { player, secret: Secret::parse(&note.text)? })
    })
}

pub fn keep(code: Code, seat: &Seat, device: DeviceId) -> Fact {
    Topic::Seat.note(seat.player, format!("{code}.{}", device.0), 0, seat.secret.reveal().to_owned())
}
