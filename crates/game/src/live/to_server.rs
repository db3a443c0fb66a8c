//! What a page says.

use super::fields::{read_game, read_offer, word, write_game, write_offer};
use super::{Code, Phrase, Refusal, Secret, Stamp, Token, VERSION, Word};
use crate::address::{Address, LiveAddress};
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
    /// From the link that led here.
    pub token: Option<Token>,
    /// Whether the page is out of sight.
    pub is_hidden: bool,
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
    /// Takes back one's own offer.
    Withdraw,
    Resign,
    /// Takes the round from an opponent who has stopped playing.
    Claim,
    /// Ends the round with no result, before both have moved.
    CallOff,
    Say(Phrase),
    /// Ends a room that nobody has joined.
    Cancel,
    /// Ends a room whose maker does not want whoever joined.
    TurnAway,
    /// Ends the room, and has the server erase it.
    Remove,
    /// Makes this token good for one more device on the friend's seat.
    Invite(Token),
    /// Puts this device on the seat that the token is good for.
    Rejoin(Token),
    /// The page has gone out of sight, or come back.
    Hidden(bool),
    /// Asks for an [`Invitation`](super::Invitation) with this address.
    Link(LiveAddress),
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
    pub fn new(destination: Destination, secret: Secret, page: String) -> Self {
        Self { destination, secret, page, token: None, is_hidden: false }
    }

    fn write(&self, fields: &mut FieldWriter) -> &'static str {
        fields.numbers("protocol", &[VERSION]).add("secret", self.secret.reveal()).text("page", &self.page);
        match &self.destination {
            Destination::Room(code) => fields.add("room", &code.to_string()),
            Destination::New(game, options, mark, name) => {
                write_game(fields, "", *game, *options);
                fields.add("you", mark.word()).text("name", name)
            }
        };
        fields.optional("token", self.token).optional("hidden", self.is_hidden.then_some(1));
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
            let (game, options) = read_game(fields, "").ok_or(Refusal::Outdated)?;
            Destination::New(game, options, mark, fields.text("name").unwrap_or_default())
        };
        Ok(Self {
            token: fields.get("token").and_then(Token::parse),
            is_hidden: fields.switch("hidden") == Some(true),
            ..Self::new(destination, secret, fields.text("page").unwrap_or_default())
        })
    }
}

impl Request {
    /// Whether it is kept until it has arrived, even if the page is closed. The menu's request can carry these.
    pub fn needs_no_connection(&self) -> bool {
        matches!(self, Self::Move(_) | Self::Resign | Self::Cancel | Self::TurnAway | Self::Remove)
    }

    /// Whether, while this one is on its way, a later request may take its place.
    pub fn gives_way_to(&self, later: &Self) -> bool {
        let weight = |request: &Self| match request {
            Self::Cancel | Self::TurnAway | Self::Remove => 3,
            Self::Resign => 2,
            Self::Move(_) => 1,
            _ => 0,
        };
        weight(self) == 0 || weight(later) > weight(self)
    }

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
                write_offer(fields, *offer);
                "offer"
            }
            Self::Say(phrase) => {
                fields.add("phrase", phrase.word());
                "say"
            }
            Self::Invite(token) => {
                fields.add("token", &token.to_string());
                "invite"
            }
            Self::Rejoin(token) => {
                fields.add("token", &token.to_string());
                "rejoin"
            }
            Self::Hidden(is_hidden) => {
                fields.switch("hidden", *is_hidden);
                "page"
            }
            Self::Link(address) => {
                fields.text("to", &address.route());
                "link"
            }
            Self::Decline => "decline",
            Self::Withdraw => "withdraw",
            Self::CallOff => "call-off",
            Self::Cancel => "cancel",
            Self::TurnAway => "turn-away",
            Self::Remove => "remove",
            Self::Resign => "resign",
            Self::Claim => "claim",
        }
    }

    fn read(kind: &str, fields: Fields<'_>) -> Option<Self> {
        Some(match kind {
            "join" => Self::Join(fields.text("name")?),
            "move" => Self::Move(Move(fields.number("move")?.try_into().ok()?)),
            "offer" => Self::Offer(read_offer(fields)?),
            "say" => Self::Say(word(fields, "phrase")?),
            "invite" => Self::Invite(Token::parse(fields.get("token")?)?),
            "rejoin" => Self::Rejoin(Token::parse(fields.get("token")?)?),
            "page" => Self::Hidden(fields.switch("hidden")?),
            "link" => match Address::parse(&fields.text("to")?).ok()? {
                Address::Live(address) if address.token().is_some() => Self::Link(address),
                _ => return None,
            },
            "decline" => Self::Decline,
            "withdraw" => Self::Withdraw,
            "call-off" => Self::CallOff,
            "cancel" => Self::Cancel,
            "turn-away" => Self::TurnAway,
            "remove" => Self::Remove,
            "resign" => Self::Resign,
            "claim" => Self::Claim,
            _ => return None,
        })
    }
}
