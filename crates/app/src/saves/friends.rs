//! What this device knows of each room that it has a seat in: the last that the server said, and the friend's nickname.

use noughts_game::fields::{FieldWriter, Fields, check_value};
use noughts_game::live::{Code, PastRound, Refusal, RoomState, Sitter, Waits, Word};
use noughts_game::referee::{Offer, Player};
use noughts_progress::{Fact, PlayerId};

use super::notes::Topic;
use super::people::kept_name;
use super::rounds::{self, SavedRound};
use super::seats::{self, Seat};
use super::sorting::sorted;
use super::{Saves, results, saving, unsent};
use crate::round::{Date, Round, Who};

/// A room as seen from a seat in it. Until someone joins it is only an invitation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Friend {
    pub seat: Seat,
    pub you: Player,
    pub room: RoomState,
    /// Empty if they go by their own name.
    pub nickname: String,
    /// The number of the last of the room's rounds that has been counted here.
    pub after: u32,
    /// When this device last saw something happen there.
    pub date: Date,
    /// Whether a move or a resignation has yet to reach the server.
    pub is_unsent: bool,
    pub news: Option<News>,
}

/// What the player has not seen, because it came about while they were out of the room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum News {
    Result,
    /// The player may claim the round.
    Claimable,
    /// The friend may.
    Overdue,
}

impl Word for News {
    const WORDS: &'static [(Self, &'static str)] =
        &[(Self::Result, "result"), (Self::Claimable, "claimable"), (Self::Overdue, "overdue")];
}

/// A room that has ended without the player's doing, until they have been told.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parting {
    pub code: Code,
    pub friend: Who,
    pub why: Refusal,
}

impl Friend {
    /// The round that the room is on, with the friend under any nickname.
    pub fn round(&self) -> Round {
        with_nickname(Round::in_room(&self.room, Some(self.you), self.seat.player, self.date), &self.nickname)
    }

    pub fn who(&self) -> Who {
        self.round().who(self.you.other())
    }

    pub fn waits(&self) -> Waits {
        self.room.waits(self.you)
    }

    pub fn needs_attention(&self) -> bool {
        self.waits() == Waits::You
    }

    /// Whether a new game can be offered now.
    pub fn is_free(&self) -> bool {
        let record = self.room.referee.record();
        self.room.referee.may_offer(self.room.mark(self.you), Offer::Game(record.game(), record.options()))
    }

    /// The player's wins, and the friend's.
    pub fn wins(&self) -> [u32; 2] {
        [self.you, self.you.other()].map(|player| self.room.referee.score().wins[player as usize])
    }
}

/// Devices that share a secret share its note. Two that hold opposite seats of one room have a note each.
fn note_name(code: Code, seat: &Seat) -> String {
    format!("{code}.{}", check_value(seat.secret.reveal()))
}

fn noted<'a>(saves: &'a Saves, code: Code, seat: &Seat) -> Fields<'a> {
    Fields(Topic::Room.find(&saves.facts, seat.player, note_name(code, seat)).map_or("", |note| &note.text))
}

/// Whether the server has said that the seat is no more.
pub(super) fn is_gone(saves: &Saves, code: Code, seat: &Seat) -> bool {
    noted(saves, code, seat).get("gone").is_some()
}

pub(super) fn counted(saves: &Saves, code: Code, seat: &Seat) -> u32 {
    noted(saves, code, seat).number("counted").unwrap_or(0)
}

pub(super) fn changed_at(saves: &Saves, code: Code, seat: &Seat) -> Date {
    noted(saves, code, seat).number("changed").unwrap_or(0)
}

pub(super) fn in_seat(saves: &Saves, code: Code, seat: Seat) -> Option<Friend> {
    let fields = noted(saves, code, &seat);
    Some(Friend {
        you: Player::from_word(fields.get("seat")?)?,
        room: RoomState::read(fields)?,
        nickname: nickname(saves, seat.player, code),
        after: counted(saves, code, &seat),
        date: changed_at(saves, code, &seat),
        is_unsent: unsent::find(saves, code).is_some(),
        news: fields.get("news").and_then(News::from_word),
        seat,
    })
}

pub fn find(saves: &Saves, code: Code) -> Option<Friend> {
    in_seat(saves, code, seats::find(saves, code)?)
}

/// A player's rooms: first those that wait for them, then those with news, and otherwise the latest first.
pub fn all(saves: &Saves, player: PlayerId) -> Vec<Friend> {
    let friend = |(code, seat): (Code, Seat)| {
        in_seat(saves, code, seat.clone()).or_else(|| as_released(saves, code, seat))
    };
    let friends = seats::of(saves, player).into_iter().filter_map(friend);
    let rank =
        |friend: &Friend| if friend.needs_attention() { 0 } else { 1 + i64::from(friend.news.is_none()) };
    sorted(friends, |friend| [rank(friend), -i64::from(friend.date)])
}

pub fn partings(saves: &Saves, player: PlayerId) -> Vec<Parting> {
    let parting = |(code, seat): (Code, Seat)| {
        let fields = noted(saves, code, &seat);
        let name = fields.text("friend")?;
        let friend = if name.is_empty() { Who::Friend } else { Who::Named(name) };
        Some(Parting { code, friend, why: Refusal::from_word(fields.get("gone")?)? })
    };
    seats::of(saves, player).into_iter().filter_map(parting).collect()
}

/// The room's finished rounds, the latest first.
pub fn rounds(saves: &Saves, player: PlayerId, code: Code) -> Vec<SavedRound<'_>> {
    let mut ended = rounds::ended(saves, player);
    ended.retain(|saved| saved.room() == Some(code));
    ended
}

pub fn nickname(saves: &Saves, player: PlayerId, code: Code) -> String {
    let note = Topic::Nickname.find(&saves.facts, player, code);
    note.and_then(|note| Fields(&note.text).text("name")).unwrap_or_default()
}

/// A saved round, with the friend under any nickname that they have now.
pub fn nicknamed(saves: &Saves, round: Round) -> Round {
    let name = round.seating.room().map(|code| nickname(saves, round.key.player, code));
    with_nickname(round, &name.unwrap_or_default())
}

fn with_nickname(mut round: Round, nickname: &str) -> Round {
    if let Some(me) = round.seating.me().filter(|_| !nickname.is_empty()) {
        round.names[me.other() as usize] = nickname.into();
    }
    round
}

pub fn rename(saves: &Saves, code: Code, typed: &str) -> Option<Fact> {
    let (player, name) = (seats::find(saves, code)?.player, kept_name(typed));
    let text = FieldWriter::default().text("name", &name).finish();
    (name != nickname(saves, player, code)).then(|| Topic::Nickname.revised(&saves.facts, player, code, text))
}

/// Takes on a room's state: its board is kept, and its round is counted if that has ended.
pub fn hear(saves: &Saves, seat: &Seat, you: Player, room: &RoomState, date: Date) -> Vec<Fact> {
    let mut after = counted(saves, room.code, seat);
    let mut facts = Vec::new();
    if room.referee.outcome().is_some() {
        facts = count(saves, &Round::in_room(room, Some(you), seat.player, date));
        // After a gap, the rounds between have yet to be fetched.
        after += u32::from(room.results() == after + 1);
    }
    facts.extend(keep_state(saves, seat, you, room, after, None, date));
    facts
}

/// Counts a round that ended while this device was away.
pub(super) fn count_past(
    saves: &Saves,
    seat: &Seat,
    you: Player,
    room: &RoomState,
    past: &PastRound,
) -> Vec<Fact> {
    let then = RoomState { referee: past.referee.clone(), round_id: past.id, ..room.clone() };
    count(saves, &Round::in_room(&then, Some(you), seat.player, (past.ended_at / 1000) as Date))
}

fn count(saves: &Saves, round: &Round) -> Vec<Fact> {
    let has_ended_here = saves.facts.round(round.key).is_some_and(|fact| fact.ending.is_some());
    if has_ended_here || results::was_counted_before(saves, round) {
        return Vec::new();
    }
    saving::save(saves, round, 0)
}

/// Nothing is written for a change that only matters while it lasts, such as who is there.
pub(super) fn keep_state(
    saves: &Saves,
    seat: &Seat,
    you: Player,
    room: &RoomState,
    after: u32,
    news: Option<News>,
    date: Date,
) -> Vec<Fact> {
    let gist = |room: &RoomState| {
        let names = room.seats.clone().map(|sitter| sitter.map(|sitter| sitter.name));
        (
            room.stamp(),
            room.referee.offer(),
            room.referee.is_over(),
            room.referee.clock().is_running(),
            names,
            room.token,
        )
    };
    let known = in_seat(saves, room.code, seat.clone());
    // An inquiry's answer can be overtaken by the room's own connection. Any later, the server has been restored from a backup.
    if known.as_ref().is_some_and(|known| known.room.version > room.version && known.date.abs_diff(date) < 60)
    {
        return Vec::new();
    }
    let date = match known.as_ref().filter(|known| known.you == you && gist(&known.room) == gist(room)) {
        Some(known) if (known.after, known.news) == (after, news) => return Vec::new(),
        Some(known) => known.date,
        None => date,
    };
    let mut fields = FieldWriter::default();
    fields.add("seat", you.word()).numbers("counted", &[after]).numbers("changed", &[date]);
    fields.optional("news", news.map(News::word));
    let text = [fields.finish(), room.text()].join("&");
    let mut facts =
        if known.is_none() { close_released_rounds(saves, seat.player, room.code) } else { Vec::new() };
    facts.push(Topic::Room.revised(&saves.facts, seat.player, note_name(room.code, seat), text));
    facts
}

/// Earlier releases kept a room's round among those under way.
fn released_rounds(saves: &Saves, player: PlayerId, code: Code) -> impl Iterator<Item = SavedRound<'_>> {
    rounds::open(saves, player).into_iter().filter(move |saved| saved.room() == Some(code))
}

/// What such a round shows of its room, until the server has been heard from.
fn as_released(saves: &Saves, code: Code, seat: Seat) -> Option<Friend> {
    let round = released_rounds(saves, seat.player, code).next()?.replayed()?;
    let (you, date) = (round.seating.me()?, round.date);
    let [maker, joiner] = round.names.map(|name| Sitter { name, ..Sitter::default() });
    let has_joined = !joiner.name.is_empty() || you == Player::Two || !round.referee.record().is_empty();
    let mut room = RoomState::new(code, round.id, round.referee, maker);
    room.seats[1] = has_joined.then_some(joiner);
    Some(Friend { seat, you, room, nickname: String::new(), after: 0, date, is_unsent: false, news: None })
}

fn close_released_rounds(saves: &Saves, player: PlayerId, code: Code) -> Vec<Fact> {
    let open = released_rounds(saves, player, code).filter_map(SavedRound::start);
    open.flat_map(|round| saving::give_up(saves, &round)).collect()
}

/// Takes a room off the lists, and erases its board. The seat stays, in case the server was wrong.
pub fn forget(saves: &Saves, code: Code, why: Refusal) -> Vec<Fact> {
    let Some(seat) = seats::find(saves, code).filter(|seat| !is_gone(saves, code, seat)) else {
        return Vec::new();
    };
    forget_seat(saves, code, &seat, why)
}

pub(super) fn forget_seat(saves: &Saves, code: Code, seat: &Seat, why: Refusal) -> Vec<Fact> {
    let mut fields = FieldWriter::default();
    fields.add("gone", why.word());
    let is_news = !matches!(why, Refusal::Parted | Refusal::Cancelled);
    let known = in_seat(saves, code, seat.clone()).filter(|known| is_news && !known.room.has_free_seat());
    if let Some(known) = known {
        fields.text("friend", &known.round().names[known.you.other() as usize]);
    }
    let mut facts = close_released_rounds(saves, seat.player, code);
    facts.push(Topic::Room.revised(&saves.facts, seat.player, note_name(code, seat), fields.finish()));
    if !nickname(saves, seat.player, code).is_empty() {
        facts.push(Topic::Nickname.revised(&saves.facts, seat.player, code, String::new()));
    }
    facts
}

/// Drops the news of a parting, and with it the friend's name.
pub fn dismiss(saves: &Saves, code: Code) -> Vec<Fact> {
    seats::find(saves, code).map(|seat| forget_seat(saves, code, &seat, Refusal::Parted)).unwrap_or_default()
}
