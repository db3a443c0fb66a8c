//! Progress as a set of small facts. Each has a key, and two facts with one key merge into one, with the same result in
//! any order and however often. So tabs, files and the server's copy can be joined without asking which is newer.
//!
//! `docs/formats.md` describes the text.

pub mod copy;
mod fact;
mod note;
mod round;
#[cfg(test)]
mod tests;

pub use fact::{BadFact, Fact, Key};
pub use note::Note;
pub use round::{Ending, Fate, Line, RoundFact, RoundKey};

/// One of the people who share a device.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct PlayerId(pub u32);

impl PlayerId {
    /// The player that every device starts with.
    pub const FIRST: Self = Self(0);
}

/// A random number by which a browser tells its own unfinished rounds and seats from those of the player's other devices.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct DeviceId(pub u32);
