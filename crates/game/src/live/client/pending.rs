//! The one request that a client repeats until the room has answered it.

use super::{Client, OVERDUE, Output};
use crate::live::{Refusal, Request, RoomState, Stamp, ToServer};
use crate::referee::{Millis, Player};
use crate::rules::Move;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Pending {
    pub stamp: Stamp,
    pub request: Request,
    pub since: Millis,
}

impl Client {
    /// The request that the server has yet to answer.
    pub fn pending(&self) -> Option<&Request> {
        self.pending.as_ref().map(|pending| &pending.request)
    }

    /// The request to keep if the page closes now.
    pub fn unsent(&self) -> Option<(Stamp, &Request)> {
        let pending = self.pending.as_ref().filter(|pending| pending.request.needs_no_connection())?;
        Some((pending.stamp, &pending.request))
    }

    /// When the pending request was made.
    pub fn pending_since(&self) -> Option<Millis> {
        self.pending.as_ref().map(|pending| pending.since)
    }

    /// Our own move, which is shown before it is confirmed.
    pub fn pending_move(&self) -> Option<Move> {
        if let Some(&Request::Move(chosen)) = self.pending() { Some(chosen) } else { None }
    }

    pub fn is_overdue(&self, now: Millis) -> bool {
        self.pending.as_ref().is_some_and(|pending| pending.since + OVERDUE <= now)
    }

    pub(super) fn send_pending(&self, out: &mut Vec<Output>) {
        if let Some(Pending { stamp, request, .. }) = self.pending.clone().filter(|_| self.is_connected()) {
            out.push(Output::Send(ToServer::Ask(stamp, request).text()));
        }
    }

    pub(super) fn ask(&mut self, request: Request, now: Millis, out: &mut Vec<Output>) {
        let Some(stamp) = self.room().map(RoomState::stamp) else { return };
        let is_repeated = match request {
            // These are not worth repeating: each is stale by the time that a connection comes back.
            Request::Say(_) | Request::Claim | Request::Hidden(_) | Request::Link(_) => false,
            Request::Join(_) => self.you.is_none(),
            _ => true,
        };
        if !is_repeated {
            out.extend(self.is_connected().then(|| Output::Send(ToServer::Ask(stamp, request).text())));
        } else if self.pending().is_none_or(|pending| pending.gives_way_to(&request)) {
            out.extend(self.pending_move().map(|_| Output::Withdrawn));
            self.pending = Some(Pending { stamp, request, since: now });
            self.send_pending(out);
        }
    }

    /// A refusal does not name its request, and another, such as a claim, may have gone ahead of the pending one.
    /// A page that is refused for good keeps its request, for another to send.
    pub(super) fn is_answered_by(&self, why: Refusal) -> bool {
        let is_for_another = why == Refusal::NotNow && self.unsent().is_some();
        !why.is_of_connection() && !why.is_final() && !is_for_another
    }

    /// Stops repeating a request that this room has answered or overtaken.
    pub(super) fn resolve_pending(&mut self, room: &RoomState, you: Option<Player>, out: &mut Vec<Output>) {
        let (Some(Pending { stamp, request, .. }), Some(you)) = (&self.pending, you) else { return };
        if room.has_done(you, *stamp, request) {
            self.pending = None;
        } else if room.has_settled(you, *stamp, request) {
            self.withdraw_pending(out);
        }
    }

    pub(super) fn withdraw_pending(&mut self, out: &mut Vec<Output>) {
        match self.pending.take().map(|pending| pending.request) {
            Some(Request::Move(_)) => out.push(Output::Withdrawn),
            Some(Request::Resign) => out.push(Output::ResignationWithdrawn),
            _ => {}
        }
    }
}
