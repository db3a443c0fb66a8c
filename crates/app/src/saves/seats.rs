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
    players::current_first(saves).into_iter().find_map(|player| held_by(saves, player, code))
}

fn held_by(saves: &Saves, player: PlayerId, code: Code) -> Option<Seat> {
    let (own, seats) = (saves.device().0, Topic::Seat.beginning(&saves.facts, player, &format!("{code}.")));
    let seats = seats.filter_map(|(which, note)| Some((which.split_once('.')?.1.parse::<u32>().ok()?, note)));
    let (_, note) = seats.max_by_key(|&(device, _)| (device == own, device))?;
    Some(Seat { player, secret: Secret::parse(&note.text)? })
}

/// A player's seat in each of their rooms.
pub fn of(saves: &Saves, player: PlayerId) -> Vec<(Code, Seat)> {
    let code = |(which, _): (&str, _)| Code::parse(which.split_once('.')?.0);
    let mut codes: Vec<Code> = Topic::Seat.all(&saves.facts, player).filter_map(code).collect();
    codes.dedup();
    codes.into_iter().filter_map(|code| Some((code, held_by(saves, player, code)?))).collect()
}

pub fn keep(code: Code, seat: &Seat, device: DeviceId) -> Fact {
    Topic::Seat.note(seat.player, format!("{code}.{}", device.0), 0, seat.secret.reveal().to_owned())
}
