//! Who is playing.

use crate::rules::Mark;

/// How well the computer plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Level {
    Random,
    Easy,
    Medium,
    Hard,
    Perfect,
}

impl Level {
    pub const ALL: [Self; 5] = [Self::Random, Self::Easy, Self::Medium, Self::Hard, Self::Perfect];

    pub fn id(self) -> &'static str {
        Opponent::Computer(self).id()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Opponent {
    #[default]
    Friend,
    Computer(Level),
}

impl Opponent {
    /// As written in an address, by [`Opponent::index`].
    pub const IDS: [&str; 6] = ["friend", "random", "easy", "medium", "hard", "perfect"];
    pub const NAMES: [&str; 6] = ["Friend", "Random", "Easy", "Medium", "Hard", "Perfect"];

    pub fn from_index(index: usize) -> Self {
        index.checked_sub(1).map_or(Self::Friend, |level| Self::Computer(Level::ALL[level]))
    }

    pub fn index(self) -> usize {
        self.level().map_or(0, |level| level as usize + 1)
    }

    pub fn id(self) -> &'static str {
        Self::IDS[self.index()]
    }

    pub fn name(self) -> &'static str {
        Self::NAMES[self.index()]
    }

    pub fn level(self) -> Option<Level> {
        match self {
            Self::Friend => None,
            Self::Computer(level) => Some(level),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Setup {
    pub opponent: Opponent,
    /// The person's side against the computer. Always X against a friend.
    pub you: Mark,
    /// Whether two friends play by sending a link after each move.
    pub by_link: bool,
}

impl Setup {
    /// Drops the choices that do not apply to the opponent.
    pub fn new(opponent: Opponent, you: Mark, by_link: bool) -> Self {
        match opponent {
            Opponent::Friend => Self { opponent, you: Mark::X, by_link },
            Opponent::Computer(_) => Self { opponent, you, by_link: false },
        }
    }

    /// The computer's level, if it plays that mark.
    pub fn computer_as(self, mark: Mark) -> Option<Level> {
        self.opponent.level().filter(|_| mark != self.you)
    }

    /// Whether the same players hold the same sides.
    pub fn same_players(self, other: Self) -> bool {
        (self.opponent, self.you) == (other.opponent, other.you)
    }
}
