//! Everything saved, as one file. The file is a flat JSON object of strings; the browser reads and writes the JSON.

use std::fmt;

use super::settings::Settings;
use super::{ASIDE, Entry, PREFIX, Saves, Trouble, VERSION, aside_name, game, seal, validate};
use crate::record::fields::excerpt;

pub(crate) const MOST_BYTES: u32 = 5_000_000;
/// The member that marks a file as ours and holds its version.
const MARKER: &str = "noughts";

/// A file's members, as (name, text).
pub(crate) type Members = Vec<(String, String)>;

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum BadBackup {
    TooLarge,
    Unreadable,
    NotJson,
    NotOurs,
    FromLaterVersion,
    Damaged(String),
    CannotWrite,
}

impl fmt::Display for BadBackup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::TooLarge => "That file is too large: the limit is 5 MB.",
            Self::Unreadable => "That file could not be opened.",
            Self::NotJson => "That file is not JSON, or it was cut short.",
            Self::NotOurs => "That file is not a Noughts export.",
            Self::FromLaterVersion => "That file is from a later version of Noughts.",
            Self::Damaged(name) => {
                return write!(f, "In that file, “{name}” is damaged. Nothing was changed.");
            }
            Self::CannotWrite => "This browser’s storage is blocked or full.",
        })?;
        f.write_str(" Nothing was changed.")
    }
}

impl Saves {
    pub fn export(&self) -> Members {
        let mut members = vec![(MARKER.to_owned(), VERSION.to_string())];
        members.extend(self.unsaved.borrow().iter().map(|(name, body)| (name.clone(), seal(body))));
        for name in self.names() {
            let Some(text) = self.raw(&name) else { continue };
            // What is unsound goes under the name of its copy, so that the file still imports.
            let is_sound = name.starts_with(ASIDE) || validate(&name, &text).is_ok();
            let name = if is_sound { name } else { aside_name(&name, &text) };
            if members.iter().all(|member| member.0 != name) {
                members.push((name, text));
            }
        }
        members
    }

    /// Stores the file's entries in place of those with the same names: all of them or none.
    pub fn import(&self, members: &Members) -> Result<(), BadBackup> {
        check(members)?;
        let mut replaced: Vec<(&str, Option<String>)> = Vec::new();
        for (name, text) in members.iter().filter(|member| member.0 != MARKER) {
            let old = self.raw(name);
            if !self.replace(name, text, None) {
                for (name, old) in replaced.iter().rev() {
                    self.set_raw(name, old.as_deref());
                }
                return Err(BadBackup::CannotWrite);
            }
            replaced.push((name, old));
        }
        self.unsaved.borrow_mut().retain(|entry| replaced.iter().all(|(name, _)| *name != entry.0));
        Ok(())
    }

    /// Whether importing would replace results, a streak or an unfinished game with something else.
    pub fn would_lose_progress(&self, members: &Members) -> bool {
        let matters = |name: &str| match game::named(name) {
            Some(game) => self.session(game).is_some_and(|saved| saved.record().is_under_way()),
            None => name != Settings::NAME,
        };
        members.iter().any(|(name, text)| self.raw(name).is_some_and(|old| old != *text) && matters(name))
    }

    fn names(&self) -> Vec<String> {
        self.store.keys().iter().filter_map(|key| key.strip_prefix(PREFIX)).map(str::to_owned).collect()
    }
}

/// Whether a file can be imported in full.
pub(crate) fn check(members: &Members) -> Result<(), BadBackup> {
    let version =
        members.iter().find(|member| member.0 == MARKER).and_then(|member| member.1.parse::<u32>().ok());
    if version.ok_or(BadBackup::NotOurs)? > VERSION {
        return Err(BadBackup::FromLaterVersion);
    }
    for (name, text) in members.iter().filter(|member| member.0 != MARKER && !member.0.starts_with(ASIDE)) {
        validate(name, text).map_err(|why| match why {
            Trouble::FromLaterVersion => BadBackup::FromLaterVersion,
            _ => BadBackup::Damaged(excerpt(name)),
        })?;
    }
    Ok(())
}
