//! What the server keeps of a seat's secret.

use std::fmt;

use noughts_game::live::{Code, Secret, Token};
use sha2::{Digest, Sha256};

/// The first 128 bits of a secret's SHA-256, so that a copy of the database takes nobody's seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key(u128);

impl Key {
    pub fn of(secret: &Secret) -> Self {
        Self(digest(secret.reveal()))
    }

    pub(super) fn of_token(token: Token) -> Self {
        Self(digest(&token.to_string()))
    }

    pub fn parse(text: &str) -> Option<Self> {
        u128::from_str_radix(text, 16).ok().map(Self)
    }

    /// The codes to try for its owner's new room. They follow from the secret, so asking twice makes one room.
    pub fn code(self, attempt: u32) -> Code {
        Code::from_bits(digest(&format!("code {attempt} {self}")) as u64)
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Token(self.0).fmt(f)
    }
}

pub(super) fn digest(text: &str) -> u128 {
    Sha256::digest(text)[..16].iter().fold(0, |number, &byte| number << 8 | u128::from(byte))
}
