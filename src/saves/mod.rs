//! What is kept between visits, over any key-value store. `docs/formats.md` describes the text.

pub(crate) mod arrival;
pub(crate) mod backup;
mod game;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) mod memory;
pub(crate) mod puzzles;
pub(crate) mod results;
pub(crate) mod settings;
#[cfg(test)]
mod tests;

use std::cell::{Cell, RefCell};

use crate::record::fields::{Fields, check_value};
use crate::rules::Game;
use crate::session::{Millis, Session};

/// The format's version. A change to what is written needs a new one, a migration in [`unseal`] and a fixture.
pub(crate) const VERSION: u32 = 1;
const PREFIX: &str = "noughts.";
/// Marks a copy of an entry that could not be read.
const ASIDE: &str = "aside.";

/// The part of `localStorage` that we use.
pub(crate) trait Store {
    fn get(&self, key: &str) -> Option<String>;
    /// Whether it worked. `None` removes the entry.
    fn set(&self, key: &str, value: Option<&str>) -> bool;
    fn keys(&self) -> Vec<String>;
}

/// Something with one entry of its own, and a default for when there is none.
pub(crate) trait Entry: Default {
    const NAME: &str;
    fn read(fields: Fields<'_>) -> Option<Self>;
    fn write(&self) -> String;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Trouble {
    CannotWrite,
    Damaged,
    FromLaterVersion,
}

impl Trouble {
    pub fn notice(self) -> &'static str {
        match self {
            Self::CannotWrite => {
                "This browser’s storage is blocked or full. You can play on, but it won’t be saved."
            }
            Self::Damaged => "Some saved data could not be read. It has been set aside, and you can play on.",
            Self::FromLaterVersion => {
                "Some saved data is from a later version. It has been set aside, and you can play on."
            }
        }
    }
}

pub(crate) struct Saves {
    store: Box<dyn Store>,
    /// The first thing to go wrong. Only one notice is given in a visit.
    trouble: Cell<Option<Trouble>>,
    /// What the store refused, as (name, fields), so that it lasts at least until the page closes.
    unsaved: RefCell<Vec<(String, String)>>,
}

impl Saves {
    pub fn new(store: Box<dyn Store>) -> Self {
        Self { store, trouble: Cell::new(None), unsaved: RefCell::default() }
    }

    pub fn trouble(&self) -> Option<Trouble> {
        self.trouble.get()
    }

    pub fn load<T: Entry>(&self) -> T {
        self.body(T::NAME).and_then(|body| T::read(Fields(&body))).unwrap_or_default()
    }

    /// Reads, changes and writes in one go, so that another tab's changes are kept.
    pub fn update<T: Entry>(&self, change: impl FnOnce(&mut T)) {
        let mut entry = self.load();
        change(&mut entry);
        self.put(T::NAME, entry.write(), None);
    }

    pub fn session(&self, game: Game) -> Option<Session> {
        game::read(game, Fields(&self.body(&game::name(game))?))
    }

    /// The saved game's text, which changes whenever any tab saves it.
    pub fn session_text(&self, game: Game) -> Option<String> {
        self.raw(&game::name(game))
    }

    /// Whether it was stored. `previous` is the sound text that this tab last saw there. It need not be replayed again on every move.
    pub fn save_session(&self, session: &Session, now: Millis, previous: Option<&str>) -> bool {
        self.put(&game::name(session.record().game()), game::write(session, now), previous)
    }

    fn raw(&self, name: &str) -> Option<String> {
        self.store.get(&[PREFIX, name].concat())
    }

    fn set_raw(&self, name: &str, text: Option<&str>) -> bool {
        self.store.set(&[PREFIX, name].concat(), text)
    }

    /// An entry's fields, if it is there and sound. One that is not sound is copied aside.
    fn body(&self, name: &str) -> Option<String> {
        if let Some((_, body)) = self.unsaved.borrow().iter().find(|entry| entry.0 == name) {
            return Some(body.clone());
        }
        let text = self.raw(name)?;
        validate(name, &text).map(str::to_owned).map_err(|why| self.set_aside(name, &text, why)).ok()
    }

    fn put(&self, name: &str, body: String, trusted: Option<&str>) -> bool {
        let mut unsaved = self.unsaved.borrow_mut();
        unsaved.retain(|entry| entry.0 != name);
        let stored = self.replace(name, &seal(&body), trusted);
        if !stored {
            unsaved.push((name.to_owned(), body));
            self.report(Trouble::CannotWrite);
        }
        stored
    }

    /// Writes an entry, unless that would destroy the only copy of something unreadable. Whether it did.
    fn replace(&self, name: &str, text: &str, trusted: Option<&str>) -> bool {
        let old = self.raw(name).filter(|old| Some(old.as_str()) != trusted && !name.starts_with(ASIDE));
        let is_safe =
            |old: String| validate(name, &old).err().is_none_or(|why| self.set_aside(name, &old, why));
        old.is_none_or(is_safe) && self.set_raw(name, Some(text))
    }

    /// Whether a copy now exists.
    fn set_aside(&self, name: &str, text: &str, why: Trouble) -> bool {
        let copy = aside_name(name, text);
        if self.raw(&copy).is_some() {
            return true;
        }
        let copied = self.set_raw(&copy, Some(text));
        self.report(if copied { why } else { Trouble::CannotWrite });
        copied
    }

    fn report(&self, trouble: Trouble) {
        self.trouble.set(self.trouble.get().or(Some(trouble)));
    }
}

fn aside_name(name: &str, text: &str) -> String {
    format!("{ASIDE}{name}.{}", check_value(text))
}

pub(crate) fn seal(body: &str) -> String {
    format!("v={VERSION}&check={}&{body}", check_value(body))
}

/// The fields after the version and check value.
fn unseal(text: &str) -> Result<&str, Trouble> {
    if Fields(text).number("v").is_some_and(|version| version > VERSION) {
        return Err(Trouble::FromLaterVersion);
    }
    text.splitn(3, '&').nth(2).filter(|body| seal(body) == text).ok_or(Trouble::Damaged)
}

/// An entry's fields, if they can be read in full. Games are checked by replaying them.
fn validate<'a>(name: &str, text: &'a str) -> Result<&'a str, Trouble> {
    let body = unseal(text)?;
    let fields = Fields(body);
    let readable = match name {
        settings::Settings::NAME => settings::Settings::read(fields).is_some(),
        results::Results::NAME => results::Results::read(fields).is_some(),
        puzzles::Progress::NAME => puzzles::Progress::read(fields).is_some(),
        _ => match game::named(name) {
            Some(game) => game::read(game, fields).is_some(),
            None => return Err(Trouble::FromLaterVersion),
        },
    };
    if readable { Ok(body) } else { Err(Trouble::Damaged) }
}
