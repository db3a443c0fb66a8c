//! A room as plain data: who holds its seats, who is there, and what each may do. It has no clock and no socket.

mod errand;
mod key;
mod notice;
mod pace;
mod presence;
mod requests;
mod row;
mod seat;
#[cfg(test)]
mod tests;

pub use errand::Errand;
pub use key::Key;
pub use notice::{Notice, NoticeKind};
pub use presence::Visitor;

use noughts_game::live::{Code, PastRound, Refusal, RoomState, Sitter, Token};
use noughts_game::record::Record;
use noughts_game::referee::{Millis, Player, Referee, RoundId, Series};
use noughts_game::rules::{Game, Mark, Options};

use crate::limits::Limits;
use seat::Seat;

/// Drawn afresh each time that a server starts.
pub type ServerId = u32;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Room {
    state: RoomState,
    seats: [Seat; 2],
    /// How many watchers each server has.
    watchers: Vec<(ServerId, u32)>,
    /// `None` in a room from the first release, until it is next opened.
    turn_began: Option<Millis>,
    /// What happened to the clock before this time has been accounted for.
    counted_from: Millis,
    closing: Option<Closing>,
    /// The wait of a relaxed round.
    claim_after: Millis,
    effects: Effects,
}

/// How a room was ended. Its seats' keys are kept, so that each player can be told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Closing {
    Cancelled,
    TurnedAway,
    RemovedBy(Player),
}

/// What must be done along with the commit of a changed room.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Effects {
    /// Rounds that have ended, to be kept.
    pub rounds: Vec<PastRound>,
    /// Whether all of the room's past rounds are to be erased.
    pub erases_rounds: bool,
    /// To be sent once the commit has succeeded.
    pub notices: Vec<Notice>,
    /// Whether a player has used the room, which renews its life. A watcher does not.
    pub is_use: bool,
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
        let referee = Referee::new(record, Series { x, ..Series::default() }, None);
        let sitter = Sitter { name: plain_name(&plan.name, limits)?, ..Sitter::default() };
        let state = RoomState::new(code, round_id(maker, 1), referee, sitter);
        let mut room = Self::around(state, maker, limits);
        room.settle(now);
        Ok(room)
    }

    /// A room with nobody in it, in which only the maker has a key.
    fn around(mut state: RoomState, maker: Key, limits: &Limits) -> Self {
        state.referee.allow_lag(limits.lag_allowance);
        state.token = Some(Token(key::digest(&format!("token {} {maker}", state.code))));
        Self {
            state,
            seats: [Seat { keys: vec![maker], ..Seat::default() }, Seat::default()],
            watchers: Vec::new(),
            turn_began: None,
            counted_from: 0,
            closing: None,
            claim_after: limits.claim_after,
            effects: Effects::default(),
        }
    }

    pub fn state(&self) -> &RoomState {
        &self.state
    }

    pub fn seat(&self, key: Key) -> Option<Player> {
        Player::BOTH.into_iter().find(|&player| self.seats[player as usize].keys.contains(&key))
    }

    /// What the holder of a key is told, if the room has been ended.
    pub fn refusal_for(&self, key: Key) -> Option<Refusal> {
        Some(match (self.closing?, self.seat(key)) {
            (Closing::TurnedAway, Some(Player::Two)) => Refusal::TurnedAway,
            (Closing::Cancelled | Closing::TurnedAway, _) => Refusal::Cancelled,
            (Closing::RemovedBy(remover), Some(player)) if player == remover => Refusal::Parted,
            (Closing::RemovedBy(_), Some(_)) => Refusal::Removed,
            (Closing::RemovedBy(_), None) => Refusal::ExpiredRoom,
        })
    }

    /// How long it lasts from its last use.
    pub fn keep(&self, limits: &Limits) -> Millis {
        let is_unwanted = self.state.has_free_seat() || self.closing == Some(Closing::TurnedAway);
        if is_unwanted { limits.keep_unjoined } else { limits.keep }
    }

    pub fn take_effects(&mut self) -> Effects {
        std::mem::take(&mut self.effects)
    }

    /// Makes this the next version, if it differs from the one that it was copied from. Take its effects first.
    pub fn advance_version(&mut self, committed: &Self) -> bool {
        let has_changed = self != committed;
        self.state.version += u32::from(has_changed);
        has_changed
    }

    fn maker(&self) -> Key {
        self.seats[0].keys[0]
    }
}

fn round_id(maker: Key, round: u32) -> RoundId {
    RoundId::from_bits(key::digest(&format!("round {round} {maker}")) as u64)
}

fn plain_name(name: &str, limits: &Limits) -> Result<String, Refusal> {
    let plain = name.replace(noughts_game::live::disrupts_text, "").trim().to_owned();
    if plain.chars().count() > limits.max_name { Err(Refusal::NameTooLong) } else { Ok(plain) }
}
