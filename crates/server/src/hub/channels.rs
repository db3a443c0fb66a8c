//! What passes between the hub, the sockets and the hub's other tasks.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use noughts_game::address::LiveAddress;
use noughts_game::live::{Code, Refusal, Request, RoomState, Stamp};
use noughts_game::referee::Player;
use tokio::sync::{mpsc, oneshot};

use crate::room::{Errand, Key, Plan, Room, ServerId, Visitor};

pub type GuestId = u64;

/// One socket. Dropping it closes the socket, once its updates have been sent.
pub struct Guest {
    pub id: GuestId,
    pub visitor: Visitor,
    pub address: IpAddr,
    pub updates: mpsc::Sender<Update>,
}

impl Guest {
    /// False for a socket that has closed, or has fallen too far behind. Nobody waits for one.
    pub fn tell(&self, update: Update) -> bool {
        self.updates.try_send(update).is_ok()
    }

    pub fn refuse(self, why: Refusal) {
        self.tell(Update::Refused(why));
    }
}

pub enum Job {
    Make(Guest, Plan),
    Enter(Guest, Code),
    Ask(Code, Ask),
    Leave(Code, GuestId),
    Errand(Code, Errand, Option<ErrandReply>),
}

/// Takes the room once the errand is committed. It is dropped if that fails, or there is no room.
pub type ErrandReply = oneshot::Sender<Room>;

/// From the hub's other tasks.
pub enum News {
    Made(Code, Guest),
    /// These rooms have made way for new ones.
    Emptied(Vec<Code>),
    Heartbeat {
        servers: Vec<ServerId>,
        round_trip: Duration,
    },
    NoHeartbeat,
}

pub struct Ask {
    pub guest: GuestId,
    pub key: Key,
    pub stamp: Stamp,
    pub request: Request,
}

pub enum Update {
    /// The room, and the reader's seat in it.
    State(Arc<Snapshot>, Option<Player>),
    Refused(Refusal),
}

/// A committed room, written once for all who are in it.
pub struct Snapshot {
    pub code: Code,
    pub state: String,
    pub has_free_seat: bool,
    pub link: LiveAddress,
}

impl Snapshot {
    pub fn of(state: &RoomState) -> Self {
        Self {
            code: state.code,
            state: state.text(),
            has_free_seat: state.has_free_seat(),
            link: state.link(),
        }
    }
}
