//! A fact, and its one line of text: the format's version, a check value, the key, and then words.

use std::fmt::{self, Display};

use noughts_game::fields::check_value;

use crate::{Note, PlayerId, RoundFact, RoundKey};

/// A change to what is written needs a new version, a migration and a fixture.
const VERSION: u32 = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fact {
    Round(RoundFact),
    Note(Note),
}

/// What a fact is about.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Key {
    Round(RoundKey),
    Note(PlayerId, String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BadFact {
    Damaged,
    FromLaterVersion,
}

impl Fact {
    pub fn key(&self) -> Key {
        match self {
            Self::Round(round) => Key::Round(round.key),
            Self::Note(note) => Key::Note(note.player, note.name.clone()),
        }
    }

    /// The one merge. `other` must have the same key.
    pub fn merged(self, other: Self) -> Self {
        debug_assert_eq!(self.key(), other.key());
        match (self, other) {
            (Self::Round(ours), Self::Round(theirs)) => Self::Round(ours.merged(theirs)),
            (Self::Note(ours), Self::Note(theirs)) => Self::Note(ours.max(theirs)),
            (ours, _) => ours,
        }
    }

    pub fn player_mut(&mut self) -> &mut PlayerId {
        match self {
            Self::Round(round) => &mut round.key.player,
            Self::Note(note) => &mut note.player,
        }
    }

    pub fn parse(line: &str) -> Result<Self, BadFact> {
        let (version, rest) = line.split_once(' ').ok_or(BadFact::Damaged)?;
        match version.parse() {
            Ok(VERSION) => Self::read(rest).ok_or(BadFact::Damaged),
            Ok(later) if later > VERSION => Err(BadFact::FromLaterVersion),
            _ => Err(BadFact::Damaged),
        }
    }

    fn read(text: &str) -> Option<Self> {
        let (check, body) = text.split_once(' ')?;
        if check != check_value(body) || body.bytes().any(|byte| !matches!(byte, b' '..=b'~')) {
            return None;
        }
        let mut words = body.split(' ');
        let (kind, player) = (words.next()?, PlayerId(words.next()?.parse().ok()?));
        match kind {
            "round" => RoundFact::read(player, words).map(Self::Round),
            "note" => Note::read(player, words).map(Self::Note),
            _ => None,
        }
    }
}

impl Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Round(RoundKey { player, id, seat }) => write!(f, "round {} {id} {seat}", player.0),
            Self::Note(player, name) => write!(f, "note {} {name}", player.0),
        }
    }
}

impl Display for Fact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut words = vec![self.key().to_string()];
        words.extend(match self {
            Self::Round(round) => round.words(),
            Self::Note(note) => note.words(),
        });
        let body = words.join(" ");
        write!(f, "{VERSION} {} {body}", check_value(&body))
    }
}
