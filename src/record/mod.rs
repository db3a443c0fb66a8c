//! A game as a list of actions, and that list as text. Saves, links and worker requests all use it.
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

pub(crate) mod address;
pub(crate) mod fields;
mod notation;
pub(crate) mod setup;
#[cfg(test)]
mod tests;

pub use notation::BadMoves;
pub(crate) use notation::{join, read_actions};

use crate::rules::{Action, Game, Illegal, Options, Position};

/// The most actions that a game can hold.
pub(crate) const MOST_ACTIONS: usize = 10_000;

/// A legal game from the empty board, with every position that it passed through.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    actions: Vec<Action>,
    /// One more than there are actions.
    positions: Vec<Position>,
    /// How many actions had been played when a position first came up for the third time.
    repeated_at: Option<usize>,
}

impl Record {
    /// A game that has not begun.
    pub fn new(game: Game, options: Options) -> Self {
        Self { actions: Vec::new(), positions: vec![Position::new(game, options)], repeated_at: None }
    }

    /// The position after the last action.
    pub fn position(&self) -> &Position {
        &self.positions[self.actions.len()]
    }

    /// The actions in the order they were played.
    pub fn actions(&self) -> &[Action] {
        &self.actions
    }

    /// Plays an action.
    ///
    /// # Errors
    /// When the rules refuse it, which leaves the record as it was.
    pub fn push(&mut self, action: Action) -> Result<(), Illegal> {
        let next = self.position().play(action)?;
        if action == Action::AgreeDraw && !self.may_agree_draw() {
            return Err(Illegal::NoRepetition);
        }
        if self.actions.len() == MOST_ACTIONS {
            return Err(Illegal::TooLong);
        }
        self.actions.push(action);
        if self.repeated_at.is_none() && self.positions.iter().filter(|old| next.repeats(old)).count() == 2 {
            self.repeated_at = Some(self.actions.len());
        }
        self.positions.push(next);
        Ok(())
    }

    /// Takes back the last action.
    pub fn pop(&mut self) -> Option<Action> {
        let action = self.actions.pop()?;
        self.positions.pop();
        self.repeated_at = self.repeated_at.filter(|&length| length <= self.actions.len());
        Some(action)
    }

    /// Plays moves written as in an address.
    ///
    /// # Errors
    /// At the first move that is unreadable or illegal. Legal moves before it may have been played.
    pub fn replay(&mut self, moves: &str) -> Result<(), BadMoves> {
        for action in read_actions(moves, self.game())? {
            self.push(action).map_err(|why| BadMoves::Illegal(self.actions.len() + 1, why))?;
        }
        Ok(())
    }

    /// The moves as written in an address.
    pub fn moves_text(&self) -> String {
        join(&self.actions)
    }

    pub(crate) fn game(&self) -> Game {
        self.position().game()
    }

    pub(crate) fn options(&self) -> Options {
        self.position().options()
    }

    /// The position before each action, and then the last.
    pub(crate) fn positions(&self) -> &[Position] {
        &self.positions
    }

    pub(crate) fn len(&self) -> usize {
        self.actions.len()
    }

    pub(crate) fn is_over(&self) -> bool {
        self.position().outcome().is_some()
    }

    /// Whether the game has begun and not ended.
    pub(crate) fn is_under_way(&self) -> bool {
        self.len() > 0 && !self.is_over()
    }

    pub(crate) fn may_agree_draw(&self) -> bool {
        self.repeated_at.is_some() && !self.is_over()
    }

    /// The game as it stood after `length` actions.
    pub(crate) fn truncated(&self, length: usize) -> Self {
        let mut record = self.clone();
        while record.len() > length {
            record.pop();
        }
        record
    }

    /// Whether this is `earlier`, or `earlier` played further.
    pub(crate) fn continues(&self, earlier: &Self) -> bool {
        self.positions[0] == earlier.positions[0] && self.actions.starts_with(&earlier.actions)
    }
}
