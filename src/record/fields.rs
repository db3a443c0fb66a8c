//! `key=value&key=value` text, which addresses and saves share.

/// A list of fields. Keys and values are used as they stand, with no escaping.
#[derive(Clone, Copy)]
pub(crate) struct Fields<'a>(pub &'a str);

impl<'a> Fields<'a> {
    pub fn iter(self) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.0.split('&').map(|field| field.split_once('=').unwrap_or((field, "")))
    }

    /// The first value given for a key.
    pub fn get(self, key: &str) -> Option<&'a str> {
        self.iter().find(|field| field.0.trim_ascii() == key).map(|field| field.1.trim_ascii())
    }

    pub fn number(self, key: &str) -> Option<u32> {
        self.get(key)?.parse().ok()
    }

    /// Exactly `N` numbers joined by `-`.
    pub fn numbers<const N: usize>(self, key: &str) -> Option<[u32; N]> {
        numbers(self.get(key)?)
    }
}

pub(crate) fn numbers<const N: usize>(text: &str) -> Option<[u32; N]> {
    let mut parts = text.split('-');
    let mut found = [0; N];
    for number in &mut found {
        *number = parts.next()?.parse().ok()?;
    }
    parts.next().is_none().then_some(found)
}

/// Six characters that change when text is cut short or altered by accident: 30 bits of its FNV-1a hash.
pub(crate) fn check_value(text: &str) -> String {
    let hash =
        text.bytes().fold(0x811C_9DC5u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    (0..6)
        .map(|place| {
            char::from(b"0123456789abcdefghjkmnpqrstvwxyz"[(hash >> (27 - 5 * place) & 31) as usize])
        })
        .collect()
}

/// Enough of someone's text to recognise it in a message.
pub(crate) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(24) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
