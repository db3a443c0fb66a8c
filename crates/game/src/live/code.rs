//! The code that names a room, the secret that holds a seat in it, and the token in a link.

use std::fmt;

use crate::fields::hash;
use crate::typed;

/// No two of these look alike, and of letters that are easily misheard for each other only one is here.
const SYMBOLS: &[u8; 18] = b"2345679DFHKLMQRWXY";
/// Every other letter and digit, and then the symbol that each is taken for: the one it sounds or looks like.
const MISTAKEN: [&[u8; 18]; 2] = [b"BCEGPTVNSAJUO0I18Z", b"DDDDDDDMFKKQQQYLH2"];

/// Six characters that survive being read aloud.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Code([u8; 6]);

impl Code {
    pub fn from_bits(mut bits: u64) -> Self {
        Self([0; 6].map(|_| {
            let symbol = SYMBOLS[(bits % SYMBOLS.len() as u64) as usize];
            bits /= SYMBOLS.len() as u64;
            symbol
        }))
    }

    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).unwrap_or_default()
    }

    /// Reads six letters or digits in any case, with any spaces or hyphens among them.
    pub fn parse(text: &str) -> Option<Self> {
        let mut typed = text.bytes().filter(|byte| !b" -".contains(byte));
        let mut code = [0; 6];
        for symbol in &mut code {
            let meant = typed.next().filter(u8::is_ascii_alphanumeric)?.to_ascii_uppercase();
            *symbol =
                MISTAKEN[0].iter().position(|&other| other == meant).map_or(meant, |at| MISTAKEN[1][at]);
        }
        typed.next().is_none().then_some(Self(code))
    }

    /// The code in whatever someone typed or pasted: all its letters and digits, or else one word or two within it.
    pub fn find(text: &str) -> Option<Self> {
        let text = typed::plain(text).to_ascii_uppercase();
        let words: Vec<&str> =
            text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
        // Among other words only the true symbols will do, or "please" would be a code.
        let exact = |words: &[&str]| {
            let word = words.concat();
            Self::parse(&word).filter(|code| code.0 == word.as_bytes())
        };
        let halves = words.windows(2).filter(|pair| pair[0].len() == pair[1].len());
        Self::parse(&words.concat()).or_else(|| words.chunks(1).chain(halves).find_map(exact))
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

/// 128 random bits, in hexadecimal. The page draws them, so that asking twice for a seat gives the same seat.
#[derive(Clone, PartialEq, Eq)]
pub struct Secret(String);

impl Secret {
    pub fn from_bytes(bytes: [u8; 16]) -> Self {
        Self(hex_digits(bytes).into_iter().map(char::from).collect())
    }

    pub fn parse(text: &str) -> Option<Self> {
        (text.len() == 32 && text.bytes().all(|digit| digit.is_ascii_hexdigit())).then(|| Self(text.into()))
    }

    pub fn reveal(&self) -> &str {
        &self.0
    }
}

fn hex_digits(bytes: [u8; 16]) -> [u8; 32] {
    let digit = |number: u8| b"0123456789abcdef"[usize::from(number)];
    std::array::from_fn(|at| digit(if at % 2 == 0 { bytes[at / 2] >> 4 } else { bytes[at / 2] & 15 }))
}

/// Keeps it out of logs.
impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Secret")
    }
}

/// The 128 bits by which a link shows that it was given, and not guessed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Token(pub u128);

impl Token {
    /// In hexadecimal digits.
    pub const LENGTH: usize = 32;

    pub fn parse(text: &str) -> Option<Self> {
        Secret::parse(text).map(Self::from)
    }

    /// Tells one link from another, and is far too short to stand for either.
    pub fn check(self) -> u32 {
        hash(&self.to_string())
    }
}

impl From<Secret> for Token {
    fn from(secret: Secret) -> Self {
        Self(
            secret
                .0
                .chars()
                .filter_map(|digit| digit.to_digit(16))
                .fold(0, |bits, digit| bits << 4 | u128::from(digit)),
        )
    }
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(str::from_utf8(&hex_digits(self.0.to_be_bytes())).unwrap_or_default())
    }
}

/// Keeps it out of logs.
impl fmt::Debug for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Token")
    }
}
