//! What a game's file provides, and the handle by which the rest of the program knows it.

use std::fmt;

use super::{Cells, Mark, OptionKind, Options, Outcome, Position, Shape, games};

/// How a game is presented.
pub(crate) struct About {
    /// Its name in addresses and saves. Never changes once released.
    pub id: &'static str,
    pub name: &'static str,
    pub tagline: &'static str,
    /// The moves that set up its miniature on the menu.
    pub sample: &'static [u8],
    pub lessons: &'static [Lesson],
}

/// One step of "How to play": a sentence or two, and the moves that set up its picture.
pub(crate) struct Lesson(pub &'static str, pub &'static [u8]);

/// A game. The defaults describe plain tic-tac-toe on whatever shape is given.
pub(crate) trait Rules: Sync {
    fn about(&self) -> &'static About;

    fn shape(&self) -> &'static Shape;

    fn options(&self) -> &'static [OptionKind] {
        &[]
    }

    /// How many marks (at most 8) a player may have before a new one removes the oldest.
    fn mark_limit(&self) -> Option<usize> {
        None
    }

    /// Whether the turn is timed, given that the players chose to have a clock.
    fn is_timed(&self, _position: &Position) -> bool {
        false
    }

    /// Whether lines add up to a score, rather than the first one ending the game.
    fn keeps_score(&self) -> bool {
        false
    }

    /// The lines that count for a player who holds `marks`.
    fn counted_lines(&self, marks: Cells, _options: Options) -> Vec<Cells> {
        self.shape().lines_within(marks).collect()
    }

    /// The result, if any, just after `mover` has placed a mark.
    fn judge(&self, position: &Position, mover: Mark) -> Option<Outcome> {
        if self.shape().lines_within(position.marks(mover)).next().is_some() {
            Some(Outcome::Won(mover))
        } else {
            position.vacant().is_empty().then_some(Outcome::Draw)
        }
    }
}

/// One of the registered games.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Game(u8);

impl Game {
    /// Every game, in the menu's order.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..games::REGISTRY.len() as u8).map(Self)
    }

    /// The game that addresses call `id`.
    pub fn from_id(id: &str) -> Option<Self> {
        Self::all().find(|game| game.id() == id)
    }

    /// The game's name in addresses and saves.
    pub fn id(self) -> &'static str {
        self.rules().about().id
    }

    /// The game's name as players see it.
    pub fn name(self) -> &'static str {
        self.rules().about().name
    }

    /// The game's place in [`Game::all`].
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }

    pub(crate) fn rules(self) -> &'static dyn Rules {
        games::REGISTRY[self.index()]
    }

    pub(crate) fn shape(self) -> &'static Shape {
        self.rules().shape()
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.id())
    }
}
