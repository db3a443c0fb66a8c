//! Who is in a room, on which server, and what each may see.

use noughts_game::live::{Hello, Token};
use noughts_game::referee::Millis;

use super::{Key, Room, ServerId};

/// Whoever is at the other end of one socket.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Visitor {
    pub key: Key,
    /// From the link that brought them.
    pub token: Option<Token>,
    pub is_hidden: bool,
}

impl Visitor {
    pub fn of(hello: &Hello) -> Self {
        Self { key: Key::of(&hello.secret), token: hello.token, is_hidden: hello.is_hidden }
    }
}

impl Room {
    /// Whether they have a seat, or a link to one. No limit on watchers keeps them out.
    pub fn is_expected(&self, visitor: &Visitor) -> bool {
        let opens_a_seat = |token| self.seats.iter().any(|seat| seat.is_opened_by(token));
        self.seat(visitor.key).is_some() || visitor.token.is_some_and(opens_a_seat)
    }

    /// False for anyone who may only have guessed the code.
    pub fn shows_names_to(&self, visitor: &Visitor) -> bool {
        visitor.token == self.state.token || self.is_expected(visitor)
    }

    /// Whether it has anyone on a server that is not one of these.
    pub fn is_held_outside(&self, servers: &[ServerId]) -> bool {
        self.has_player_outside(servers) || self.watchers.iter().any(|(server, _)| !servers.contains(server))
    }

    /// Forgets whoever was on servers that have stopped. A turn that this cut short gets its time back.
    pub fn forget_stopped_servers(&mut self, alive: &[ServerId], now: Millis) {
        if !self.is_held_outside(alive) {
            return;
        }
        if self.has_player_outside(alive) {
            self.restart_turn(now);
        }
        for seat in &mut self.seats {
            seat.servers.retain(|server| alive.contains(server));
            seat.showing.retain(|server| alive.contains(server));
        }
        self.watchers.retain(|(server, _)| alive.contains(server));
        self.settle(now);
    }

    /// Notes who is on a server, given all who are.
    pub fn attend(&mut self, server: ServerId, visitors: &[Visitor], now: Millis) {
        if self.closing.is_some() {
            return;
        }
        let was_empty = self.is_empty();
        for seat in &mut self.seats {
            let mut pages = visitors.iter().filter(|visitor| seat.keys.contains(&visitor.key)).peekable();
            let is_here = pages.peek().is_some();
            self.effects.is_use |= is_here && !seat.servers.contains(&server);
            list(&mut seat.servers, server, is_here);
            list(&mut seat.showing, server, pages.any(|page| !page.is_hidden));
        }
        // Until the second seat is taken, a visitor is someone who may take it.
        let is_watching =
            |visitor: &&Visitor| !self.state.has_free_seat() && self.seat(visitor.key).is_none();
        let count = visitors.iter().filter(is_watching).count() as u32;
        self.watchers.retain(|&(other, _)| other != server);
        self.watchers.extend((count > 0).then_some((server, count)));
        self.watchers.sort_unstable();
        if was_empty && !self.is_empty() {
            self.count_absence_afresh();
        }
        self.settle(now);
    }

    /// Only time that the other player has spent waiting, in this round, counts as being away.
    pub(super) fn count_absence_afresh(&mut self) {
        self.seats.iter_mut().for_each(|seat| seat.away_since = None);
    }

    pub(super) fn is_empty(&self) -> bool {
        self.seats.iter().all(|seat| seat.servers.is_empty())
    }

    fn has_player_outside(&self, servers: &[ServerId]) -> bool {
        self.seats.iter().flat_map(|seat| &seat.servers).any(|server| !servers.contains(server))
    }
}

fn list(servers: &mut Vec<ServerId>, server: ServerId, is_listed: bool) {
    if !is_listed {
        servers.retain(|&other| other != server);
    } else if !servers.contains(&server) {
        servers.push(server);
    }
}
