//! All that is kept between visits: progress, as facts that merge, and this device's preferences.
//!
//! [`Saves`] holds it in memory. Screens only read it, and return each [`Change`] that they want. The page applies those,
//! and then carries the resulting [`Writes`] to the browser. `docs/formats.md` describes the text.

pub mod aids;
pub mod arrival;
mod arrival_by_link;
pub mod backup;
pub mod copy;
mod facts;
pub mod friends;
pub mod inquiry;
pub mod joining;
pub mod language;
pub mod lessons;
mod migration;
pub mod mistakes;
mod notes;
pub mod people;
pub mod players;
pub mod preferences;
pub mod puzzles;
mod records;
pub mod results;
mod round_text;
pub mod rounds;
pub mod saving;
pub mod seats;
pub mod settings;
mod sorting;
pub mod stars;
pub mod streams;
#[cfg(test)]
mod tests;
pub mod tips;
pub mod unsent;

use std::collections::{BTreeMap, BTreeSet};

use noughts_game::fields::check_value;
use noughts_progress::{BadFact, DeviceId, Fact, PlayerId};

pub use records::{PAST_SHELF, Writes};

use copy::CopyState;
use facts::Facts;
use inquiry::Contact;
use preferences::{Device, Preference, Told};
use tips::{Tip, Tips};

/// Named texts: the entries of `localStorage`, or the members of an export file.
pub type Entries = BTreeMap<String, String>;

#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    /// Merges a fact into what is there.
    Fact(Fact),
    /// Sets an entry of `localStorage`.
    Entry(String, String),
}

/// Something about storage that the player should hear, on whatever screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Notice {
    CannotWrite,
    Damaged,
    FromLaterVersion,
    CopyIsBehind,
    DeviceJoined,
    /// Safari may clear what this site stores, and no server keeps a copy.
    HomeScreen,
    /// A move or a resignation that was left unsent came too late.
    Withdrawn,
}

impl Notice {
    /// Good news goes with the screen that it came on. The rest stay until they are dismissed.
    pub fn is_good_news(self) -> bool {
        self == Self::DeviceJoined
    }
}

pub struct Saves {
    facts: Facts,
    entries: Entries,
    /// Preferences whose entries belong to a later version.
    unwritten: Entries,
    /// Lines of the database that cannot be read. They stay there, and go into exports.
    unreadable: BTreeSet<String>,
    pub copy: CopyState,
    pub contact: Contact,
    /// This browser's number until it has stored one.
    new_device: DeviceId,
    /// Whether the browser has refused something that is still waiting to be written.
    pub is_failing: bool,
    writes: Writes,
    /// Each notice of this visit, and whether it has been given.
    notices: BTreeMap<Notice, bool>,
}

impl Saves {
    pub fn new(entries: Entries, entropy: u64) -> Self {
        Self {
            facts: Facts::default(),
            entries,
            unwritten: Entries::new(),
            unreadable: BTreeSet::new(),
            copy: CopyState::default(),
            contact: Contact::default(),
            // 0 is for what earlier releases stored.
            new_device: DeviceId((entropy as u32).max(1)),
            is_failing: false,
            writes: Writes::default(),
            notices: BTreeMap::new(),
        }
    }

    /// A preference, or its default if none can be read.
    pub fn get<T: Preference>(&self) -> T {
        preferences::read(&self.unwritten).or_else(|| preferences::read(&self.entries)).unwrap_or_default()
    }

    /// The change that edits a preference.
    pub fn edit<T: Preference>(&self, edit: impl FnOnce(&mut T)) -> Change {
        let mut preference = self.get();
        edit(&mut preference);
        preferences::change(&preference)
    }

    pub fn device(&self) -> DeviceId {
        self.get::<Device>().0.unwrap_or(self.new_device)
    }

    /// Whose progress the screens show.
    pub fn player(&self) -> PlayerId {
        players::current(self)
    }

    /// Whether anything has been earned that it would be a loss to lose.
    pub fn has_progress(&self) -> bool {
        self.facts.has_progress()
    }

    /// Whether it changed anything.
    pub fn apply(&mut self, change: Change) -> bool {
        match change {
            Change::Fact(fact) => {
                if self.get::<Device>().0.is_none() {
                    self.apply(preferences::change(&Device(Some(self.new_device))));
                }
                self.store(fact, false)
            }
            Change::Entry(name, text) => self.set_entry(name, text),
        }
    }

    /// Takes on what another tab has written to `localStorage`.
    pub fn load_entry(&mut self, name: String, text: Option<String>) {
        match text {
            Some(text) => self.entries.insert(name, text),
            None => self.entries.remove(&name),
        };
    }

    /// Turns whatever earlier releases have left in `localStorage` into facts. It is for start-up.
    pub fn migrate(&mut self) {
        let migration = migration::migrate(&self.entries);
        for fact in migration.facts {
            self.store(fact, false);
        }
        for name in migration.migrated {
            self.writes.migrated.extend(self.entries.remove_entry(&name));
        }
    }

    /// What has yet to reach the browser's storage.
    pub fn take_writes(&mut self) -> Writes {
        std::mem::take(&mut self.writes)
    }

    pub fn set_failing(&mut self, is_failing: bool) {
        self.is_failing = is_failing;
        if is_failing {
            self.notify(Notice::CannotWrite);
        }
    }

    /// It is offered once on a device, like a tip.
    pub fn offer_home_screen(&mut self) {
        if !self.get::<Tips>().has_shown(Tip::HomeScreen) {
            self.apply(self.edit(|tips: &mut Tips| tips.note(Tip::HomeScreen)));
            self.notify(Notice::HomeScreen);
        }
    }

    /// Each kind is given once in a visit.
    pub fn notify(&mut self, notice: Notice) {
        self.notices.entry(notice).or_insert(false);
    }

    pub fn take_notice(&mut self) -> Option<Notice> {
        let (&notice, is_given) = self.notices.iter_mut().find(|(_, is_given)| !**is_given)?;
        *is_given = true;
        Some(notice)
    }

    /// A later version's entry is left as it is, so the change lasts only for this visit. A damaged one is copied first.
    fn set_entry(&mut self, name: String, text: String) -> bool {
        let old = self.entries.get(&name).cloned();
        match old.as_deref().map(preferences::unseal) {
            _ if old.as_ref() == Some(&text) => return false,
            Some(Err(BadFact::FromLaterVersion)) => {
                return self.unwritten.insert(name, text.clone()) != Some(text);
            }
            Some(Err(BadFact::Damaged)) => {
                let old = old.unwrap_or_default();
                self.set_entry(migration::aside_name(&name, &old), old);
            }
            Some(Ok(_)) | None => {}
        }
        self.entries.insert(name.clone(), text.clone());
        self.writes.entries.push((name, text));
        true
    }

    /// Whatever cannot be read, by the names that it has in an export.
    fn set_aside(&self) -> Entries {
        let mut aside = migration::migrate(&self.entries).unreadable;
        aside.extend(self.unreadable.iter().map(|line| (migration::aside_name("fact", line), line.clone())));
        aside
    }

    /// For when all is loaded. The player is told once, and again only if more cannot be read.
    pub fn tell_of_unreadable(&mut self) {
        let aside = self.set_aside();
        let told = Told(check_value(&aside.keys().map(String::as_str).collect::<String>()));
        if !aside.is_empty() && self.apply(preferences::change(&told)) {
            let is_later = |text: &String| {
                [preferences::unseal(text).err(), Fact::parse(text).err()]
                    .contains(&Some(BadFact::FromLaterVersion))
            };
            self.notify(if aside.values().any(is_later) {
                Notice::FromLaterVersion
            } else {
                Notice::Damaged
            });
        }
    }
}
