//! What is legal and who won.
//!
//! ```
//! use noughts::rules::{Action, Game, Mark, Move, Options, Outcome, Position};
//!
//! let classic = Game::from_id("classic").unwrap();
//! let mut position = Position::new(classic, Options::default());
//! for cell in [1, 4, 2, 5, 3] {
//!     position = position.play(Action::Place(Move(cell)))?;
//! }
//! assert_eq!(position.outcome(), Some(Outcome::Won(Mark::X)));
//! # Ok::<(), noughts::rules::Illegal>(())
//! ```

use std::fmt;

use noughts_game::rules as inner;
pub use noughts_game::rules::{Action, Cell, Illegal, Mark, Move, Outcome};

// Game, Options and Position wrap the game crate's, so that only what is promised here is public.

/// One of the registered games.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Game(pub(crate) inner::Game);

impl Game {
    /// Every game, in the menu's order.
    pub fn all() -> impl Iterator<Item = Self> {
        inner::Game::all().map(Self)
    }

    /// The game that addresses call `id`.
    pub fn from_id(id: &str) -> Option<Self> {
        inner::Game::from_id(id).map(Self)
    }

    /// The game's name in addresses and saves.
    pub fn id(self) -> &'static str {
        self.0.id()
    }

    /// The game's name in English.
    pub fn name(self) -> &'static str {
        self.0.about().name
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A value for every option. A game ignores those that it does not offer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options(pub(crate) inner::Options);

/// A board and whose turn it is. Small enough to copy, so playing a move returns a new one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position(pub(crate) inner::Position);

impl Position {
    /// The empty board.
    pub fn new(game: Game, options: Options) -> Self {
        Self(inner::Position::new(game.0, options.0))
    }

    /// The game being played.
    pub fn game(&self) -> Game {
        Game(self.0.game())
    }

    /// Whose turn it is, or would be if the game were not over.
    pub fn to_move(&self) -> Mark {
        self.0.to_move()
    }

    /// The result, once there is one.
    pub fn outcome(&self) -> Option<Outcome> {
        self.0.outcome()
    }

    /// The mark that a cell holds.
    pub fn mark_at(&self, cell: Cell) -> Option<Mark> {
        self.0.mark_at(cell)
    }

    /// The moves that [`Position::play`] accepts, in ascending order.
    pub fn legal_moves(&self) -> impl Iterator<Item = Move> + use<> {
        self.0.legal_moves()
    }

    /// The position after an action.
    ///
    /// An agreed draw also depends on the game's history, which [`crate::record::Record`] checks.
    ///
    /// # Errors
    /// When the rules refuse the action.
    pub fn play(&self, action: Action) -> Result<Self, Illegal> {
        self.0.play(action).map(Self)
    }
}
