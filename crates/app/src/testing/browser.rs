//! What the tabs of one browser share: its storage, the messages between them, and a cookie.

use std::collections::BTreeMap;

use crate::saves::{Entries, Saves, Writes};

#[derive(Default)]
pub struct Browser {
    pub records: BTreeMap<String, String>,
    pub entries: Entries,
    /// Every record's value that a tab has told the others of, with that tab's number.
    pub messages: Vec<(u64, String)>,
    /// The number of the server's copy that its cookie opens.
    pub cookie: Option<u32>,
    pub is_full: bool,
}

impl Browser {
    /// As a page does when it starts.
    pub fn load(&mut self, tab: u64) -> Saves {
        let mut saves = Saves::new(self.entries.clone(), tab);
        self.records.values().for_each(|value| saves.load_record(value));
        saves.migrate();
        saves.tell_of_unreadable();
        self.write(tab, &mut saves);
        saves
    }

    pub fn write(&mut self, tab: u64, saves: &mut Saves) {
        let Writes { records, entries, migrated, .. } = saves.take_writes();
        self.messages.extend(records.iter().filter_map(|record| Some((tab, record.1.clone()?))));
        if !records.is_empty() {
            saves.set_failing(self.is_full);
        }
        if self.is_full {
            return;
        }
        for (key, value) in records {
            match value {
                Some(value) => self.records.insert(key, value),
                None => self.records.remove(&key),
            };
        }
        self.entries.extend(entries);
        self.entries.retain(|name, _| migrated.iter().all(|entry| entry.0 != *name));
    }

    /// As Safari does after a week, which leaves the cookie.
    pub fn erase_storage(&mut self) {
        *self = Self { cookie: self.cookie, ..Self::default() };
    }
}
