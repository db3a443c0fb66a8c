//! The page's side of the copy on the server: what to send next, and what to make of the answer.
//!
//! A fact counts as sent only once an answer says so, and merging it twice does no harm. So any request may be lost or repeated.

use std::collections::BTreeSet;

use noughts_game::fields::Fields;
use noughts_progress::copy::{Answer, Changes, CopyRefusal, Cursor, MOST_BYTES, Request};
use noughts_progress::{Fact, Key};

use super::facts::Facts;
use super::joining::Joining;
use super::preferences::{self, KeepsCopy};
use super::{Notice, Saves};
use crate::round::Date;

/// A browser that refuses cookies would otherwise have a new copy made by every request.
const MOST_COPIES_IN_A_VISIT: u32 = 3;
/// A device joins first and sends its progress afterwards. It has finished once this many exchanges in a row bring nothing.
const LOOKS_FOR_A_NEWCOMER: u32 = 5;

#[derive(Default)]
pub struct CopyState {
    cursor: Cursor,
    /// What the copy lacks. While there is no copy that is everything, and this is empty.
    unsent: BTreeSet<Key>,
    /// When the copy last had everything.
    pub kept_at: Date,
    /// How many devices share it.
    pub devices: u32,
    pub server: ServerState,
    /// Whether the last answer had more to follow.
    has_more: bool,
    copies_in_this_visit: u32,
    looks_left: u32,
}

/// How the last request went.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ServerState {
    #[default]
    Unasked,
    /// The site is static, or its host keeps no copies.
    Absent,
    Silent,
    Refused(CopyRefusal),
    /// The browser does not send the cookie back.
    NoCookie,
    Working,
}

impl CopyState {
    pub fn exists(&self) -> bool {
        self.number() != 0
    }

    pub fn is_behind(&self) -> bool {
        !self.unsent.is_empty()
    }

    /// Whether a device that has just joined may still be sending its progress.
    pub fn expects_more(&self) -> bool {
        self.looks_left > 0
    }

    pub fn number(&self) -> u32 {
        self.cursor.copy
    }

    pub(super) fn has(&self, key: &Key) -> bool {
        self.exists() && !self.unsent.contains(key)
    }

    pub(super) fn set_sent(&mut self, key: Key, is_sent: bool) {
        if is_sent || !self.exists() {
            self.unsent.remove(&key);
        } else {
            self.unsent.insert(key);
        }
    }

    /// Nothing is known of what another copy holds.
    fn move_to(&mut self, cursor: Cursor, facts: &Facts) {
        if cursor.copy != self.cursor.copy {
            self.unsent = facts.keys().filter(|_| cursor.copy != 0).cloned().collect();
        }
        self.cursor = cursor;
    }

    pub(super) fn cursor_text(&self) -> String {
        self.cursor.fields().numbers("kept", &[self.kept_at]).numbers("devices", &[self.devices]).finish()
    }

    /// Whether the text was a cursor's.
    pub(super) fn read_cursor(&mut self, text: &str, facts: &Facts) -> bool {
        let fields = Fields(text);
        let Some(cursor) = text.starts_with("copy=").then(|| Cursor::read(fields)).flatten() else {
            return false;
        };
        self.move_to(cursor, facts);
        (self.kept_at, self.devices) =
            (fields.number("kept").unwrap_or(0), fields.number("devices").unwrap_or(0));
        true
    }
}

impl Saves {
    /// Whether the copy has yet to say, in this visit, what it has.
    pub fn expects_news(&self) -> bool {
        let is_fetching = self.copy.server == ServerState::Working && self.copy.has_more;
        is_fetching || self.copy.server == ServerState::Unasked && self.get::<KeepsCopy>().0
    }

    fn joining(&self) -> Option<Joining> {
        self.get()
    }

    /// As much of what the copy lacks as fits in a request. With no copy, nothing is sent until something has been earned.
    pub fn next_exchange(&self) -> Option<Request> {
        let copy = &self.copy;
        if matches!(copy.server, ServerState::Absent | ServerState::NoCookie) {
            return None;
        } else if self.joining().is_some() {
            return Some(Request::Exchange(copy.cursor, Vec::new()));
        } else if !self.get::<KeepsCopy>().0 {
            return None;
        }
        let everything = self.facts.iter().take_while(|_| !copy.exists() && self.has_progress());
        let mut bytes = 0;
        let fits = |fact: &&Fact| {
            let is_first = bytes == 0;
            bytes += fact.to_string().len() + 1;
            is_first || bytes < MOST_BYTES / 2
        };
        let unsent = copy.unsent.iter().filter_map(|key| self.facts.get(key)).chain(everything);
        Some(Request::Exchange(copy.cursor, unsent.take_while(fits).cloned().collect()))
    }

    /// Takes the answer to any request, if one came. Gives whether another exchange should follow at once.
    pub fn hear_from_copy(&mut self, request: &Request, answer: Option<&Answer>, date: Date) -> bool {
        if let (Request::Join(_), Some(_), Some(joining)) = (request, answer, self.joining()) {
            self.apply(Joining { date: 0, ..joining }.stored());
        }
        match (request, answer) {
            (Request::Exchange(_, sent), Some(Answer::Changes(changes))) => {
                return self.take_changes(sent, changes, date);
            }
            (Request::Erase, Some(Answer::Done)) | (_, Some(Answer::Refused(CopyRefusal::Erased))) => {
                self.apply(preferences::change(&KeepsCopy(false)));
                self.leave_copy();
            }
            (_, Some(Answer::Refused(CopyRefusal::Off))) => self.copy.server = ServerState::Absent,
            (Request::Exchange(..), Some(&Answer::Refused(why))) => {
                self.copy.server = ServerState::Refused(why);
                if matches!(why, CopyRefusal::CopyFull | CopyRefusal::TooManyCopies | CopyRefusal::ServerFull)
                {
                    self.notify(Notice::CopyIsBehind);
                }
            }
            (Request::Exchange(..), _) => self.copy.server = ServerState::Silent,
            _ => {}
        }
        false
    }

    fn take_changes(&mut self, sent: &[Fact], changes: &Changes, date: Date) -> bool {
        if let Some(joining) = self.joining() {
            joining.follow(self, ![0, self.copy.number()].contains(&changes.cursor.copy), date);
        }
        let before = self.copy.cursor_text();
        let is_arriving = self.copy.expects_more() && !changes.lines.is_empty();
        self.copy.looks_left =
            if is_arriving { LOOKS_FOR_A_NEWCOMER } else { self.copy.looks_left.saturating_sub(1) };
        if changes.cursor.copy != self.copy.number() {
            self.copy.copies_in_this_visit += u32::from(changes.cursor.copy != 0);
        } else if changes.devices > self.copy.devices {
            self.notices.insert(Notice::DeviceJoined, false);
            self.copy.looks_left = LOOKS_FOR_A_NEWCOMER;
        }
        let has_cookie = self.copy.copies_in_this_visit <= MOST_COPIES_IN_A_VISIT;
        self.copy.server = if has_cookie { ServerState::Working } else { ServerState::NoCookie };
        self.copy.move_to(changes.cursor, &self.facts);
        (self.copy.devices, self.copy.has_more) = (changes.devices, changes.has_more);
        let had_changes = !sent.is_empty() || !changes.lines.is_empty();
        if had_changes && !changes.has_more {
            self.copy.kept_at = date;
        }
        // Other tabs must have the cursor before the facts that refer to it.
        if self.copy.cursor_text() != before {
            self.write_cursor();
        }
        for fact in sent {
            self.store(fact.clone(), true);
        }
        for line in &changes.lines {
            match Fact::parse(line) {
                Ok(fact) => _ = self.store(fact, true),
                Err(_) => self.store_unreadable(line),
            }
        }
        let is_lost = !self.copy.exists() && self.has_progress() && sent.is_empty();
        changes.has_more || self.joining().is_none() && (self.copy.is_behind() || is_lost)
    }

    pub(super) fn leave_copy(&mut self) {
        self.copy = CopyState { server: ServerState::Working, ..CopyState::default() };
        self.write_cursor();
    }
}
