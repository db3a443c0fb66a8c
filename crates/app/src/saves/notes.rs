//! What a note can be about. Its name is its topic's word, a full stop, and then which one of that topic it is.

use std::fmt::Display;

use noughts_progress::{Fact, Note, PlayerId};

use super::facts::Facts;

#[derive(Clone, Copy)]
pub(super) enum Topic {
    /// Whether a switch for young players is on.
    Aid,
    /// The moves made in the latest puzzle of a kind.
    Attempt,
    /// What a release that kept counters had counted.
    Balance,
    /// The longest puzzle streak that such a release knew of.
    BestStreak,
    /// A run of days whose puzzles were solved.
    Days,
    /// How much the coach gave away of a day's puzzle.
    Help,
    /// A lesson that has been finished, or the position to open it at.
    Lesson,
    /// The positions in a game where one side went wrong.
    Judged,
    /// How often such a position has been solved, and when last.
    Learnt,
    /// From earlier releases: a mistake that had been solved since.
    Mistake,
    /// What the player calls a friend.
    Nickname,
    Player,
    /// The first try at a puzzle of a stream.
    Puzzle,
    /// The latest try at one that was missed.
    Retried,
    /// The last that was heard of a room.
    Room,
    Seat,
    Star,
    /// How many tries at a day's puzzle failed.
    Tries,
}

impl Topic {
    /// What is known of rooms, none of which may leave in a file.
    pub const OF_ROOMS: [Self; 3] = [Self::Nickname, Self::Room, Self::Seat];

    /// There can be thousands of these, and the menu needs none.
    pub const OF_THE_PAST: [Self; 5] =
        [Self::Judged, Self::Learnt, Self::Mistake, Self::Puzzle, Self::Retried];

    fn prefix(self) -> &'static str {
        match self {
            Self::Aid => "aid.",
            Self::Attempt => "attempt.",
            Self::Balance => "balance.",
            Self::BestStreak => "best-streak.",
            Self::Days => "days.",
            Self::Help => "help.",
            Self::Lesson => "lesson.",
            Self::Judged => "judged.",
            Self::Learnt => "learnt.",
            Self::Mistake => "mistake.",
            Self::Nickname => "nickname.",
            Self::Player => "player.",
            Self::Puzzle => "puzzle.",
            Self::Retried => "retried.",
            Self::Room => "room.",
            Self::Seat => "seat.",
            Self::Star => "star.",
            Self::Tries => "tries.",
        }
    }

    pub fn covers(self, note: &Note) -> bool {
        note.name.starts_with(self.prefix())
    }

    pub fn note(self, player: PlayerId, which: impl Display, revision: u32, text: String) -> Fact {
        Fact::Note(Note { player, name: format!("{}{which}", self.prefix()), revision, text })
    }

    /// A note that says all that it has to by being there.
    pub fn mark(self, player: PlayerId, which: impl Display) -> Fact {
        self.note(player, which, 0, String::new())
    }

    /// A note that takes the place of the one before it.
    pub fn revised(self, facts: &Facts, player: PlayerId, which: impl Display, text: String) -> Fact {
        let revision = self.find(facts, player, &which).map_or(0, |note| note.revision);
        self.note(player, which, revision.saturating_add(1), text)
    }

    pub fn find(self, facts: &Facts, player: PlayerId, which: impl Display) -> Option<&Note> {
        facts.note(player, format!("{}{which}", self.prefix()))
    }

    /// Each of a player's notes on this topic, after which one it is.
    pub fn all(self, facts: &Facts, player: PlayerId) -> impl Iterator<Item = (&str, &Note)> {
        self.beginning(facts, player, "")
    }

    /// Likewise, but only those whose "which" begins with `start`.
    pub fn beginning<'a>(
        self,
        facts: &'a Facts,
        player: PlayerId,
        start: &str,
    ) -> impl Iterator<Item = (&'a str, &'a Note)> + use<'a> {
        let notes = facts.notes(player, [self.prefix(), start].concat());
        notes.map(move |note| (&note.name[self.prefix().len()..], note))
    }
}

/// Whether a note is only of a puzzle that has been begun.
pub(super) fn is_attempt(note: &Note) -> bool {
    [Topic::Attempt, Topic::Help, Topic::Tries].iter().any(|topic| topic.covers(note))
}
