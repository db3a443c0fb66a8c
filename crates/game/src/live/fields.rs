//! Fields that several of the protocol's messages have.

use super::Word;
use crate::fields::{FieldWriter, Fields};
use crate::referee::Millis;
use crate::rules::{Game, OptionKind, Options};

pub(super) fn word<T: Word>(fields: Fields<'_>, key: &str) -> Option<T> {
    T::from_word(fields.get(key)?)
}

pub(super) fn time(fields: Fields<'_>, key: &str) -> Option<Millis> {
    fields.get(key)?.parse().ok()
}

/// Every option that the game offers is named, so that a change of default cannot change a stored room.
pub(super) fn write_game(fields: &mut FieldWriter, game: Game, options: Options) {
    fields.add("game", game.id());
    for &kind in game.about().options {
        fields.add(kind.key(), options.value(kind));
    }
}

pub(super) fn read_game(fields: Fields<'_>) -> Option<(Game, Options)> {
    let game = Game::from_id(fields.get("game")?)?;
    let choose = |options: Options, &kind: &OptionKind| match fields.get(kind.key()) {
        Some(value) => Some(options.with(kind, kind.values().iter().position(|&known| known == value)?)),
        None => Some(options),
    };
    Some((game, game.about().options.iter().try_fold(Options::default(), choose)?))
}
