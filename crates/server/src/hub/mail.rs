//! What passes between the hub and the sockets.

use std::net::IpAddr;
use std::sync::Arc;

use noughts_game::live::{Code, Refusal, Request, Stamp};
use noughts_game::referee::Player;
use tokio::sync::mpsc;

use crate::room::{Key, Plan};

pub type GuestId = u64;

/// One socket. Dropping it closes the socket, once its letters have been sent.
pub struct Guest {
    pub id: GuestId,
    pub key: Key,
    pub address: IpAddr,
    pub letters: mpsc::Sender<Letter>,
}

impl Guest {
    /// False for a socket that has closed, or has fallen too far behind. Nobody waits for one.
    pub fn tell(&self, letter: Letter) -> bool {
        self.letters.try_send(letter).is_ok()
    }

    pub fn turn_away(self, why: Refusal) {
        self.tell(Letter::Refused(why));
    }
}

pub enum Job {
    Make(Guest, Plan),
    Enter(Guest, Code),
    Ask(Code, Ask),
    Leave(Code, GuestId),
}

pub struct Ask {
    pub guest: GuestId,
    pub key: Key,
    pub stamp: Stamp,
    pub request: Request,
}

pub enum Letter {
    /// The room, and the reader's seat in it.
    State(Arc<Snapshot>, Option<Player>),
    Refused(Refusal),
}

/// A committed room, written once for all who are in it.
pub struct Snapshot {
    pub code: Code,
    pub table: String,
    pub has_free_seat: bool,
}
