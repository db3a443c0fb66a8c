//! Noughts: five games of tic-tac-toe for the browser. `docs/architecture.md` maps the modules.
//!
//! [`rules`] and [`record`] are the library's interface. Everything else serves the crate's own programs.

// The unit tests run natively, where they can use the tools.
#![cfg(not(all(test, target_arch = "wasm32")))]
#![warn(missing_docs)]
// The page, the worker and the native tools each use only part of the shared modules.
// Dead code is checked where all of it is in use: the wasm32 build with the page.
#![cfg_attr(not(all(target_arch = "wasm32", feature = "page")), allow(dead_code, unused_imports))]

pub mod record;
pub mod rules;

mod art;
mod calendar;
mod engine;
mod protocol;
mod saves;
mod session;
mod words;

#[cfg(all(target_arch = "wasm32", feature = "page"))]
mod platform;
#[cfg(not(target_arch = "wasm32"))]
mod tools;
#[cfg(all(target_arch = "wasm32", feature = "page"))]
mod ui;

#[cfg(test)]
mod conformance;
#[cfg(test)]
mod testing;

/// What the programs in `src/bin` call. Not an interface: it may change in any release.
#[doc(hidden)]
pub mod entry {
    pub use crate::engine::Engine;
    #[cfg(not(target_arch = "wasm32"))]
    pub use crate::tools::{solve, workshop};
    #[cfg(all(target_arch = "wasm32", feature = "page"))]
    pub use crate::ui::start;
}
