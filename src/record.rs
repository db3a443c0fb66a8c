//! A game as a list of actions, and that list as text.
//!
//! ```
//! use noughts::record::Record;
//! use noughts::rules::{Game, Options};
//!
//! let mut record = Record::new(Game::from_id("classic").unwrap(), Options::default());
//! record.replay("5, 1 9")?;
//! assert_eq!(record.moves_text(), "5-1-9");
//! assert_eq!(record.replay("5").unwrap_err().to_string(), "Move 4: cell 5 is taken");
//! # Ok::<(), noughts::record::BadMoves>(())
//! ```

pub use noughts_game::record::BadMoves;

use crate::rules::{Action, Game, Illegal, Options, Position};

/// A legal game from the empty board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    inner: noughts_game::record::Record,
    /// A copy of the last position, so that it can be lent in its public form.
    position: Position,
}

impl Record {
    /// A game that has not begun.
    pub fn new(game: Game, options: Options) -> Self {
        Self {
            inner: noughts_game::record::Record::new(game.0, options.0),
            position: Position::new(game, options),
        }
    }

    /// The position after the last action.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The actions in the order they were played.
    pub fn actions(&self) -> &[Action] {
        self.inner.actions()
    }

    /// Plays an action.
    ///
    /// # Errors
    /// When the rules refuse it, which leaves the record as it was.
    pub fn push(&mut self, action: Action) -> Result<(), Illegal> {
        self.change(|inner| inner.push(action))
    }

    /// Takes back the last action.
    pub fn pop(&mut self) -> Option<Action> {
        self.change(|inner| inner.pop())
    }

    /// Plays moves written as in an address.
    ///
    /// # Errors
    /// At the first move that is unreadable or illegal. Legal moves before it may have been played.
    pub fn replay(&mut self, moves: &str) -> Result<(), BadMoves> {
        self.change(|inner| inner.replay(moves))
    }

    /// The moves as written in an address.
    pub fn moves_text(&self) -> String {
        self.inner.moves_text()
    }

    fn change<T>(&mut self, change: impl FnOnce(&mut noughts_game::record::Record) -> T) -> T {
        let result = change(&mut self.inner);
        self.position = Position(*self.inner.position());
        result
    }
}
