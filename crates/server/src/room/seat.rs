//! What the server knows of a seat and never sends: its devices, where they are, and how to reach them.

use noughts_game::live::Token;
use noughts_game::live::friends::{PushChange, Subscription};
use noughts_game::referee::Millis;

use super::{Key, ServerId};

pub(super) const MOST_DEVICES: usize = 32;
/// A newer one pushes out the oldest, which is most likely dead.
const MOST_SUBSCRIPTIONS: usize = 8;
pub(super) const DAY: Millis = 24 * 3_600_000;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Seat {
    /// The first took the seat, and each other came by a link to it.
    pub keys: Vec<Key>,
    pub link: Option<SeatLink>,
    /// The servers that the player is connected to, and those on which a page of theirs is in sight.
    pub servers: Vec<ServerId>,
    pub showing: Vec<ServerId>,
    /// Since when the other player has been waiting for them to come back.
    pub away_since: Option<Millis>,
    pub subscriptions: Vec<Subscription>,
    /// The turn that they were last notified of.
    pub notified: Option<[u32; 4]>,
}

/// The latest link to a seat. It is remembered once used, so that a late repeat cannot make it good again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct SeatLink {
    pub key: Key,
    pub made_at: Millis,
    pub is_spent: bool,
}

impl Seat {
    pub fn is_opened_by(&self, token: Token) -> bool {
        self.link.is_some_and(|link| !link.is_spent && link.key == Key::of_token(token))
    }

    pub fn change_push(&mut self, change: &PushChange) {
        match change {
            PushChange::On(new) if self.subscriptions.contains(new) => {}
            PushChange::On(new) => {
                self.subscriptions.retain(|old| old.endpoint != new.endpoint);
                if self.subscriptions.len() == MOST_SUBSCRIPTIONS {
                    self.subscriptions.remove(0);
                }
                self.subscriptions.push(new.clone());
            }
            PushChange::Off(endpoint) => self.subscriptions.retain(|old| old.endpoint != *endpoint),
        }
    }
}
