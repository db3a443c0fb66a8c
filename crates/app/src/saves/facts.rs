//! The facts in memory, with what is needed at every move kept to hand so that a long history costs nothing there.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};

use noughts_game::referee::RoundId;
use noughts_progress::{Fact, Key, Note, PlayerId, RoundFact, RoundKey};

use super::notes;

#[derive(Clone, Default)]
pub(super) struct Facts {
    all: BTreeMap<Key, Fact>,
    /// The rounds that some device is still playing.
    open: BTreeSet<RoundKey>,
    /// Every device that has played a round.
    devices: BTreeSet<u32>,
    last_order: u32,
    has_progress: bool,
}

/// Whether a fact is more than a game or a puzzle begun on this device.
pub(super) fn is_progress(fact: &Fact) -> bool {
    match fact {
        // A friend's link that has only been opened is at its first revision.
        Fact::Round(round) => round.ending.is_some() || round.key.seat != 0 && round.next_revision() > 2,
        Fact::Note(note) => !notes::is_attempt(note),
    }
}

impl Facts {
    /// Gives the fact as it now stands, if that is a change.
    pub fn merge(&mut self, fact: Fact) -> Option<&Fact> {
        let merged = match self.all.entry(fact.key()) {
            Entry::Vacant(place) => place.insert(fact),
            Entry::Occupied(place) => {
                let known = place.into_mut();
                *known = Some(known.clone().merged(fact)).filter(|merged| merged != known)?;
                known
            }
        };
        if let Fact::Round(round) = merged {
            match round.open_lines().next() {
                Some(_) => self.open.insert(round.key),
                None => self.open.remove(&round.key),
            };
            self.devices.extend(round.lines.keys().map(|device| device.0));
            self.last_order = self.last_order.max(round.ending.as_ref().map_or(0, |ending| ending.order));
        }
        self.has_progress |= is_progress(merged);
        Some(merged)
    }

    pub fn get(&self, key: &Key) -> Option<&Fact> {
        self.all.get(key)
    }

    pub fn keys(&self) -> impl Iterator<Item = &Key> {
        self.all.keys()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Fact> {
        self.all.values()
    }

    pub fn has_progress(&self) -> bool {
        self.has_progress
    }

    pub fn devices(&self) -> impl Iterator<Item = u32> {
        self.devices.iter().copied()
    }

    /// Where the latest ending stands among the rest.
    pub fn last_order(&self) -> u32 {
        self.last_order
    }

    pub fn round(&self, key: RoundKey) -> Option<&RoundFact> {
        if let Fact::Round(round) = self.get(&Key::Round(key))? { Some(round) } else { None }
    }

    pub fn rounds(&self, player: PlayerId) -> impl Iterator<Item = &RoundFact> {
        let first = Key::Round(RoundKey { player, id: RoundId::from_bits(0), seat: 0 });
        self.all.range(first..).map_while(move |(_, fact)| match fact {
            Fact::Round(round) if round.key.player == player => Some(round),
            _ => None,
        })
    }

    pub fn open_rounds(&self, player: PlayerId) -> impl Iterator<Item = &RoundFact> {
        self.open.iter().filter(move |key| key.player == player).filter_map(|&key| self.round(key))
    }

    pub fn note(&self, player: PlayerId, name: String) -> Option<&Note> {
        if let Fact::Note(note) = self.get(&Key::Note(player, name))? { Some(note) } else { None }
    }

    /// A player's notes whose names begin with `prefix`.
    pub fn notes(&self, player: PlayerId, prefix: String) -> impl Iterator<Item = &Note> {
        self.all.range(Key::Note(player, prefix.clone())..).map_while(move |(_, fact)| match fact {
            Fact::Note(note) if note.player == player && note.name.starts_with(&prefix) => Some(note),
            _ => None,
        })
    }

    /// The first player, and any other who has a note.
    pub fn players(&self) -> Vec<PlayerId> {
        let after = |last: &PlayerId| {
            let next = Key::Note(PlayerId(last.0.checked_add(1)?), String::new());
            if let Key::Note(player, _) = self.all.range(next..).next()?.0 { Some(*player) } else { None }
        };
        std::iter::successors(Some(PlayerId::FIRST), after).collect()
    }
}
