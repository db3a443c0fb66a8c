//! Facts as records of the browser's database.
//!
//! A record's key holds a hash of its fact. A write adds a record and removes the one that it was made from, without
//! reading first. So two tabs never overwrite each other: at worst both records stay, and merge when they are next loaded.
//! A record's value is the number of the server's copy that has the fact, or 0, and then the fact.

use noughts_game::fields::check_value;
use noughts_progress::{Fact, Key};

use super::Saves;
use super::facts::is_progress;
use super::notes::Topic;

/// The menu needs only the records whose keys come before this.
pub const PAST_SHELF: &str = "past ";
const OPEN_SHELF: &str = "open ";
/// It sorts first, since the facts' copy numbers mean nothing without it.
const CURSOR_KEY: &str = "cursor";

#[derive(Debug, Default)]
pub struct Writes {
    /// In order, and all in one transaction. A key with no value is removed.
    pub records: Vec<(String, Option<String>)>,
    /// For `localStorage`.
    pub entries: Vec<(String, String)>,
    /// Entries to remove from `localStorage` once the records are on disk, unless an old tab has changed them since.
    pub migrated: Vec<(String, String)>,
    /// Whether the server's copy should hear of this soon.
    pub is_urgent: bool,
    /// Whether facts have changed their keys, so that other tabs must load them afresh.
    pub has_rekeyed: bool,
}

pub(super) fn key_of(fact: &Fact) -> String {
    let is_open = match fact {
        Fact::Round(round) => round.open_lines().next().is_some(),
        Fact::Note(note) => !Topic::OF_THE_PAST.iter().any(|topic| topic.covers(note)),
    };
    format!(
        "{}{} {}",
        if is_open { OPEN_SHELF } else { PAST_SHELF },
        check_value(&fact.to_string()),
        fact.key()
    )
}

/// A result, a deletion or a note is worth a request of its own. A move is not, here or in a room.
fn is_urgent(old: Option<&Fact>, new: &Fact) -> bool {
    match (old, new) {
        (Some(Fact::Round(old)), Fact::Round(new)) => {
            (&old.ending, old.is_deleted) != (&new.ending, new.is_deleted)
        }
        (Some(_), Fact::Note(note)) if Topic::Room.covers(note) => false,
        _ => is_progress(new),
    }
}

impl Saves {
    /// Takes on a record from the database, where one that another has overtaken is tidied away.
    pub fn load_record(&mut self, value: &str) {
        let Some((fact, is_sent)) = self.read_record(value) else { return };
        if self.facts.get(&fact.key()).is_some_and(|known| *known != fact) {
            self.writes.records.push((key_of(&fact), None));
            let key = fact.key();
            self.store(fact, is_sent);
            self.write_record(&key);
        } else {
            self.take_on(fact, is_sent);
        }
    }

    /// Takes on a record that another tab has just written.
    pub fn hear_record(&mut self, value: &str) {
        if let Some((fact, is_sent)) = self.read_record(value) {
            self.take_on(fact, is_sent);
        }
    }

    /// The record's fact, and whether the server's copy has it.
    fn read_record(&mut self, value: &str) -> Option<(Fact, bool)> {
        if self.copy.read_cursor(value, &self.facts) {
            return None;
        }
        let (copy, line) = value.split_once(' ').unwrap_or(("", value));
        let fact = Fact::parse(line).map_err(|_| self.unreadable.insert(line.to_owned())).ok()?;
        Some((fact, copy.parse() == Ok(self.copy.number())))
    }

    /// Merges a fact in memory, and gives whether that changed it. `is_sent` says that the server's copy has the fact.
    fn take_on(&mut self, fact: Fact, is_sent: bool) -> bool {
        let key = fact.key();
        let is_whole = self.facts.get(&key).is_none_or(|known| known.clone().merged(fact.clone()) == fact);
        let has_changed = self.facts.merge(fact).is_some();
        if has_changed || is_sent && is_whole {
            self.copy.set_sent(key, is_sent && is_whole);
        }
        has_changed
    }

    /// Merges a fact, and writes the result. Whether it was a change.
    pub(super) fn store(&mut self, fact: Fact, is_sent: bool) -> bool {
        let key = fact.key();
        let (old, was_sent) = (self.facts.get(&key).cloned(), self.copy.has(&key));
        let has_changed = self.take_on(fact, is_sent);
        if has_changed {
            self.writes.records.extend(old.as_ref().map(|old| (key_of(old), None)));
            self.writes.is_urgent |=
                !is_sent && self.facts.get(&key).is_some_and(|new| is_urgent(old.as_ref(), new));
        }
        if has_changed || was_sent != self.copy.has(&key) {
            self.write_record(&key);
        }
        has_changed
    }

    fn write_record(&mut self, key: &Key) {
        let copy = if self.copy.has(key) { self.copy.number() } else { 0 };
        self.writes
            .records
            .extend(self.facts.get(key).map(|fact| (key_of(fact), Some(format!("{copy} {fact}")))));
    }

    /// Keeps a line from the server's copy that only a later version can read.
    pub(super) fn store_unreadable(&mut self, line: &str) {
        if self.unreadable.insert(line.to_owned()) {
            self.writes
                .records
                .push((format!("{PAST_SHELF}{}", check_value(line)), Some(format!("0 {line}"))));
        }
    }

    /// Takes on the values of records that the database refused before a reload, one to a line, and writes them again.
    pub fn retry(&mut self, values: &str) {
        for fact in values.lines().filter_map(|value| Fact::parse(value.split_once(' ')?.1).ok()) {
            self.store(fact, false);
        }
    }

    /// For a database that was erased while the page was open.
    pub fn write_everything(&mut self) {
        for key in Vec::from_iter(self.facts.keys().cloned()) {
            self.write_record(&key);
        }
    }

    pub(super) fn write_cursor(&mut self) {
        self.writes.records.push((CURSOR_KEY.into(), Some(self.copy.cursor_text())));
    }
}
