//! What goes into the store, and what comes out.

use noughts_game::live::Code;
use noughts_game::referee::Millis;

use super::pulse::Pulse;
use super::value::Columns;
use crate::room::ServerId;

/// Stands for the address that made a room. Tens of thousands of addresses share each, so it names nobody.
pub type AddressGroup = u16;

/// Ends an insert. A new room has version 1, so it never replaces an old one.
pub(super) const UNLESS_OVERTAKEN: &str = "ON CONFLICT (code) DO UPDATE
    SET version = excluded.version, expires_at = excluded.expires_at, state = excluded.state, seats = excluded.seats,
        stage = excluded.stage, maker = CASE WHEN excluded.stage > 0 THEN noughts_rooms.maker END
    WHERE noughts_rooms.version = excluded.version - 1";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    pub code: Code,
    pub version: u32,
    pub expires_at: Millis,
    /// The room's state as it is sent. Empty once the room has expired and been swept.
    pub state: String,
    pub seats: String,
}

/// How much would be lost with a room. The numbers are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Emptied = 0,
    Unjoined = 1,
    Joined = 2,
    /// It has a finished round, so it never makes way for another room.
    Played = 3,
}

/// The next version of a room.
#[derive(Clone, Debug)]
pub struct Write {
    pub row: Row,
    pub stage: Stage,
    /// Read only for a new room.
    pub maker: Option<AddressGroup>,
    /// The number and text of each round that has ended.
    pub rounds: Vec<(u32, String)>,
    /// Past rounds up to this number are erased.
    pub drops_rounds_to: u32,
}

/// The database's time, the servers that are using it, and when none could.
pub struct Roster {
    pub now: Millis,
    pub servers: Vec<ServerId>,
    /// When each began and ended, the oldest first.
    pub outages: Vec<[Millis; 2]>,
    pub(super) pulse: Pulse,
}

/// Word of what other servers, or a sweep, have written.
#[derive(Debug, PartialEq, Eq)]
pub enum Change {
    Rooms(Vec<Code>),
    /// We were not listening for a while, so any room may have changed.
    Missed,
}

impl Row {
    pub(super) fn read(columns: &Columns) -> anyhow::Result<Self> {
        Ok(Self {
            code: columns.code(0)?,
            version: columns.number(1)?.try_into()?,
            expires_at: columns.number(2)?.try_into()?,
            state: columns.text(3)?.into(),
            seats: columns.text(4)?.into(),
        })
    }
}

impl Roster {
    pub(super) fn new(now: Millis, servers: Vec<ServerId>, pulse: Pulse) -> Self {
        Self { now, servers, outages: pulse.outages(now), pulse }
    }
}

impl Write {
    pub const ALL_ROUNDS: u32 = u32::MAX;

    pub fn new(row: Row, stage: Stage) -> Self {
        let drops_rounds_to = if stage == Stage::Emptied { Self::ALL_ROUNDS } else { 0 };
        Self { row, stage, maker: None, rounds: Vec::new(), drops_rounds_to }
    }
}
