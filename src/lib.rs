//! Noughts: tic-tac-toe and its cousins, for the browser. `docs/architecture.md` maps the crates.
//!
//! [`rules`] and [`record`] are the library's interface. The workspace's other crates are not: they change freely.

#![warn(missing_docs)]

pub mod record;
pub mod rules;

#[cfg(all(target_arch = "wasm32", feature = "page"))]
mod platform;
#[cfg(all(target_arch = "wasm32", feature = "page"))]
mod ui;

/// What `src/bin/page.rs` calls. Not an interface.
#[doc(hidden)]
#[cfg(all(target_arch = "wasm32", feature = "page"))]
pub use ui::start;
