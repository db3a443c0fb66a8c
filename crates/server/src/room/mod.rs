//! A room as plain data: who holds its seats, who is there, and what each may do. It has no clock and no socket.

mod key;
#[cfg(test)]
mod tests;

pub use key::Key;

use noughts_game::fields::{FieldWriter, Fields, join};
use noughts_game::live::{Code, Refusal, Request, RoomState, Sitter, Stamp};
use noughts_game::record::Record;
use noughts_game::referee::{
    self, Clock, Concession, Event, Millis, Offer, Player, Referee, RoundId, Series,
};
use noughts_game::rules::{Game, Mark, Options};

use crate::settings::Limits;

/// Drawn afresh each time that a server starts.
pub type ServerId = u32;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Room {
    state: RoomState,
    keys: [Option<Key>; 2],
    /// The servers that each player is connected to.
    servers: [Vec<ServerId>; 2],
}

/// What someone asks for in making a room.
#[derive(Clone)]
pub struct Plan {
    pub game: Game,
    pub options: Options,
    pub mark: Mark,
    pub name: String,
}

impl Room {
    pub fn new(code: Code, maker: Key, plan: &Plan, limits: &Limits, now: Millis) -> Result<Self, Refusal> {
        let x = if plan.mark == Mark::X { Player::One } else { Player::Two };
        let record = Record::new(plan.game, plan.options);
        let mut referee = Referee::new(record, Series { x, ..Series::default() }, None);
        referee.allow_lag(limits.lag_allowance);
        let name = plain_name(&plan.name, limits)?;
        let seats = [Some(Sitter { name, forfeits_at: Some(now + limits.claim_after), remark: None }), None];
        let round_id = round_id(maker, 1);
        let state =
            RoomState { code, version: 1, referee, round_id, round: 1, undone: 0, declined: 0, seats };
        Ok(Self { state, keys: [Some(maker), None], servers: Default::default() })
    }

    pub fn state(&self) -> &RoomState {
        &self.state
    }

    pub fn seat(&self, key: Key) -> Option<Player> {
        Player::BOTH.into_iter().find(|&player| self.keys[player as usize] == Some(key))
    }

    /// Whether it has a player on a server that is not one of these.
    pub fn is_held_outside(&self, servers: &[ServerId]) -> bool {
        self.servers.iter().flatten().any(|server| !servers.contains(server))
    }

    /// Forgets the players of servers that have stopped. The turn that this cut short starts afresh.
    pub fn forget_stopped_servers(&mut self, alive: &[ServerId], now: Millis) {
        if self.is_held_outside(alive) {
            self.servers.iter_mut().for_each(|servers| servers.retain(|server| alive.contains(server)));
            self.restart_turn(now);
        }
    }

    pub fn restart_turn(&mut self, now: Millis) {
        self.state.referee.rewind_clock(now);
    }

    /// Notes which players are connected to a server, given the keys of all who are.
    pub fn note_presence(&mut self, server: ServerId, connected: &[Key], limits: &Limits, now: Millis) {
        let was_empty = self.is_empty();
        for ((key, servers), sitter) in self.keys.iter().zip(&mut self.servers).zip(&mut self.state.seats) {
            let (Some(key), Some(sitter)) = (key, sitter) else { continue };
            if !connected.contains(key) {
                servers.retain(|&other| other != server);
            } else if !servers.contains(&server) {
                servers.push(server);
            }
            let forfeits_at = sitter.forfeits_at.unwrap_or(now + limits.claim_after);
            sitter.forfeits_at = servers.is_empty().then_some(forfeits_at);
        }
        if was_empty && !self.is_empty() {
            self.count_absence_afresh(limits, now);
        }
        let is_idle = self.is_idle();
        // Setting a clock that already runs would move a deadline that has passed.
        if is_idle || !self.state.referee.clock().is_running() {
            self.state.referee.set_paused(is_idle, now);
        }
    }

    /// Lets time pass.
    pub fn wake(&mut self, now: Millis) {
        self.state.referee.wake(now);
    }

    /// A request whose moment has passed is a repeat, or was overtaken. It changes nothing, and is no error.
    pub fn ask(
        &mut self,
        key: Key,
        stamp: Stamp,
        request: &Request,
        limits: &Limits,
        now: Millis,
    ) -> Result<(), Refusal> {
        self.wake(now);
        if let Request::Join(name) = request {
            return self.join(key, plain_name(name, limits)?);
        }
        let player = self.seat(key).ok_or(Refusal::NoSeat)?;
        if self.state.has_free_seat() {
            return Err(Refusal::NotNow);
        }
        if !self.state.is_current(stamp, request) {
            return Ok(());
        }
        let (mark, is_over) = (self.state.mark(player), self.state.referee.outcome().is_some());
        match *request {
            Request::Move(chosen) => return self.put_to_referee(mark, referee::Request::Move(chosen), now),
            // Both phones have counted the result by now.
            Request::Offer(Offer::TakeBack) if is_over => return Err(Refusal::NotNow),
            Request::Offer(offer) => {
                self.put_to_referee(mark, referee::Request::Offer(offer), now)?;
                if is_over && self.state.referee.outcome().is_none() {
                    self.count_absence_afresh(limits, now);
                }
            }
            Request::Decline => return self.put_to_referee(mark, referee::Request::Decline, now),
            Request::Resign => self.state.referee.concede(mark, Concession::Resigned),
            Request::Claim if self.state.may_claim(player, now) => {
                self.state.referee.concede(mark.other(), Concession::Left)
            }
            Request::Claim | Request::Join(_) => return Err(Refusal::NotNow),
            Request::Say(phrase) => {
                let sitter = self.state.seats[player as usize].get_or_insert_default();
                sitter.remark = Some((sitter.remark.map_or(1, |(count, _)| count.wrapping_add(1)), phrase));
            }
        }
        Ok(())
    }

    /// Makes this the next version, if it differs from the one that it was copied from.
    pub fn advance_version(&mut self, committed: &Self) -> bool {
        let has_changed = self != committed;
        self.state.version += u32::from(has_changed);
        has_changed
    }

    /// What is stored besides the state, and never sent.
    pub fn seats_text(&self) -> String {
        let mut fields = FieldWriter::default();
        for (number, (key, servers)) in (1..).zip(self.keys.iter().flatten().zip(&self.servers)) {
            fields.add(&format!("key{number}"), &key.to_string()).add(&format!("on{number}"), &join(servers));
        }
        fields.finish()
    }

    pub fn read(state: &str, seats: &str, limits: &Limits) -> Option<Self> {
        let (mut state, seats) = (RoomState::read(Fields(state))?, Fields(seats));
        state.referee.allow_lag(limits.lag_allowance);
        let keys = ["key1", "key2"].map(|field| Key::parse(seats.get(field)?));
        let servers = ["on1", "on2"].map(|field| {
            seats.get(field).unwrap_or("").split('-').filter_map(|id| id.parse().ok()).collect()
        });
        let has_all_keys = keys.map(|key| key.is_some()) == [true, !state.has_free_seat()];
        let mut room = has_all_keys.then_some(Self { state, keys, servers })?;
        // A clock that is off does not show whether it would be running.
        if room.state.referee.clock() == Clock::Off {
            let is_idle = room.is_idle();
            room.state.referee.set_paused(is_idle, 0);
        }
        Some(room)
    }

    fn is_idle(&self) -> bool {
        self.state.has_free_seat() || self.is_empty()
    }

    fn is_empty(&self) -> bool {
        self.servers.iter().all(Vec::is_empty)
    }

    /// Only time that the other player has spent waiting, in this round, counts towards a claim.
    fn count_absence_afresh(&mut self, limits: &Limits, now: Millis) {
        for sitter in self.state.seats.iter_mut().flatten() {
            sitter.forfeits_at = sitter.forfeits_at.map(|_| now + limits.claim_after);
        }
    }

    fn join(&mut self, key: Key, name: String) -> Result<(), Refusal> {
        let player = self.seat(key).or(self.state.has_free_seat().then_some(Player::Two));
        let seat = player.ok_or(Refusal::SeatTaken)? as usize;
        // Once there is an opponent to read it, a name that could change would be free text.
        if self.state.has_free_seat() {
            self.keys[seat] = Some(key);
            self.state.seats[seat].get_or_insert_default().name = name;
        }
        Ok(())
    }

    fn put_to_referee(&mut self, mark: Mark, request: referee::Request, now: Millis) -> Result<(), Refusal> {
        for event in self.state.referee.act(mark, request, now) {
            match event {
                Event::Refused(_, referee::Foul::NotYourTurn) => return Err(Refusal::NotYourTurn),
                Event::Refused(_, referee::Foul::Illegal(_)) => return Err(Refusal::IllegalMove),
                Event::Refused(_, referee::Foul::NotOnOffer) => return Err(Refusal::NotNow),
                Event::Declined(..) => self.state.declined += 1,
                Event::TookBack(_) => self.state.undone += 1,
                Event::NewRound => {
                    self.state.round += 1;
                    self.state.round_id = round_id(self.keys[0].ok_or(Refusal::NoSeat)?, self.state.round);
                }
                Event::Played(..) | Event::Offered(..) | Event::Ended(_) => {}
            }
        }
        Ok(())
    }
}

fn round_id(maker: Key, round: u32) -> RoundId {
    RoundId::from_bits(key::digest(&format!("round {round} {maker}")) as u64)
}

fn plain_name(name: &str, limits: &Limits) -> Result<String, Refusal> {
    let plain = name.replace(noughts_game::live::disrupts_text, "").trim().to_owned();
    if plain.chars().count() > limits.max_name { Err(Refusal::NameTooLong) } else { Ok(plain) }
}
