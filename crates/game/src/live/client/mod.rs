//! A page's side of a room, as plain data: `(state, input, now) -> (state, outputs)`.
//!
//! It keeps a connection alive, follows the server's room, and repeats a request until the room answers it.
//! `now` is the page's own steady clock. The time of day is never used, so a phone's may be wrong.

mod pending;
#[cfg(test)]
mod tests;

use super::{Destination, FromServer, Hello, Invitation, Refusal, Request, RoomState, Stamp, ToServer};
use crate::address::LiveAddress;
use crate::referee::{Clock, Millis, Player};
use pending::Pending;

/// After this much silence we ask for a sign of life.
const QUIET: Millis = 3_500;
/// How long the sign may take, and how long connecting may.
const PATIENCE: Millis = 4_500;
/// A phone that has slept has most likely lost its socket.
const PATIENCE_ON_WAKING: Millis = 1_000;
const FIRST_RETRY: Millis = 200;
const LONGEST_RETRY: Millis = 3_000;
/// A move that has waited this long is shown as pending.
const OVERDUE: Millis = 1_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Opened,
    Heard(String),
    Closed,
    /// Time has passed. Due at [`Client::next_tick`], and harmless at any other time.
    Tick,
    /// The page is back in view, or the network is back.
    Woke,
    Ask(Request),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Output {
    /// Opens a socket in place of any other, which must not be heard from again.
    Connect,
    Disconnect,
    Send(String),
    /// The room has changed, from this one.
    Changed(Option<Box<RoomState>>),
    /// The move that was being shown did not happen.
    Withdrawn,
    /// Nor did the resignation that was on its way.
    ResignationWithdrawn,
    Refused(Refusal),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Link {
    Down {
        retry_at: Millis,
    },
    /// Until the first state arrives.
    Connecting {
        give_up_at: Millis,
    },
    Up {
        ping_at: Millis,
    },
    Pinged {
        give_up_at: Millis,
    },
    /// Refused for good.
    Ended,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Client {
    hello: Hello,
    link: Link,
    /// Connections lost or refused since the last that worked.
    failures: u32,
    room: Option<Box<RoomState>>,
    you: Option<Player>,
    invitation: Option<Invitation>,
    pending: Option<Pending>,
    /// The server's clock less ours, by the message that was quickest on its way.
    skew: i64,
    /// Whether this connection has been told that the page is hidden.
    has_said_hidden: bool,
}

impl Client {
    /// Connects at the first tick.
    pub fn new(hello: Hello) -> Self {
        let link = Link::Down { retry_at: 0 };
        Self {
            hello,
            link,
            failures: 0,
            room: None,
            you: None,
            invitation: None,
            pending: None,
            skew: 0,
            has_said_hidden: false,
        }
    }

    /// Goes on from what an earlier page knew: the room as it last stood, and a request that may not have arrived.
    pub fn resuming(mut self, mut room: RoomState, you: Player, unsent: Option<(Stamp, Request)>) -> Self {
        // Without the server's time, a deadline says nothing.
        room.referee = room.referee.with_clock(Clock::Off);
        let unsent = unsent.filter(|(stamp, request)| !room.has_done(you, *stamp, request));
        self.pending = unsent.map(|(stamp, request)| Pending { stamp, request, since: 0 });
        (self.room, self.you) = (Some(Box::new(room)), Some(you));
        self
    }

    pub fn hello(&self) -> &Hello {
        &self.hello
    }

    /// The room as the server last confirmed it.
    pub fn room(&self) -> Option<&RoomState> {
        self.room.as_deref()
    }

    pub fn you(&self) -> Option<Player> {
        self.you
    }

    /// The room's own invitation, if the server has sent it.
    pub fn invitation(&self) -> Option<&Invitation> {
        self.invitation_to(self.room()?.link())
    }

    /// The last invitation that the server has sent, if it has this address.
    pub fn invitation_to(&self, address: LiveAddress) -> Option<&Invitation> {
        self.invitation.as_ref().filter(|invitation| invitation.link.ends_with(&address.text()))
    }

    /// The server's invitation, whose address a phone can reach, or else the room on this page's own.
    pub fn link(&self) -> Option<String> {
        let own = || Some(self.hello.page.clone() + &self.room()?.link().text());
        self.invitation().map(|invitation| invitation.link.clone()).or_else(own)
    }

    pub fn is_connected(&self) -> bool {
        matches!(self.link, Link::Up { .. } | Link::Pinged { .. })
    }

    pub fn failures(&self) -> u32 {
        self.failures
    }

    pub fn server_time(&self, now: Millis) -> Millis {
        now.saturating_add_signed(self.skew)
    }

    pub fn local_time(&self, server_time: Millis) -> Millis {
        server_time.saturating_add_signed(self.skew.saturating_neg())
    }

    /// When time alone will next change something.
    pub fn next_tick(&self, now: Millis) -> Option<Millis> {
        let link_due = match self.link {
            Link::Down { retry_at: time } | Link::Up { ping_at: time } => time,
            Link::Connecting { give_up_at } | Link::Pinged { give_up_at } => give_up_at,
            Link::Ended => return None,
        };
        let overdue_at =
            self.pending.as_ref().map(|pending| pending.since + OVERDUE).filter(|&time| time > now);
        Some(overdue_at.map_or(link_due, |time| time.min(link_due)))
    }

    pub fn handle(&mut self, input: Input, now: Millis) -> Vec<Output> {
        let mut out = Vec::new();
        match (input, self.link) {
            (_, Link::Ended) => {}
            (Input::Opened, _) => {
                self.has_said_hidden = self.hello.is_hidden;
                out.push(Output::Send(ToServer::Hello(self.hello.clone()).text()));
            }
            (Input::Ask(Request::Hidden(is_hidden)), _) => self.hello.is_hidden = is_hidden,
            (Input::Heard(text), _) => self.hear(&text, now, &mut out),
            (Input::Ask(request), _) => self.ask(request, now, &mut out),
            (Input::Closed, _) => self.drop_link(now, &mut out),
            (Input::Woke, Link::Up { .. } | Link::Pinged { .. }) => {
                self.ping(now + PATIENCE_ON_WAKING, &mut out)
            }
            (Input::Woke, _) => self.connect(now, &mut out),
            (Input::Tick, Link::Down { retry_at }) if retry_at <= now => self.connect(now, &mut out),
            (Input::Tick, Link::Up { ping_at }) if ping_at <= now => self.ping(now + PATIENCE, &mut out),
            (Input::Tick, Link::Connecting { give_up_at } | Link::Pinged { give_up_at })
                if give_up_at <= now =>
            {
                self.drop_link(now, &mut out)
            }
            (Input::Tick, _) => {}
        }
        if self.is_connected() && self.has_said_hidden != self.hello.is_hidden {
            self.has_said_hidden = self.hello.is_hidden;
            self.ask(Request::Hidden(self.hello.is_hidden), now, &mut out);
        }
        out
    }

    fn connect(&mut self, now: Millis, out: &mut Vec<Output>) {
        // More patience after failures, or a very slow network would never get through.
        self.link = Link::Connecting { give_up_at: now + PATIENCE * Millis::from(1 + self.failures.min(2)) };
        out.push(Output::Connect);
    }

    fn drop_link(&mut self, now: Millis, out: &mut Vec<Output>) {
        let wait = (FIRST_RETRY << self.failures.min(8)).min(LONGEST_RETRY);
        // Pages' clocks start at different moments, so this spreads out the crowd after a restart.
        let jitter = now % (wait / 2);
        self.link = Link::Down { retry_at: now + wait - jitter };
        self.failures = self.failures.saturating_add(1);
        out.push(Output::Disconnect);
    }

    fn ping(&mut self, give_up_at: Millis, out: &mut Vec<Output>) {
        self.link = Link::Pinged { give_up_at };
        self.send_pending(out);
        out.push(Output::Send(ToServer::Ping.text()));
    }

    fn hear(&mut self, text: &str, now: Millis, out: &mut Vec<Output>) {
        match FromServer::parse_knowing(text, self.room().filter(|_| self.is_connected())) {
            Some(FromServer::State { room, you, now: server_now }) => {
                let is_first = !self.is_connected();
                let skew = server_now.wrapping_sub(now).cast_signed();
                self.skew = if is_first { skew } else { self.skew.max(skew) };
                (self.link, self.failures) = (Link::Up { ping_at: now + QUIET }, 0);
                // A new connection is believed even if it is behind us: the database may have been restored.
                let known = self.room().map(|known| known.version).filter(|_| !is_first);
                if known <= Some(room.version) {
                    self.resolve_pending(&room, you, out);
                }
                if known < Some(room.version) {
                    (self.hello.destination, self.you) = (Destination::Room(room.code), you);
                    out.push(Output::Changed(self.room.replace(room)));
                }
                if is_first {
                    self.send_pending(out);
                }
            }
            Some(FromServer::Invitation(invitation)) => self.invitation = Some(invitation),
            // The state that came with it has shown what became of the request.
            Some(FromServer::Refused(Refusal::Late)) => {
                self.pending.take_if(|pending| matches!(pending.request, Request::Invite(_)));
            }
            Some(FromServer::Refused(why)) => {
                if self.is_answered_by(why) {
                    self.withdraw_pending(out);
                }
                out.push(Output::Refused(why));
                if why.is_final() {
                    self.link = Link::Ended;
                    out.push(Output::Disconnect);
                }
            }
            None => {}
        }
    }
}
