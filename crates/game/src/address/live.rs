//! The addresses of live rooms.

use super::played::{choose, options, write_options};
use super::{Address, BadAddress};
use crate::fields::{FieldWriter, Fields, excerpt};
use crate::live::{Code, Token};
use crate::rules::{Game, Mark, Options};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LiveAddress {
    Room(Code),
    /// A room's own link, whose token shows that the code was not guessed.
    Link(Code, Token),
    /// Puts one more device on a seat, once.
    Seat(Code, Token),
    /// Opens a room, and offers that game there.
    Offer(Code, Game, Options),
    /// Makes a room, whose maker holds that mark.
    New(Game, Options, Mark),
}

impl LiveAddress {
    /// `path` is what follows `live/`.
    pub(super) fn room(path: &str, fields: Fields<'_>) -> Result<Address, BadAddress> {
        let mut words = path.split(|c: char| !c.is_ascii_alphanumeric());
        let code = words
            .next()
            .and_then(Code::parse)
            .or_else(|| Code::find(path))
            .ok_or_else(|| BadAddress::NotACode(excerpt(path)))?;
        let token = |word: Option<&str>| Token::parse(word?.get(..Token::LENGTH)?);
        let second = words.next();
        Ok(Address::Live(if second == Some("seat") {
            Self::Seat(code, token(words.next()).ok_or(BadAddress::CutShort)?)
        } else if let Some(id) = fields.get("offer") {
            let game = Game::from_id(id).ok_or_else(|| BadAddress::UnknownGame(excerpt(id)))?;
            Self::Offer(code, game, options(fields)?.offered_by(game))
        } else {
            // A link whose token was cut off is still as good as its code.
            token(second).map_or(Self::Room(code), |token| Self::Link(code, token))
        }))
    }

    pub(super) fn new_room(game: Game, fields: Fields<'_>) -> Result<Address, BadAddress> {
        Ok(Address::Live(Self::New(game, options(fields)?, Mark::BOTH[choose(fields, "you", &["x", "o"])?])))
    }

    /// `None` for a room that has yet to be made.
    pub fn code(self) -> Option<Code> {
        match self {
            Self::Room(code) | Self::Link(code, _) | Self::Seat(code, _) | Self::Offer(code, ..) => {
                Some(code)
            }
            Self::New(..) => None,
        }
    }

    pub fn token(self) -> Option<Token> {
        if let Self::Link(_, token) | Self::Seat(_, token) = self { Some(token) } else { None }
    }

    /// What follows the `#/`.
    pub fn route(self) -> String {
        let mut fields = FieldWriter::default();
        let (path, options) = match self {
            Self::Room(code) => return format!("live/{code}"),
            Self::Link(code, token) => return format!("live/{code}/{token}"),
            Self::Seat(code, token) => return format!("live/{code}/seat/{token}"),
            Self::Offer(code, game, options) => {
                fields.add("offer", game.id());
                (Self::Room(code).route(), options)
            }
            Self::New(game, options, mark) => {
                fields.add("vs", "online").add("you", mark.id());
                (game.id().to_owned(), options)
            }
        };
        write_options(&mut fields, options);
        format!("{path}?{}", fields.finish())
    }

    pub fn text(self) -> String {
        format!("#/{}", self.route())
    }
}
