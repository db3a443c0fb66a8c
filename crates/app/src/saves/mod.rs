//! What is kept between visits, over any key-value store. `docs/formats.md` describes the text.

pub mod archive;
pub mod arrival;
pub mod backup;
mod counting;
mod envelope;
pub mod language;
#[cfg(not(target_arch = "wasm32"))]
pub mod memory;
pub mod mended;
pub mod people;
pub mod puzzles;
pub mod results;
mod round;
pub mod seats;
pub mod settings;
pub mod solved_days;
pub mod stars;
pub mod tables;
#[cfg(test)]
mod tests;
pub mod tips;
mod version_1;

use std::cell::RefCell;

use noughts_game::fields::{Fields, check_value};

pub use envelope::seal;
use envelope::validate;

const PREFIX: &str = "noughts.";
/// Marks a copy of an entry that could not be read.
const ASIDE: &str = "aside.";

/// The part of `localStorage` that we use.
pub trait Store {
    fn get(&self, key: &str) -> Option<String>;
    /// Whether it worked. `None` removes the entry.
    fn set(&self, key: &str, value: Option<&str>) -> bool;
    /// In order.
    fn keys(&self) -> Vec<String>;
}

/// Something with one entry of its own, and a default for when there is none.
pub trait Entry: Default {
    const NAME: &str;
    fn read(fields: Fields<'_>) -> Option<Self>;
    fn write(&self) -> String;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trouble {
    CannotWrite,
    Damaged,
    FromLaterVersion,
}

/// An entry's new fields, given its old ones. `None` is no entry.
type Change = Box<dyn Fn(Option<String>) -> Option<String>>;

pub struct Saves {
    store: Box<dyn Store>,
    /// Changes that the store refused, by entry. They are kept as changes and not as values, so that when there is
    /// room again they add to what other tabs have saved meanwhile.
    refused: RefCell<Vec<(String, Change)>>,
    /// The text last written, which need not be checked again: checking a game means replaying it.
    last_written: RefCell<String>,
    /// Each kind of trouble met in this visit, and whether the player has been told.
    troubles: RefCell<Vec<(Trouble, bool)>>,
}

impl Saves {
    pub fn new(store: Box<dyn Store>) -> Self {
        Self {
            store,
            refused: RefCell::default(),
            last_written: RefCell::default(),
            troubles: RefCell::default(),
        }
    }

    /// A trouble that the player has not been told of. Each kind is given once in a visit.
    pub fn take_trouble(&self) -> Option<Trouble> {
        let mut troubles = self.troubles.borrow_mut();
        let (trouble, is_told) = troubles.iter_mut().find(|(_, is_told)| !is_told)?;
        *is_told = true;
        Some(*trouble)
    }

    pub fn load<T: Entry>(&self) -> T {
        read_or_default(self.body(T::NAME))
    }

    /// Reads, changes and writes in one go, so that another tab's changes are kept.
    pub fn update<T: Entry>(&self, change: impl Fn(&mut T) + 'static) {
        let change = move |body: Option<String>| {
            let mut entry = read_or_default(body);
            change(&mut entry);
            Some(entry.write())
        };
        self.change(T::NAME, Box::new(change));
    }

    /// Whether an entry's latest state has reached the store.
    pub fn is_stored(&self, name: &str) -> bool {
        self.refused.borrow().iter().all(|change| change.0 != name)
    }

    /// An entry's fields as this tab sees them, if it is there and sound. One that is not sound is copied aside.
    fn body(&self, name: &str) -> Option<String> {
        let refused = self.refused.borrow();
        let changes = refused.iter().filter(|change| change.0 == name);
        changes.fold(self.stored_body(name), |body, (_, change)| change(body))
    }

    fn stored_body(&self, name: &str) -> Option<String> {
        let text = self.raw(name)?;
        self.check(name, &text).map(str::to_owned).map_err(|why| self.set_aside(name, &text, why)).ok()
    }

    /// The names that begin with `prefix`, in order.
    fn names(&self, prefix: &str) -> Vec<String> {
        let keys = self.store.keys();
        let stored = keys.iter().filter_map(|key| key.strip_prefix(PREFIX));
        let mut names: Vec<String> =
            stored.filter(|name| name.starts_with(prefix)).map(str::to_owned).collect();
        for (name, _) in self.refused.borrow().iter().filter(|change| change.0.starts_with(prefix)) {
            if let Err(place) = names.binary_search(name) {
                names.insert(place, name.clone());
            }
        }
        names
    }

    /// Sets or removes a whole entry. If that has to wait, another tab's later write comes first.
    fn put(&self, name: &str, body: Option<String>) {
        self.refused.borrow_mut().retain(|change| change.0 != name);
        let replaced = self.stored_body(name);
        self.change(name, Box::new(move |current| if current == replaced { body.clone() } else { current }));
    }

    fn change(&self, name: &str, change: Change) {
        let mut waiting = vec![name.to_owned()];
        waiting.extend(self.refused.borrow().iter().map(|change| change.0.clone()));
        self.refused.borrow_mut().push((name.to_owned(), change));
        for name in waiting {
            if !self.is_stored(&name) && !self.flush(&name) {
                return self.report(Trouble::CannotWrite);
            }
        }
    }

    /// Whether an entry's changes have now been stored.
    fn flush(&self, name: &str) -> bool {
        let text = self.body(name).map(|body| seal(name, &body));
        let write = || self.replace(name, text.as_deref());
        let is_written = write() || self.make_room(name, &write);
        if is_written {
            self.refused.borrow_mut().retain(|change| change.0 != name);
            self.last_written.replace([name, text.as_deref().unwrap_or("")].concat());
        }
        is_written
    }

    /// Writes an entry, unless that would destroy the only copy of something unreadable. Whether it did.
    fn replace(&self, name: &str, text: Option<&str>) -> bool {
        let old = self.raw(name).filter(|_| !name.starts_with(ASIDE));
        let is_safe =
            |old: String| self.check(name, &old).err().is_none_or(|why| self.set_aside(name, &old, why));
        old.is_none_or(is_safe) && self.set_raw(name, text)
    }

    fn check<'a>(&self, name: &str, text: &'a str) -> Result<&'a str, Trouble> {
        let is_ours = self.last_written.borrow().strip_prefix(name) == Some(text);
        if is_ours { envelope::unseal(name, text) } else { validate(name, text) }
    }

    /// Whether a copy now exists.
    fn set_aside(&self, name: &str, text: &str, why: Trouble) -> bool {
        let copy = aside_name(name, text);
        if self.raw(&copy).is_some() {
            return true;
        }
        let is_copied = self.set_raw(&copy, Some(text));
        self.report(if is_copied { why } else { Trouble::CannotWrite });
        is_copied
    }

    fn raw(&self, name: &str) -> Option<String> {
        self.store.get(&[PREFIX, name].concat())
    }

    fn set_raw(&self, name: &str, text: Option<&str>) -> bool {
        self.store.set(&[PREFIX, name].concat(), text)
    }

    fn report(&self, trouble: Trouble) {
        let mut troubles = self.troubles.borrow_mut();
        if troubles.iter().all(|known| known.0 != trouble) {
            troubles.push((trouble, false));
        }
    }
}

fn read_or_default<T: Entry>(body: Option<String>) -> T {
    body.and_then(|body| T::read(Fields(&body))).unwrap_or_default()
}

fn aside_name(name: &str, text: &str) -> String {
    format!("{ASIDE}{name}.{}", check_value(text))
}
