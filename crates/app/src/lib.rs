//! All that the page does, short of touching the browser: its screens as reducers, its saves and its words.

pub mod art;
#[cfg(any(test, feature = "fuzzing"))]
pub mod fuzzing;
pub mod gestures;
pub mod round;
pub mod saves;
pub mod screens;
pub mod voices;
pub mod words;

#[cfg(test)]
mod testing;
