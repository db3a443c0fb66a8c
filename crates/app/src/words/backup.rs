//! Why a file cannot be imported, and what importing it would replace, in words.

use super::{game_name, paragraph};
use crate::saves::backup::{BadBackup, Loss};
use crate::say;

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
