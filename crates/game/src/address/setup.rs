//! Who is playing.

use serde::{Deserialize, Serialize};

use crate::rules::{Game, Mark};

/// How well the computer plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Level {
    Random,
    Easy,
    Medium,
    Hard,
    /// The top level, which players know as Expert in a game that is not solved.
    Perfect,
}

impl Level {
    pub const ALL: [Self; 5] = [Self::Random, Self::Easy, Self::Medium, Self::Hard, Self::Perfect];

    pub fn id(self) -> &'static str {
        Opponent::Computer(self).id()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Opponent {
    #[default]
    Friend,
    Computer(Level),
}

impl Opponent {
    pub const ALL: [Self; 6] = [
        Self::Friend,
        Self::Computer(Level::Random),
        Self::Computer(Level::Easy),
        Self::Computer(Level::Medium),
        Self::Computer(Level::Hard),
        Self::Computer(Level::Perfect),
    ];
    /// In the order of [`Opponent::ALL`].
    const IDS: [&str; 6] = ["friend", "random", "easy", "medium", "hard", "perfect"];

    /// Its name in saves, which is the same in every game.
    pub fn id(self) -> &'static str {
        Self::IDS[self.index()]
    }

    /// Its name in a game's addresses.
    pub fn id_in(self, game: Game) -> &'static str {
        Self::ids_in(game)[self.index()]
    }

    pub(super) fn ids_in(game: Game) -> &'static [&'static str] {
        if game.is_solved() { &Self::IDS } else { &["friend", "random", "easy", "medium", "hard", "expert"] }
    }

    fn index(self) -> usize {
        self.level().map_or(0, |level| level as usize + 1)
    }

    pub fn level(self) -> Option<Level> {
        match self {
            Self::Friend => None,
            Self::Computer(level) => Some(level),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Setup {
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

    /// Only two people who play at one sitting can have a timed round.
    pub fn may_be_timed(self) -> bool {
        self.opponent == Opponent::Friend && !self.by_link
    }
}
