//! What can be wrong with an address, a file or the browser's storage, in words.

use noughts_game::address::BadAddress;
use noughts_game::record::BadMoves;

use super::board::illegal;
use super::{game_name, paragraph};
use crate::saves::Trouble;
use crate::saves::backup::{BadBackup, Loss};
use crate::say;

pub fn bad_address(why: &BadAddress) -> String {
    match why {
        BadAddress::UnknownGame(name) => say!("address.game", name = name),
        BadAddress::NotACode(code) => say!("address.code", code = code),
        BadAddress::UnknownPage(name) => say!("address.page", name = name),
        BadAddress::UnknownValue { key, value, allowed } => {
            say!("address.value", key = key, value = value, allowed = allowed.join(", "))
        }
        BadAddress::Moves(BadMoves::Unreadable(number, text)) => {
            say!("address.unreadable", number = number, text = text)
        }
        BadAddress::Moves(BadMoves::Illegal(number, why)) => {
            say!("address.illegal", number = number, why = illegal(*why))
        }
        BadAddress::Moves(_) => say!("address.too-many"),
        BadAddress::CutShort => say!("address.cut"),
        BadAddress::TooLong => say!("address.too-long"),
    }
}

pub fn bad_backup(why: &BadBackup) -> String {
    let cause = match why {
        BadBackup::TooLarge => say!("import.too-large"),
        BadBackup::Unreadable => say!("import.unreadable"),
        BadBackup::NotJson => say!("import.not-json"),
        BadBackup::NotOurs => say!("import.not-ours"),
        BadBackup::Empty => say!("import.empty"),
        BadBackup::FromLaterVersion => say!("import.later"),
        BadBackup::Damaged(name) => say!("import.damaged", name = name),
        BadBackup::CannotWrite => say!("import.cannot-write"),
    };
    paragraph(&[Some(cause), Some(say!("import.unchanged"))])
}

pub fn loss(loss: Loss) -> String {
    match loss {
        Loss::Results(rounds) => say!("import.loss-results", count = rounds),
        Loss::PuzzleStreak => say!("import.loss-streak"),
        Loss::Names => say!("import.loss-names"),
        Loss::Game(game) => say!("import.loss-game", game = game_name(game)),
        Loss::OldestGames(games) => say!("import.loss-oldest", count = games),
    }
}

pub fn trouble(trouble: Trouble) -> String {
    match trouble {
        Trouble::CannotWrite => say!("storage.cannot-write"),
        Trouble::Damaged => say!("storage.damaged"),
        Trouble::FromLaterVersion => say!("storage.later"),
    }
}
