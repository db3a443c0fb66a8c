//! What a page says.

use super::fields::{read_game, word, write_game};
use super::{Code, Phrase, Refusal, Secret, Stamp, VERSION, Word};
use crate::fields::{FieldWriter, Fields};
use crate::referee::Offer;
use crate::rules::{Game, Mark, Move, Options};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ToServer {
    /// The first message of every connection.
    Hello(Hello),
    /// Asks for the state again, which also shows that the connection works.
    Ping,
    Ask(Stamp, Request),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hello {
    pub destination: Destination,
    /// Holds a seat, or will if its owner joins.
    pub secret: Secret,
    /// The page's own address up to its `#`, from which an invitation is made.
    pub page: String,
}

/// Which room a connection is for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Destination {
    Room(Code),
    /// A new room, whose maker holds that mark and has that name.
    New(Game, Options, Mark, String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    /// Takes the free seat under this name. From someone who has a seat, it changes their name.
    Join(String),
    Move(Move),
    /// Offering what the opponent has offered accepts it.
    Offer(Offer),
    Decline,
    Resign,
    /// Takes the round from an opponent who has been away too long.
    Claim,
    Say(Phrase),
}

impl ToServer {
    pub fn text(&self) -> String {
        let mut fields = FieldWriter::default();
        let kind = match self {
            Self::Hello(hello) => hello.write(&mut fields),
            Self::Ping => "ping",
            Self::Ask(stamp, request) => {
                fields.numbers("at", &[stamp.round, stamp.number, stamp.undone, stamp.declined]);
                request.write(&mut fields)
            }
        };
        [kind, " ", &fields.finish()].concat()
    }

    /// # Errors
    /// `Outdated` for a hello in another version or for a game that is not known here, and otherwise `Unreadable`.
    pub fn parse(text: &str) -> Result<Self, Refusal> {
        let (kind, fields) = text.split_once(' ').unwrap_or((text, ""));
        let fields = Fields(fields);
        let ask = || {
            let [round, number, undone, declined] = fields.numbers("at")?;
            Some(Self::Ask(Stamp { round, number, undone, declined }, Request::read(kind, fields)?))
        };
        match kind {
            "hello" => Hello::read(fields).map(Self::Hello),
            "ping" => Ok(Self::Ping),
            _ => ask().ok_or(Refusal::Unreadable),
        }
    }
}

impl Hello {
    fn write(&self, fields: &mut FieldWriter) -> &'static str {
        fields.numbers("protocol", &[VERSION]).add("secret", self.secret.reveal()).text("page", &self.page);
        match &self.destination {
            Destination::Room(code) => fields.add("room", &code.to_string()),
            Destination::New(game, options, mark, name) => {
                write_game(fields, *game, *options);
                fields.add("you", mark.word()).text("name", name)
            }
        };
        "hello"
    }

    fn read(fields: Fields<'_>) -> Result<Self, Refusal> {
        if fields.number("protocol").ok_or(Refusal::Unreadable)? != VERSION {
            return Err(Refusal::Outdated);
        }
        let secret = fields.get("secret").and_then(Secret::parse).ok_or(Refusal::Unreadable)?;
        let destination = if let Some(code) = fields.get("room") {
            Destination::Room(Code::parse(code).ok_or(Refusal::UnknownRoom)?)
        } else {
            let mark = word(fields, "you").ok_or(Refusal::Unreadable)?;
            let (game, options) = read_game(fields).ok_or(Refusal::Outdated)?;
            Destination::New(game, options, mark, fields.text("name").unwrap_or_default())
        };
        Ok(Self { destination, secret, page: fields.text("page").unwrap_or_default() })
    }
}

impl Request {
    /// Gives the message's first word.
    fn write(&self, fields: &mut FieldWriter) -> &'static str {
        match self {
            Self::Join(name) => {
                fields.text("name", name);
                "join"
            }
            Self::Move(Move(number)) => {
                fields.numbers("move", &[(*number).into()]);
                "move"
            }
            Self::Offer(offer) => {
                fields.add("offer", offer.word());
                "offer"
            }
            Self::Say(phrase) => {
                fields.add("phrase", phrase.word());
                "say"
            }
            Self::Decline => "decline",
            Self::Resign => "resign",
            Self::Claim => "claim",
        }
    }

    fn read(kind: &str, fields: Fields<'_>) -> Option<Self> {
        Some(match kind {
            "join" => Self::Join(fields.text("name")?),
            "move" => Self::Move(Move(fields.number("move")?.try_into().ok()?)),
            "offer" => Self::Offer(word(fields, "offer")?),
            "say" => Self::Say(word(fields, "phrase")?),
            "decline" => Self::Decline,
            "resign" => Self::Resign,
            "claim" => Self::Claim,
            _ => return None,
        })
    }
}
