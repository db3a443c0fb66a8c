//! What is legal and who won.

mod action;
mod cells;
mod game;
mod games;
mod options;
mod position;
mod shape;
#[cfg(test)]
mod tests;
mod view;

pub use action::{Action, Illegal, Move};
pub use cells::{Cell, Cells, Mark};
pub use game::{About, Game};
pub use options::{Count, OptionKind, Options, Timed};
pub use position::{Outcome, Position};
pub use shape::Shape;
pub use view::{BoardView, Group, Score, Square, Task};

use cells::Marks;
use game::Rules;
