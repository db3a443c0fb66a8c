//! Noughts: tic-tac-toe and its cousins, for the browser. `docs/architecture.md` maps the crates.

pub use noughts_game::{record, rules};

#[cfg(target_arch = "wasm32")]
mod platform;
#[cfg(target_arch = "wasm32")]
mod ui;

#[cfg(target_arch = "wasm32")]
pub use ui::start;
