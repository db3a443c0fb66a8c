//! What the page, the worker and the server must agree on. It knows no browser, no storage and no language.

pub mod address;
pub mod calendar;
pub mod fields;
pub mod lessons;
pub mod live;
pub mod messages;
pub mod puzzle;
pub mod record;
pub mod referee;
pub mod rules;
pub mod symmetry;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
pub mod typed;

#[cfg(test)]
mod conformance;
