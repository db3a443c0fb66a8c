//! All that anyone in a room may know of it. The server sends the whole of it after every change.

use super::fields::{read_game, time, word, write_game};
use super::{Code, Phrase, Request, Word};
use crate::fields::{FieldWriter, Fields};
use crate::record::Record;
use crate::referee::{Clock, Millis, Player, Referee, RoundId, Series};
use crate::rules::Mark;

/// Times are on the server's clock.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoomState {
    pub code: Code,
    /// Goes up by one with every change that is committed.
    pub version: u32,
    pub referee: Referee,
    pub round_id: RoundId,
    /// Counted from 1.
    pub round: u32,
    /// How many take-backs the room has seen.
    pub undone: u32,
    /// How many offers have been declined in it.
    pub declined: u32,
    /// Player 1, who made the room, and Player 2, once someone has joined.
    pub seats: [Option<Sitter>; 2],
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sitter {
    /// Empty if they gave none.
    pub name: String,
    /// Set while they are away: when the other player may claim the round.
    pub forfeits_at: Option<Millis>,
    /// How many things they have said, and the last.
    pub remark: Option<(u32, Phrase)>,
}

/// The moment of a room that a request was made in. No moment comes twice, so a late repeat can do no harm.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stamp {
    pub round: u32,
    /// The number of the next move, from 1.
    pub number: u32,
    pub undone: u32,
    pub declined: u32,
}

/// The keys of each player's fields.
const SEAT_KEYS: [[&str; 4]; 2] =
    [["name1", "away1", "said1", "says1"], ["name2", "away2", "said2", "says2"]];

impl RoomState {
    pub fn stamp(&self) -> Stamp {
        let number = self.referee.record().len() as u32 + 1;
        Stamp { round: self.round, number, undone: self.undone, declined: self.declined }
    }

    /// Whether a request made at that moment still means what it meant then.
    pub fn is_current(&self, then: Stamp, request: &Request) -> bool {
        let now = self.stamp();
        match request {
            Request::Join(_) | Request::Say(_) => true,
            Request::Resign | Request::Claim => then.round == now.round,
            Request::Move(_) => Stamp { declined: now.declined, ..then } == now,
            Request::Offer(_) | Request::Decline => then == now,
        }
    }

    pub fn sitter(&self, player: Player) -> Option<&Sitter> {
        self.seats[player as usize].as_ref()
    }

    pub fn has_free_seat(&self) -> bool {
        self.sitter(Player::Two).is_none()
    }

    /// The mark that a player holds this round.
    pub fn mark(&self, player: Player) -> Mark {
        self.referee.series().mark(player)
    }

    /// Whether the player's opponent has been away long enough to lose the round.
    pub fn may_claim(&self, player: Player, now: Millis) -> bool {
        let forfeits_at = self.sitter(player.other()).and_then(|opponent| opponent.forfeits_at);
        self.referee.outcome().is_none() && forfeits_at.is_some_and(|time| time <= now)
    }

    pub fn text(&self) -> String {
        let mut fields = FieldWriter::default();
        let referee = &self.referee;
        fields.add("room", &self.code.to_string()).numbers("version", &[self.version]);
        write_game(&mut fields, referee.record().game(), referee.record().options());
        fields.add("id", &self.round_id.to_string()).numbers("series", &referee.series().numbers());
        fields.numbers("round", &[self.round]).numbers("undone", &[self.undone]);
        fields.numbers("declined", &[self.declined]).add("moves", &referee.record().moves_text());
        match referee.clock() {
            Clock::Off => &mut fields,
            Clock::Paused { left } => fields.add("left", &left.to_string()),
            Clock::Running { deadline } => fields.add("deadline", &deadline.to_string()),
        };
        if let Some((maker, offer)) = referee.offer() {
            fields.add("offer", offer.word()).add("from", maker.word());
        }
        if let Some((loser, how)) = referee.conceded() {
            fields.add("conceded", how.word()).add("loser", loser.word());
        }
        for (sitter, [name, away, said, says]) in self.seats.iter().flatten().zip(SEAT_KEYS) {
            fields.text(name, &sitter.name);
            if let Some(time) = sitter.forfeits_at {
                fields.add(away, &time.to_string());
            }
            if let Some((count, phrase)) = sitter.remark {
                fields.numbers(said, &[count]).add(says, phrase.word());
            }
        }
        fields.finish()
    }

    /// Replays the moves, so a room that can be read is always a legal game.
    pub fn read(fields: Fields<'_>) -> Option<Self> {
        let (game, options) = read_game(fields)?;
        let mut record = Record::new(game, options);
        record.replay(fields.get("moves")?).ok()?;
        let series = Series::from_numbers(fields.numbers("series")?)?;
        let clock = match (time(fields, "deadline"), time(fields, "left")) {
            (Some(deadline), _) => Clock::Running { deadline },
            (None, Some(left)) => Clock::Paused { left },
            (None, None) => Clock::Off,
        };
        let offer = word(fields, "from").zip(word(fields, "offer"));
        let conceded = word(fields, "loser").zip(word(fields, "conceded"));
        let sitter = |[name, away, said, says]: [&str; 4]| {
            let remark = fields.number(said).zip(word(fields, says));
            Some(Sitter { name: fields.text(name)?, forfeits_at: time(fields, away), remark })
        };
        Some(Self {
            code: Code::parse(fields.get("room")?)?,
            version: fields.number("version")?,
            referee: Referee::restored(record, series, clock, offer, conceded),
            round_id: RoundId::parse(fields.get("id")?)?,
            round: fields.number("round")?,
            undone: fields.number("undone")?,
            declined: fields.number("declined")?,
            seats: [Some(sitter(SEAT_KEYS[0])?), sitter(SEAT_KEYS[1])],
        })
    }
}
