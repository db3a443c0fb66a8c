//! The links to friends' seats that this device has made. A phone may drop the page while one is being sent.

use noughts_game::fields::{FieldWriter, Fields, join};
use noughts_game::live::Token;

use crate::saves::preferences::Preference;

/// Each is good for only a day, so few are ever needed.
const KEPT: usize = 8;

/// Their tokens, the latest first.
#[derive(Default)]
pub(super) struct SeatLinks(Vec<Token>);

impl SeatLinks {
    pub fn add(&mut self, token: Token) {
        self.0.insert(0, token);
        self.0.truncate(KEPT);
    }

    /// The token that has this [`Token::check`].
    pub fn find(&self, check: u32) -> Option<Token> {
        self.0.iter().copied().find(|token| token.check() == check)
    }
}

impl Preference for SeatLinks {
    const NAME: &str = "seat-links";

    fn read(fields: Fields<'_>) -> Option<Self> {
        Some(Self(fields.get("tokens")?.split('-').filter_map(Token::parse).collect()))
    }

    fn write(&self) -> String {
        FieldWriter::default().add("tokens", &join(&self.0)).finish()
    }
}
