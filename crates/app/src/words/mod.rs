//! Typed values put into words, from the catalogue in `assets/words/`.

pub mod analysis;
mod board;
mod catalogue;
mod coach;
pub mod friends;
mod hints;
mod keys;
mod lessons;
mod lines;
pub mod live;
mod nudges;
pub mod pace;
mod play;
mod points;
mod problems;
mod progress;
pub mod puzzles;
mod source;
#[cfg(test)]
mod tests;

pub use board::{entry, slot_label, value_symbol};
pub use catalogue::{Numbers, fill_template, message, number, plain_message, speak};
pub use coach::{allowed, explanation, headline, idea_name, moment_name, summary};
pub use keys::{find, number_of, worked_out};
pub use lessons::{LessonWords, challenge, lesson_title};
pub use play::{boast, game_remark, mention, name, remark, result_detail, time_out, who_starts_next};
pub use problems::bad_address;
pub use progress::{bad_backup, copy_failure, notice, picture_name, player_label, player_name};
pub use source::{BadCatalogue, PARTS, pack};

use noughts_game::address::{Level, Opponent};
use noughts_game::calendar::PuzzleId;
use noughts_game::rules::{Game, OptionKind, Options};

/// A message by its key, with its slots filled: `say!("who.player", number = 1)`. A slot called `count` also picks
/// the plural form. A key that is not in the catalogue does not compile.
#[macro_export]
macro_rules! say {
    ($key:literal) => {
        $crate::words::plain_message(const { $crate::words::number_of($key) })
    };
    ($key:literal $(, $slot:ident = $value:expr)+ $(,)?) => {
        $crate::words::message(
            const { $crate::words::number_of($key) },
            concat!($(stringify!($slot), " "),+),
            &[$(&$value),+],
        )
    };
}

// These keys are made from ids, so that a new game or option needs only its lines in the catalogue.

fn by_id(key: &str) -> String {
    worked_out(key).map_or_else(|| key.into(), plain_message)
}

pub fn game_name(game: Game) -> String {
    by_id(&format!("game.{}.name", game.id()))
}

/// What a game is, in the few words that fit on its tile.
pub fn gist(game: Game) -> String {
    by_id(&format!("game.{}.gist", game.id()))
}

pub fn tagline(game: Game) -> String {
    by_id(&format!("game.{}.tagline", game.id()))
}

/// The words for one of a game's lessons, counted from 0.
pub fn lesson(game: Game, index: usize) -> String {
    by_id(&format!("game.{}.lesson-{}", game.id(), index + 1))
}

pub fn option_name(kind: OptionKind) -> String {
    by_id(&format!("option.{}", kind.key()))
}

pub fn option_value(kind: OptionKind, value: &str) -> String {
    by_id(&format!("option.{}.{value}", kind.key()))
}

/// How an option stands, in words that need no label.
pub fn option_summary(kind: OptionKind, options: Options) -> String {
    match (kind, options.value(kind)) {
        (OptionKind::Clock, "off") => say!("choices.no-clock"),
        (OptionKind::Count, "once") => say!("play.counts-once"),
        (OptionKind::Count, _) => say!("play.counts-overlap"),
        (OptionKind::Time, minutes) if minutes != "off" => say!("pace.each", minutes = minutes),
        (_, value) => option_value(kind, value),
    }
}

pub fn level_name(level: Level, game: Game) -> String {
    match level {
        Level::Random => say!("who.random"),
        Level::Easy => say!("who.easy"),
        Level::Medium => say!("who.medium"),
        Level::Hard => say!("who.hard"),
        Level::Perfect if game.is_solved() => say!("who.perfect"),
        Level::Perfect => say!("who.expert"),
    }
}

/// A level, within a sentence.
pub fn rival(level: Level, game: Game) -> String {
    say!("who.rival", level = level_name(level, game))
}

pub fn opponent_name(opponent: Opponent, game: Game) -> String {
    opponent.level().map_or_else(|| say!("who.friend"), |level| level_name(level, game))
}

pub fn puzzle_title(id: PuzzleId) -> String {
    puzzles::title(id.game(), id.aim())
}

/// Whole sentences, one after another.
pub fn paragraph(sentences: &[Option<String>]) -> String {
    let mut text = String::new();
    for sentence in sentences.iter().flatten() {
        // Chinese and Japanese stops have their space built in.
        if !text.is_empty() && !text.ends_with(['。', '！', '？']) {
            text.push(' ');
        }
        text += sentence;
    }
    text
}

/// Short parts of one line.
pub fn parts(parts: &[String]) -> String {
    parts.join(" · ")
}

/// For a message that may begin with a slot or be a clause.
pub fn capitalised(mut text: String) -> String {
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}
