//! A version of a room: one that is committed, and one that is about to be.

use std::sync::Arc;

use noughts_game::live::{KEPT_ROUNDS, PastRound, Refusal, RoomState};
use noughts_game::referee::Millis;

use super::channels::{GuestId, Snapshot};
use crate::limits::Limits;
use crate::room::{Effects, Room};
use crate::store::{Row, Stage, Write};

pub struct Version {
    pub room: Room,
    pub expires_at: Millis,
    pub snapshot: Arc<Snapshot>,
}

/// A room with every waiting request applied. It is worth nothing until it is committed.
#[derive(Default)]
pub struct Draft {
    /// `None` if the requests changed nothing.
    pub next: Option<Version>,
    pub effects: Effects,
    /// How many of the waiting requests and errands it answers. More may come while it is being committed.
    pub asks: usize,
    pub errands: usize,
    pub refusals: Vec<(GuestId, Refusal)>,
    pub moves: u64,
    pub makes_up_for_failure: bool,
}

impl Version {
    pub fn new(room: Room, expires_at: Millis) -> Self {
        Self { snapshot: Arc::new(Snapshot::of(room.state())), room, expires_at }
    }

    pub fn write(&self) -> Write {
        let Self { room, expires_at, snapshot } = self;
        let stage = match room.state().results() {
            _ if room.state().has_free_seat() => Stage::Unjoined,
            0 => Stage::Joined,
            _ => Stage::Played,
        };
        let RoomState { code, version, .. } = *room.state();
        let (state, seats) = (snapshot.state.clone(), room.seats_text());
        Write::new(Row { code, version, expires_at: *expires_at, state, seats }, stage)
    }
}

impl Draft {
    pub fn write(&self) -> Option<Write> {
        let Effects { rounds, erases_rounds, .. } = &self.effects;
        let too_old = |last: &PastRound| last.number.saturating_sub(KEPT_ROUNDS);
        Some(Write {
            rounds: rounds.iter().map(|round| (round.number, round.text())).collect(),
            drops_rounds_to: if *erases_rounds {
                Write::ALL_ROUNDS
            } else {
                rounds.last().map_or(0, too_old)
            },
            ..self.next.as_ref()?.write()
        })
    }
}

/// When a room that is used now expires. It is given a little extra, so that most moves leave the index on expiry alone.
pub fn expiry(room: &Room, before: Millis, limits: &Limits, now: Millis) -> Millis {
    let keep = room.keep(limits);
    let (earliest, latest) = (now + keep, now + keep + keep / 1000);
    if (earliest..=latest).contains(&before) { before } else { latest }
}
