//! `key=value&key=value` text, which addresses and saves share.

use std::fmt::{Display, Write};

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};

/// What free text must not hold as it stands, besides all that is not ASCII.
const RESERVED: &AsciiSet = &CONTROLS.add(b'%').add(b'&').add(b'=').add(b' ');

/// A list of fields to read.
#[derive(Clone, Copy)]
pub struct Fields<'a>(pub &'a str);

impl<'a> Fields<'a> {
    pub fn iter(self) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.0.split('&').map(|field| field.split_once('=').unwrap_or((field, "")))
    }

    /// The first value given for a key.
    pub fn get(self, key: &str) -> Option<&'a str> {
        self.iter().find(|field| field.0.trim_ascii() == key).map(|field| field.1.trim_ascii())
    }

    /// A value written by [`FieldWriter::text`].
    pub fn text(self, key: &str) -> Option<String> {
        self.get(key).map(decoded)
    }

    /// Every such value given for a key.
    pub fn texts(self, key: &'a str) -> impl Iterator<Item = String> {
        self.iter().filter(move |field| field.0 == key).map(|field| decoded(field.1))
    }

    /// Whether a switch is on. It must be there.
    pub fn switch(self, key: &str) -> Option<bool> {
        Some(self.number(key)? == 1)
    }

    pub fn number(self, key: &str) -> Option<u32> {
        self.get(key)?.parse().ok()
    }

    /// Exactly `N` numbers joined by `-`.
    pub fn numbers<const N: usize>(self, key: &str) -> Option<[u32; N]> {
        numbers(self.get(key)?)
    }
}

fn decoded(value: &str) -> String {
    percent_decode_str(value).decode_utf8_lossy().into_owned()
}

/// A list of fields being written.
#[derive(Default)]
pub struct FieldWriter(String);

impl FieldWriter {
    /// With room for that many bytes, so that it need not grow step by step.
    pub fn with_capacity(bytes: usize) -> Self {
        Self(String::with_capacity(bytes))
    }

    /// A value of our own, which needs no escaping.
    pub fn add(&mut self, key: &str, value: &str) -> &mut Self {
        self.begin(key).push_str(value);
        self
    }

    /// The same for a value that is not yet text.
    pub fn value(&mut self, key: &str, value: &dyn Display) -> &mut Self {
        append(self.begin(key), value);
        self
    }

    /// Any text at all.
    pub fn text(&mut self, key: &str, value: &str) -> &mut Self {
        self.begin(key).extend(utf8_percent_encode(value, RESERVED));
        self
    }

    /// A value of our own, if there is one.
    pub fn optional(&mut self, key: &str, value: Option<impl Display>) -> &mut Self {
        match value {
            Some(value) => self.value(key, &value),
            None => self,
        }
    }

    pub fn switch(&mut self, key: &str, is_on: bool) -> &mut Self {
        self.numbers(key, &[is_on.into()])
    }

    pub fn numbers(&mut self, key: &str, values: &[u32]) -> &mut Self {
        self.list(key, values)
    }

    /// Values of our own, joined by `-`.
    pub fn list(&mut self, key: &str, items: &[impl Display]) -> &mut Self {
        append_joined(self.begin(key), items);
        self
    }

    pub fn finish(&mut self) -> String {
        std::mem::take(&mut self.0)
    }

    /// Gives the text, for the field's value to be added to.
    fn begin(&mut self, key: &str) -> &mut String {
        if !self.0.is_empty() {
            self.0.push('&');
        }
        self.0.push_str(key);
        self.0.push('=');
        &mut self.0
    }
}

/// Items joined by `-`.
pub fn join<T: Display>(items: &[T]) -> String {
    let mut text = String::new();
    append_joined(&mut text, items);
    text
}

fn append_joined(text: &mut String, items: &[impl Display]) {
    for (index, item) in items.iter().enumerate() {
        if index > 0 {
            text.push('-');
        }
        append(text, item);
    }
}

fn append(text: &mut String, value: &dyn Display) {
    // Writing to a string cannot fail.
    let _ = write!(text, "{value}");
}

pub fn numbers<const N: usize>(text: &str) -> Option<[u32; N]> {
    let mut parts = text.split('-');
    let mut found = [0; N];
    for number in &mut found {
        *number = parts.next()?.parse().ok()?;
    }
    parts.next().is_none().then_some(found)
}

/// 32-bit FNV-1a.
pub fn hash(text: &str) -> u32 {
    text.bytes().fold(0x811C_9DC5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

/// Six characters that change when text is cut short or altered by accident: the top 30 bits of its hash.
pub fn check_value(text: &str) -> String {
    base32::write((hash(text) >> 2).into(), 6)
}

/// Numbers in digits and letters that are hard to mistake for each other.
pub(crate) mod base32 {
    const DIGITS: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";

    pub fn write(number: u64, length: usize) -> String {
        (0..length).rev().map(|place| char::from(DIGITS[(number >> (5 * place) & 31) as usize])).collect()
    }

    pub fn read(text: &str) -> Option<u64> {
        let value = |digit: u8| DIGITS.iter().position(|&known| known == digit);
        text.bytes().try_fold(0, |number: u64, digit| Some(number << 5 | value(digit)? as u64))
    }
}

/// Enough of someone's text to recognise it in a message.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(24) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
