//! The addresses of live rooms.

use super::played::{choose, options};
use super::{Address, BadAddress};
use crate::fields::{FieldWriter, Fields, excerpt};
use crate::live::Code;
use crate::rules::{Game, Mark, OptionKind, Options};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LiveAddress {
    Room(Code),
    /// Makes a room, whose maker holds that mark.
    New(Game, Options, Mark),
}

impl LiveAddress {
    pub(super) fn room(code: &str) -> Result<Address, BadAddress> {
        let first_word = code.split(|c: char| !c.is_ascii_alphanumeric()).next();
        let code = first_word
            .and_then(Code::parse)
            .or_else(|| Code::find(code))
            .ok_or_else(|| BadAddress::NotACode(excerpt(code)))?;
        Ok(Address::Live(Self::Room(code)))
    }

    pub(super) fn new_room(game: Game, fields: Fields<'_>) -> Result<Address, BadAddress> {
        Ok(Address::Live(Self::New(game, options(fields)?, Mark::BOTH[choose(fields, "you", &["x", "o"])?])))
    }

    pub fn text(self) -> String {
        let (game, options, mark) = match self {
            Self::Room(code) => return format!("#/live/{code}"),
            Self::New(game, options, mark) => (game, options, mark),
        };
        let mut fields = FieldWriter::default();
        fields.add("vs", "online").add("you", mark.id());
        for kind in OptionKind::ALL.into_iter().filter(|&kind| options.choice(kind) != 0) {
            fields.add(kind.key(), options.value(kind));
        }
        format!("#/{}?{}", game.id(), fields.finish())
    }
}
