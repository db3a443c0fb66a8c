//! The handle by which the rest of the program knows a game.

use std::fmt;

use super::games::{GAMES, State};
use super::{About, OptionKind, Options, Shape};

/// One of the registered games.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Game(u8);

impl Game {
    /// Every game, in the menu's order.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..GAMES.len() as u8).map(Self)
    }

    /// The game that addresses call `id`.
    pub fn from_id(id: &str) -> Option<Self> {
        Self::all().find(|game| game.id() == id)
    }

    pub fn id(self) -> &'static str {
        self.about().id
    }

    /// Its name in English.
    pub fn name(self) -> &'static str {
        self.about().name
    }

    pub fn about(self) -> &'static About {
        self.start(Options::default()).rules().about()
    }

    pub fn shape(self) -> &'static Shape {
        self.about().layout.shape()
    }

    /// Whether best play is known, so that the top level is Perfect rather than Expert.
    pub fn is_solved(self) -> bool {
        self.start(Options::default()).rules().is_solved()
    }

    pub fn offers(self, kind: OptionKind) -> bool {
        self.about().options.contains(&kind)
    }

    pub(super) fn start(self, options: Options) -> State {
        GAMES[usize::from(self.0)](options)
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.id())
    }
}
