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

mod action;
mod cells;
mod game;
pub(crate) mod games;
mod options;
mod position;
mod shape;
#[cfg(test)]
mod tests;

pub use action::{Action, Illegal, Move};
pub use cells::{Cell, Mark};
pub use game::Game;
pub use options::Options;
pub use position::{Outcome, Position};

pub(crate) use cells::Cells;
pub(crate) use game::{About, Lesson, Rules};
pub(crate) use options::{Count, OptionKind, Timed};
pub(crate) use shape::Shape;
