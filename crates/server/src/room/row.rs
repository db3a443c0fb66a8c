//! What is stored of a room besides its state, and never sent.

use std::fmt::Display;

use noughts_game::fields::{FieldWriter, Fields, join};
use noughts_game::live::RoomState;
use noughts_game::live::friends::Subscription;
use noughts_game::referee::{Clock, Player};

use super::seat::{Seat, SeatLink};
use super::{Closing, Key, Room};
use crate::limits::Limits;

/// The keys of each seat's fields.
const SEAT_KEYS: [[&str; 7]; 2] = [
    ["key1", "on1", "showing1", "away1", "link1", "notified1", "push1"],
    ["key2", "on2", "showing2", "away2", "link2", "notified2", "push2"],
];

/// Enough for two players who have one device each, and no notifications.
const USUAL_LENGTH: usize = 256;

const CLOSINGS: [(Closing, &str); 4] = [
    (Closing::Cancelled, "cancelled"),
    (Closing::TurnedAway, "turned-away"),
    (Closing::RemovedBy(Player::One), "removed-by-1"),
    (Closing::RemovedBy(Player::Two), "removed-by-2"),
];

impl Room {
    pub fn seats_text(&self) -> String {
        let mut fields = FieldWriter::with_capacity(USUAL_LENGTH);
        for (seat, keys) in self.seats.iter().zip(SEAT_KEYS) {
            seat.write(&mut fields, keys);
        }
        let watchers: Vec<u32> = self.watchers.iter().flat_map(|&(server, count)| [server, count]).collect();
        let closing = CLOSINGS.iter().find(|known| Some(known.0) == self.closing);
        write_any(&mut fields, "watchers", &watchers);
        fields.optional("closed", closing.map(|known| known.1));
        fields.optional("turn", self.turn_began).value("counted", &self.counted_from).finish()
    }

    /// The first release wrote only `key1`, `on1`, `key2` and `on2`, so all else may be missing.
    pub fn read(state: &str, seats: &str, limits: &Limits) -> Option<Self> {
        let (state, fields) = (RoomState::read(Fields(state))?, Fields(seats));
        let seats = SEAT_KEYS.map(|keys| Seat::read(fields, keys));
        if seats[1].keys.is_empty() != state.has_free_seat() {
            return None;
        }
        let maker = *seats[0].keys.first()?;
        let watchers = items(fields, "watchers", number);
        let mut room = Self {
            seats,
            watchers: watchers.chunks_exact(2).map(|pair| (pair[0], pair[1])).collect(),
            turn_began: fields.get("turn").and_then(number),
            counted_from: fields.get("counted").and_then(number).unwrap_or(0),
            closing: CLOSINGS.iter().find(|known| fields.get("closed") == Some(known.1)).map(|known| known.0),
            ..Self::around(state, maker, limits)
        };
        // A clock that is off does not show whether it would be running.
        if room.state.referee.clock() == Clock::Off {
            room.run_or_stop_clock(0);
        }
        Some(room)
    }
}

impl Seat {
    fn write(&self, fields: &mut FieldWriter, [keys, on, showing, away, link, notified, push]: [&str; 7]) {
        write_any(fields, keys, &self.keys);
        write_any(fields, on, &self.servers);
        write_any(fields, showing, &self.showing);
        fields.optional(away, self.away_since).optional(link, self.link.map(SeatLink::text));
        fields.optional(notified, self.notified.map(|turn| join(&turn)));
        for subscription in &self.subscriptions {
            fields.text(push, &subscription.text());
        }
    }

    fn read(fields: Fields<'_>, [keys, on, showing, away, link, notified, push]: [&str; 7]) -> Self {
        Self {
            keys: items(fields, keys, Key::parse),
            link: fields.get(link).and_then(SeatLink::read),
            servers: items(fields, on, number),
            showing: items(fields, showing, number),
            away_since: fields.get(away).and_then(number),
            subscriptions: fields.texts(push).filter_map(|text| Subscription::read(Fields(&text))).collect(),
            notified: fields.numbers(notified),
        }
    }
}

impl SeatLink {
    fn text(self) -> String {
        format!("{}-{}-{}", self.key, self.made_at, u8::from(self.is_spent))
    }

    fn read(text: &str) -> Option<Self> {
        let mut parts = text.split('-');
        let (key, made_at) = (Key::parse(parts.next()?)?, number(parts.next()?)?);
        Some(Self { key, made_at, is_spent: parts.next()? == "1" })
    }
}

/// A list, unless it is empty.
fn write_any(fields: &mut FieldWriter, key: &str, items: &[impl Display]) {
    if !items.is_empty() {
        fields.list(key, items);
    }
}

fn items<T>(fields: Fields<'_>, key: &str, read: impl Fn(&str) -> Option<T>) -> Vec<T> {
    fields.get(key).unwrap_or_default().split('-').filter_map(read).collect()
}

fn number<T: std::str::FromStr>(text: &str) -> Option<T> {
    text.parse().ok()
}
