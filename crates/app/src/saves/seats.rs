//! The secrets that hold this browser's seats in live rooms, an entry each.

use noughts_game::fields::{FieldWriter, Fields};
use noughts_game::live::{Code, Secret};
use noughts_game::referee::RoundId;

use super::{Entry, Saves};
use crate::round::Date;

pub(super) const PREFIX: &str = "seat.";
/// Far longer than a server keeps a room.
const KEPT_FOR: Date = 365 * 24 * 3600;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seat {
    pub secret: Secret,
    /// When it was last used.
    pub date: Date,
    /// The last round that has been counted, so that one deleted from My games does not come back.
    pub counted: Option<RoundId>,
}

impl Seat {
    pub(super) fn read(fields: Fields<'_>) -> Option<Self> {
        let (secret, counted) =
            (Secret::parse(fields.get("secret")?)?, RoundId::parse(fields.get("counted")?));
        Some(Self { secret, date: fields.number("date")?, counted })
    }
}

impl Saves {
    pub fn seat(&self, code: Code) -> Option<Seat> {
        Seat::read(Fields(&self.body(&format!("{PREFIX}{code}"))?))
    }

    pub fn save_seat(&self, code: Code, seat: &Seat) {
        let mut fields = FieldWriter::default();
        fields.add("secret", seat.secret.reveal()).numbers("date", &[seat.date]);
        fields.add("counted", &seat.counted.map(|id| id.to_string()).unwrap_or_default());
        self.put(&format!("{PREFIX}{code}"), Some(fields.finish()));
    }

    /// Takes a room off the menu. Its secret stays, in case the server was wrong.
    pub fn forget_room(&self, code: Code) {
        for table in self.tables().iter().filter(|table| table.round.seating.room() == Some(code)) {
            self.remove(&table.name);
        }
    }

    pub fn forget_old_seats(&self, today: Date) {
        for code in self.names(PREFIX).iter().filter_map(|name| Code::parse(&name[PREFIX.len()..])) {
            if self.seat(code).is_some_and(|seat| today.saturating_sub(seat.date) > KEPT_FOR) {
                self.forget_room(code);
                self.remove(&format!("{PREFIX}{code}"));
            }
        }
    }
}

/// Whether opponents' phrases are hidden.
#[derive(Default)]
pub struct Muted(pub bool);

impl Entry for Muted {
    const NAME: &str = "muted";

    fn read(fields: Fields<'_>) -> Option<Self> {
        fields.switch("phrases").map(Self)
    }

    fn write(&self) -> String {
        FieldWriter::default().switch("phrases", self.0).finish()
    }
}
