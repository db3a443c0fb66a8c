//! Players, imports, storage and the copy on the server, in words.

use noughts_game::typed::look_alike;
use noughts_progress::copy::CopyRefusal;

use super::catalogue::isolated;
use super::paragraph;
use crate::saves::Notice;
use crate::saves::backup::{Added, BadBackup};
use crate::saves::players::Profile;
use crate::say;

pub fn picture_name(picture: u32) -> String {
    match picture {
        0 => say!("picture.sun"),
        1 => say!("picture.moon"),
        2 => say!("picture.heart"),
        3 => say!("picture.leaf"),
        4 => say!("picture.fish"),
        5 => say!("picture.cloud"),
        6 => say!("picture.crown"),
        _ => say!("picture.boat"),
    }
}

/// Someone who gave no name goes by their picture's.
pub fn player_name(player: &Profile) -> String {
    if player.name.is_empty() { picture_name(player.picture) } else { player.name.clone() }
}

/// A player's name in a list. If another has the same one, it also names their picture, or else their place.
pub fn player_label(player: &Profile, all: &[Profile]) -> String {
    let name = player_name(player);
    let mut namesakes =
        all.iter().filter(|other| other.id != player.id && look_alike(&player_name(other), &name)).peekable();
    if namesakes.peek().is_none() {
        return isolated(&name);
    }
    let detail = match all.iter().position(|other| other.id == player.id) {
        Some(index) if namesakes.any(|other| other.picture == player.picture) => (index + 1).to_string(),
        _ => picture_name(player.picture),
    };
    format!("{} ({detail})", isolated(&name))
}

pub(super) fn imported(added: Added) -> String {
    let Added { games, stars, puzzle_days } = added;
    if added == Added::default() {
        return say!("import.nothing-new");
    }
    say!("import.added", games = games, stars = stars, days = puzzle_days)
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
    };
    paragraph(&[Some(cause), Some(say!("import.unchanged"))])
}

pub fn notice(notice: Notice) -> String {
    match notice {
        Notice::CannotWrite => say!("storage.cannot-write"),
        Notice::Damaged => say!("storage.damaged"),
        Notice::FromLaterVersion => say!("storage.later"),
        Notice::CopyIsBehind => say!("copy.behind"),
        Notice::DeviceJoined => say!("copy.device-joined"),
        Notice::HomeScreen => say!("copy.home-screen"),
        Notice::Withdrawn => say!("friends.withdrawn"),
    }
}

/// Why a request about the copy came to nothing. With no refusal, no answer came.
pub fn copy_failure(why: Option<CopyRefusal>) -> String {
    match why {
        None => say!("copy.no-answer"),
        Some(CopyRefusal::Off) => say!("copy.off"),
        Some(CopyRefusal::BadLink | CopyRefusal::Erased) => say!("copy.bad-link"),
        Some(CopyRefusal::CopyFull) => say!("copy.full"),
        Some(CopyRefusal::TooManyCopies) => say!("copy.too-many"),
        Some(CopyRefusal::ServerFull) => say!("refused.server-full"),
        Some(CopyRefusal::TooFast) => say!("refused.too-fast"),
        Some(CopyRefusal::Unavailable) => say!("refused.unavailable"),
        Some(CopyRefusal::Unreadable | CopyRefusal::TooLarge) => say!("refused.unreadable"),
    }
}
