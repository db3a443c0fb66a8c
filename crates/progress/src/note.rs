//! Any fact that is not a round: a star, a solved puzzle, a seat, a player's name.

use crate::PlayerId;

/// Of two notes with one name the higher revision wins, and at equal revisions the later text in the alphabet.
/// The name and the text are ASCII, with no spaces.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Note {
    pub player: PlayerId,
    pub name: String,
    pub revision: u32,
    pub text: String,
}

impl Note {
    pub(crate) fn read<'a>(player: PlayerId, mut words: impl Iterator<Item = &'a str>) -> Option<Self> {
        let (name, revision) = (words.next()?.to_owned(), words.next()?.parse().ok()?);
        let text = words.next().unwrap_or_default().to_owned();
        words.next().is_none().then_some(Self { player, name, revision, text })
    }

    pub(crate) fn words(&self) -> Vec<String> {
        let mut words = vec![self.revision.to_string()];
        words.extend(Some(self.text.clone()).filter(|text| !text.is_empty()));
        words
    }
}
