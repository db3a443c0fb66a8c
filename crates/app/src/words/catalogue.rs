//! Looks messages up, and fills their slots.

use std::fmt::{Display, Write};
use std::sync::LazyLock;

const SOURCES: &[&str] = &[
    include_str!("../../../../assets/words/en.txt"),
    #[cfg(feature = "test-game")]
    include_str!("../../../../assets/words/test-games.txt"),
];

/// Each key with its message.
pub(super) static MESSAGES: LazyLock<Vec<(&str, &str)>> = LazyLock::new(|| {
    let lines = SOURCES.iter().flat_map(|source| source.lines()).filter(|line| !line.starts_with('#'));
    lines.filter_map(|line| line.split_once(" = ")).collect()
});

type Slots<'a> = &'a [(&'a str, &'a dyn Display)];

/// Use [`crate::say`], unless the key has to be worked out. A missing key or slot shows as its name.
pub fn message(key: &str, slots: Slots<'_>) -> String {
    let slot = |name: &str| slots.iter().find(|slot| slot.0 == name).map(|slot| slot.1);
    let form = slot("count").map_or("", |count| plural_form(&count.to_string()));
    let pattern = MESSAGES.iter().find(|known| known.0.strip_prefix(key) == Some(form));
    debug_assert!(pattern.is_some(), "the catalogue has no {key}{form}");
    fill(pattern.map_or(key, |known| known.1), &|name, text| {
        debug_assert!(slot(name).is_some(), "{key} needs its {name}");
        // Writing to a string cannot fail.
        let _ = write!(text, "{}", slot(name).unwrap_or(&name));
    })
}

/// English has two.
fn plural_form(count: &str) -> &'static str {
    if count == "1" { ".one" } else { ".other" }
}

/// Fills each `{key}` of a page's template that names a message, and leaves other braces alone.
pub fn fill_template(template: &str) -> String {
    fill(template, &|key, text| match MESSAGES.iter().find(|known| known.0 == key) {
        Some((_, message)) => *text += &crate::art::escaped(message),
        None => text.extend(["{", key, "}"]),
    })
}

/// In one pass, so that braces in a player's name stay as they are.
fn fill(mut pattern: &str, write_slot: &dyn Fn(&str, &mut String)) -> String {
    let mut text = String::new();
    while let Some((before, rest)) = pattern.split_once('{')
        && let Some((name, after)) = rest.split_once('}')
    {
        text += before;
        write_slot(name, &mut text);
        pattern = after;
    }
    text + pattern
}
