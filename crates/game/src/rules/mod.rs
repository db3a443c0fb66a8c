//! What is legal and who won.

mod action;
mod cells;
mod definition;
mod game;
mod games;
mod layout;
mod marks;
mod options;
mod outcome;
mod position;
mod shape;
#[cfg(test)]
mod tests;
mod view;

pub use action::{Action, Illegal, Move};
pub use cells::{Cell, Cells, Mark};
pub use definition::About;
pub use game::Game;
pub use options::{Count, OptionKind, Options, Timed};
pub use outcome::Outcome;
pub use position::Position;
pub use shape::Shape;
pub use view::{BoardView, Group, Score, Square, Task};

use definition::Rules;
use layout::Layout;
use marks::Marks;
