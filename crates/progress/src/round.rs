//! All that is known of one round: how it ended, where each device has got to in it, and whether it was deleted.

use std::collections::BTreeMap;

use noughts_game::referee::RoundId;

use crate::{DeviceId, PlayerId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RoundKey {
    pub player: PlayerId,
    pub id: RoundId,
    /// Two friends who play apart hold one round's id from seats 1 and 2. A round on one device has 0.
    pub seat: u8,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoundFact {
    pub key: RoundKey,
    pub ending: Option<Ending>,
    /// Only its own device plays on a line, so that no merge has to choose between two unfinished games.
    pub lines: BTreeMap<DeviceId, Line>,
    /// A deleted round keeps its result, and loses its moves and names.
    pub is_deleted: bool,
}

/// How a round went for its player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fate {
    Won,
    WonWithHelp,
    Drew,
    Lost,
}

/// Undo can change a result. The greater ending wins a merge, comparing these fields in order.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ending {
    pub revision: u32,
    /// Its place among the player's rounds: the date, or just after the round before if the date has been set back.
    pub order: u32,
    /// The row of the statistics that it belongs to, such as `classic.easy`.
    pub pairing: String,
    /// None for a round that is kept but not counted.
    pub fate: Option<Fate>,
    /// The moves, the names and all else, which only the page reads. It is ASCII, with no spaces.
    pub text: String,
}

/// Where one device has got to. The greater line wins a merge, comparing these fields in order.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Line {
    pub revision: u32,
    /// It was finished, given up, or taken over by another device. A move that its own device made meanwhile has a higher
    /// revision, and so opens it again.
    pub is_closed: bool,
    /// The revision of the ending that it was undone from, or 0.
    pub follows: u32,
    pub text: String,
}

impl Fate {
    pub const ALL: [Self; 4] = [Self::Won, Self::WonWithHelp, Self::Drew, Self::Lost];

    pub fn word(self) -> &'static str {
        ["won", "helped", "drew", "lost"][self as usize]
    }

    pub fn from_word(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|fate| fate.word() == word)
    }
}

impl Line {
    pub fn closed(revision: u32) -> Self {
        Self { revision, is_closed: true, follows: 0, text: String::new() }
    }
}

impl RoundFact {
    pub fn new(key: RoundKey) -> Self {
        Self { key, ending: None, lines: BTreeMap::new(), is_deleted: false }
    }

    /// Higher than any that the round has had.
    pub fn next_revision(&self) -> u32 {
        let lines = self.lines.values().map(|line| line.revision);
        lines.chain(self.ending.as_ref().map(|ending| ending.revision)).max().unwrap_or(0).saturating_add(1)
    }

    pub fn open_lines(&self) -> impl Iterator<Item = (DeviceId, &Line)> {
        self.lines.iter().filter(|(_, line)| !line.is_closed).map(|(&device, line)| (device, line))
    }

    pub fn delete(&mut self) {
        self.is_deleted = true;
        self.lines.clear();
        if let Some(ending) = &mut self.ending {
            ending.text.clear();
        }
    }

    pub(crate) fn merged(mut self, other: Self) -> Self {
        self.ending = self.ending.max(other.ending);
        for (device, line) in other.lines {
            if self.lines.get(&device).is_none_or(|known| *known < line) {
                self.lines.insert(device, line);
            }
        }
        if self.is_deleted || other.is_deleted {
            self.delete();
        }
        self
    }

    pub(crate) fn read<'a>(player: PlayerId, mut words: impl Iterator<Item = &'a str>) -> Option<Self> {
        let id = RoundId::parse(words.next()?)?;
        let seat = words.next()?.parse().ok().filter(|&seat| seat <= 2)?;
        let mut round = Self::new(RoundKey { player, id, seat });
        while let Some(word) = words.next() {
            let mut number = || words.next()?.parse::<u32>().ok();
            match word {
                "deleted" => round.is_deleted = true,
                "closed" => _ = round.lines.insert(DeviceId(number()?), Line::closed(number()?)),
                "open" => {
                    let (device, revision, follows) = (DeviceId(number()?), number()?, number()?);
                    let text = words.next()?.to_owned();
                    round.lines.insert(device, Line { revision, is_closed: false, follows, text });
                }
                "ended" => {
                    let (revision, order) = (number()?, number()?);
                    let (pairing, fate) = (words.next()?.to_owned(), Fate::from_word(words.next()?));
                    let text = words.next()?.to_owned();
                    round.ending = Some(Ending { revision, order, pairing, fate, text });
                }
                _ => return None,
            }
        }
        if round.is_deleted {
            round.delete();
        }
        Some(round)
    }

    pub(crate) fn words(&self) -> Vec<String> {
        let mut words = Vec::new();
        if let Some(Ending { revision, order, pairing, fate, text }) = &self.ending {
            words.push(format!("ended {revision} {order} {pairing} {} {text}", fate.map_or("-", Fate::word)));
        }
        for (DeviceId(device), Line { revision, is_closed, follows, text }) in &self.lines {
            words.push(match is_closed {
                true => format!("closed {device} {revision}"),
                false => format!("open {device} {revision} {follows} {text}"),
            });
        }
        words.extend(self.is_deleted.then(|| "deleted".to_owned()));
        words
    }
}
