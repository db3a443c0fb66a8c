//! All that anyone in a room may know of it. The server sends the whole of it after every change.

use super::fields::{read_round, time, word, write_round};
use super::{Code, PastRound, Phrase, Scores, Token, Word};
use crate::address::LiveAddress;
use crate::fields::{FieldWriter, Fields};
use crate::referee::{Millis, Player, Referee, RoundId, Series};
use crate::rules::{Game, Mark};

/// The time of a claim that cannot be made as things stand: the end of the year 9999.
pub const NEVER: Millis = 253_402_300_799_000;

/// Most rooms' text is shorter than this.
const USUAL_LENGTH: usize = 320;

/// Times are on the server's clock.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoomState {
    pub code: Code,
    /// Goes up by one with every change that is committed.
    pub version: u32,
    /// What the room's link has besides its code. Whoever came by the code alone is not given it.
    pub token: Option<Token>,
    pub referee: Referee,
    pub round_id: RoundId,
    /// Counted from 1.
    pub round: u32,
    /// How many take-backs the room has seen.
    pub undone: u32,
    /// How many offers have been declined, withdrawn or replaced in it.
    pub declined: u32,
    /// Who declined the last offer, until anything else happens in the round.
    pub decliner: Option<Player>,
    /// When the player who waits may claim the round.
    pub claim_at: Option<Millis>,
    /// The score in each game but the one that is on.
    pub other_games: Scores,
    /// Whether someone has joined and the maker has yet to make a move, and so may turn them away.
    pub is_new: bool,
    pub watchers: u32,
    /// Player 1, who made the room, and Player 2, once someone has joined.
    pub seats: [Option<Sitter>; 2],
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sitter {
    /// Empty if they gave none.
    pub name: String,
    /// Set while they are away: when the other player may claim the round, which may be [`NEVER`].
    pub forfeits_at: Option<Millis>,
    /// How many things they have said, and the last.
    pub remark: Option<(u32, Phrase)>,
    /// The [`Token::check`] of a link to this seat that has yet to be used.
    pub seat_link: Option<u32>,
    /// News for this player, until they next act: whose seat has gained a device.
    pub new_device: Option<Player>,
}

/// The keys of each player's fields.
const SEAT_KEYS: [[&str; 6]; 2] = [
    ["name1", "away1", "said1", "says1", "invited1", "device1"],
    ["name2", "away2", "said2", "says2", "invited2", "device2"],
];

impl RoomState {
    /// A room as it is made.
    pub fn new(code: Code, round_id: RoundId, referee: Referee, maker: Sitter) -> Self {
        Self {
            code,
            version: 1,
            token: None,
            referee,
            round_id,
            round: 1,
            undone: 0,
            declined: 0,
            decliner: None,
            claim_at: None,
            other_games: Scores::default(),
            is_new: false,
            watchers: 0,
            seats: [Some(maker), None],
        }
    }

    pub fn sitter(&self, player: Player) -> Option<&Sitter> {
        self.seats[player as usize].as_ref()
    }

    pub fn has_free_seat(&self) -> bool {
        self.sitter(Player::Two).is_none()
    }

    pub fn is_away(&self, player: Player) -> bool {
        self.sitter(player).is_some_and(|sitter| sitter.forfeits_at.is_some())
    }

    /// The mark that a player holds this round.
    pub fn mark(&self, player: Player) -> Mark {
        self.referee.series().mark(player)
    }

    /// The player whose move it is, while a round is on.
    pub fn mover(&self) -> Option<Player> {
        Some(self.referee.series().player(self.referee.turn()?))
    }

    /// The address to share.
    pub fn link(&self) -> LiveAddress {
        self.token.map_or(LiveAddress::Room(self.code), |token| LiveAddress::Link(self.code, token))
    }

    /// How many rounds have had a result, which is the number of the last [`PastRound`].
    pub fn results(&self) -> u32 {
        let Series { wins: [first, second], draws, .. } = self.referee.score();
        first.saturating_add(second).saturating_add(draws)
    }

    /// The score in each game that has had a result, in the menu's order.
    pub fn scores(&self) -> Vec<(Game, Series)> {
        self.other_games.with_rest(self.referee.record().game(), self.referee.score()).list()
    }

    /// The round that is on show, if it has a result.
    pub fn finished(&self, ended_at: Millis) -> Option<PastRound> {
        let referee = &self.referee;
        let (record, series) = (referee.record().clone(), referee.series());
        referee.outcome().map(|_| PastRound {
            code: self.code,
            number: self.results(),
            id: self.round_id,
            ended_at,
            referee: Referee::restored(record, series, referee.clock(), None, referee.conceded())
                .with_banks(referee.banks().unwrap_or_default()),
        })
    }

    /// What someone sees who may only have guessed the code.
    pub fn anonymous(&self) -> Self {
        let nameless = |sitter: Sitter| Sitter {
            forfeits_at: sitter.forfeits_at,
            remark: sitter.remark,
            ..Sitter::default()
        };
        let seats = self.seats.clone().map(|sitter| sitter.map(nameless));
        Self { token: None, other_games: Scores::default(), seats, ..self.clone() }
    }

    pub fn text(&self) -> String {
        let mut fields = FieldWriter::with_capacity(USUAL_LENGTH);
        fields.value("room", &self.code).numbers("version", &[self.version]);
        fields.value("id", &self.round_id).numbers("round", &[self.round]);
        fields.numbers("undone", &[self.undone]).numbers("declined", &[self.declined]);
        write_round(&mut fields, &self.referee);
        fields.optional("token", self.token).optional("decliner", self.decliner.map(Player::word));
        fields.optional("claim", self.claim_at).optional("others", self.other_games.text());
        fields.optional("new", self.is_new.then_some(1));
        fields.optional("watchers", (self.watchers > 0).then_some(self.watchers));
        for (sitter, [name, away, said, says, invited, device]) in self.seats.iter().flatten().zip(SEAT_KEYS)
        {
            fields.text(name, &sitter.name).optional(away, sitter.forfeits_at);
            if let Some((count, phrase)) = sitter.remark {
                fields.numbers(said, &[count]).add(says, phrase.word());
            }
            fields.optional(invited, sitter.seat_link).optional(device, sitter.new_device.map(Player::word));
        }
        fields.finish()
    }

    pub fn read(fields: Fields<'_>) -> Option<Self> {
        let sitter = |[name, away, said, says, invited, device]: [&str; 6]| {
            Some(Sitter {
                name: fields.text(name)?,
                forfeits_at: time(fields, away),
                remark: fields.number(said).zip(word(fields, says)),
                seat_link: fields.number(invited),
                new_device: word(fields, device),
            })
        };
        Some(Self {
            code: Code::parse(fields.get("room")?)?,
            version: fields.number("version")?,
            token: fields.get("token").and_then(Token::parse),
            referee: read_round(fields)?,
            round_id: RoundId::parse(fields.get("id")?)?,
            round: fields.number("round")?,
            undone: fields.number("undone")?,
            declined: fields.number("declined")?,
            decliner: word(fields, "decliner"),
            claim_at: time(fields, "claim"),
            other_games: Scores::read(fields.get("others").unwrap_or_default()),
            is_new: fields.switch("new") == Some(true),
            watchers: fields.number("watchers").unwrap_or(0),
            seats: [Some(sitter(SEAT_KEYS[0])?), sitter(SEAT_KEYS[1])],
        })
    }
}
