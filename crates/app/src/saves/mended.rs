//! Which mistakes from past games have been solved since.

use noughts_game::fields::{FieldWriter, Fields, check_value};
use noughts_game::record::Record;

use super::Entry;

/// Joined by commas: a game's key, a full stop, and the number of an action in it.
#[derive(Default)]
pub struct Mended(String);

impl Mended {
    /// Stands for an action's number, and says that the game has nothing left to solve.
    pub const WHOLE_GAME: usize = 0;

    /// The same game has the same mistakes, whichever round it was.
    pub fn key(record: &Record) -> String {
        check_value(&format!(
            "{} {} {}",
            record.game().id(),
            record.options().count() as u8,
            record.moves_text()
        ))
    }

    fn items(&self) -> impl Iterator<Item = &str> {
        self.0.split(',').filter(|item| !item.is_empty())
    }

    pub fn has(&self, record: &Record, ply: usize) -> bool {
        let wanted = format!("{}.{ply}", Self::key(record));
        self.items().any(|item| item == wanted)
    }

    pub fn note(&mut self, key: &str, ply: usize) {
        let separator = if self.0.is_empty() { "" } else { "," };
        self.0 += &format!("{separator}{key}.{ply}");
    }

    pub fn has_other_than(&self, keys: &[String]) -> bool {
        self.items().any(|item| !is_among(item, keys))
    }

    /// Forgets the games that have left My games.
    pub fn keep_only(&mut self, keys: &[String]) {
        self.0 = self.items().filter(|item| is_among(item, keys)).collect::<Vec<_>>().join(",");
    }
}

fn is_among(item: &str, keys: &[String]) -> bool {
    keys.iter().any(|key| item.starts_with(key))
}

impl Entry for Mended {
    const NAME: &str = "mended";

    fn read(fields: Fields<'_>) -> Option<Self> {
        Some(Self(fields.get("solved")?.to_owned()))
    }

    fn write(&self) -> String {
        FieldWriter::default().add("solved", &self.0).finish()
    }
}
