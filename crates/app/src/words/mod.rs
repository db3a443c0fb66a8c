//! Typed values put into words, from the catalogue in `assets/words/`.

mod board;
mod catalogue;
mod coach;
mod hints;
pub mod live;
mod play;
mod problems;
#[cfg(test)]
mod tests;

pub use board::{entry, slot_label, value_symbol};
pub use catalogue::{fill_template, message};
pub use coach::{moment_name, narration};
pub use play::{boast, name, remark, result_detail, result_title, who_starts_next};
pub use problems::{bad_address, bad_backup, loss, trouble};

use noughts_game::address::{Level, Opponent};
use noughts_game::calendar;
use noughts_game::rules::{Game, OptionKind};

/// A message by its key, with its slots filled: `say!("who.player", number = 1)`. A slot called `count` also picks
/// the plural form. The key must be a literal, so that a test can find it.
#[macro_export]
macro_rules! say {
    ($key:literal $(, $slot:ident = $value:expr)* $(,)?) => {
        $crate::words::message($key, &[$((stringify!($slot), &$value)),*])
    };
}

// These keys are made from ids, so that a new game or option needs only its lines in the catalogue.

pub fn game_name(game: Game) -> String {
    message(&format!("game.{}.name", game.id()), &[])
}

pub fn tagline(game: Game) -> String {
    message(&format!("game.{}.tagline", game.id()), &[])
}

/// The words for one of a game's lessons, counted from 0.
pub fn lesson(game: Game, index: usize) -> String {
    message(&format!("game.{}.lesson-{}", game.id(), index + 1), &[])
}

pub fn option_name(kind: OptionKind) -> String {
    message(&format!("option.{}", kind.key()), &[])
}

pub fn option_value(kind: OptionKind, value: &str) -> String {
    message(&format!("option.{}.{value}", kind.key()), &[])
}

pub fn level_name(level: Level) -> String {
    match level {
        Level::Random => say!("who.random"),
        Level::Easy => say!("who.easy"),
        Level::Medium => say!("who.medium"),
        Level::Hard => say!("who.hard"),
        Level::Perfect => say!("who.perfect"),
    }
}

pub fn opponent_name(opponent: Opponent) -> String {
    opponent.level().map_or_else(|| say!("who.friend"), level_name)
}

pub fn puzzle_title(number: u32) -> String {
    let (game, moves) = calendar::theme(number);
    if number < calendar::FIRST_FOR_POINTS {
        say!("puzzle.title", game = game_name(game), moves = moves)
    } else {
        say!("puzzle.title-only-move", game = game_name(game))
    }
}

/// Whole sentences, one after another.
pub fn paragraph(sentences: &[Option<String>]) -> String {
    sentences.iter().flatten().map(String::as_str).collect::<Vec<_>>().join(" ")
}

/// For a message that may begin with a slot or be a clause.
fn capitalised(mut text: String) -> String {
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}
