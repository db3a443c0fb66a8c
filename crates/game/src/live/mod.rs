//! Live play: what a page and the server say to each other, and the page's side of the conversation.
//!
//! A message is a word, a space and `key=value` fields. Readers skip fields that they do not know, so adding one
//! needs no new [`VERSION`]. `docs/live.md` lists them all.

mod client;
mod code;
mod conduct;
mod fields;
pub mod friends;
mod from_server;
mod history;
mod room_state;
#[cfg(test)]
mod tests;
mod to_server;
mod vocabulary;

pub use client::{Client, Input, Output};
pub use code::{Code, Secret, Token};
pub use conduct::{Pace, Stamp};
pub use from_server::{FromServer, Invitation};
pub use history::{KEPT_ROUNDS, PastRound, Scores};
pub use room_state::{NEVER, RoomState, Sitter};
pub use to_server::{Destination, Hello, Request, ToServer};
pub use vocabulary::{Phrase, Refusal, Waits, Word};

/// Changes only when an older page would misread the server, or the other way round.
pub const VERSION: u32 = 1;

/// Whether a character would break a line, or turn round the text that follows it. Names hold none.
pub fn disrupts_text(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
