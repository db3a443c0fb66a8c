//! Versions 1 and 2 kept progress as counters and lists in `localStorage`. This turns such entries into facts, at start-up
//! and on import. The same entries always give the same facts, so doing it twice does no harm.

mod counters;
mod rounds;

use noughts_game::fields::{Fields, check_value};
use noughts_progress::Fact;

use super::{Entries, preferences};

/// Marks a copy of an entry that could not be read.
pub(super) const ASIDE: &str = "aside.";
/// The entries that held progress have these names, or these and a full stop and more.
const OLD_NAMES: [&str; 12] = [
    "adopted", "attempts", "counted", "days", "game", "mended", "past", "play", "puzzles", "results", "seat",
    "stars",
];

#[derive(Default)]
pub(super) struct Migration {
    pub facts: Vec<Fact>,
    /// The entries that the facts take the place of.
    pub migrated: Vec<String>,
    /// The entries that cannot be read, under the names that they have in an export. They are tried again at each start.
    pub unreadable: Entries,
}

pub(super) fn aside_name(name: &str, text: &str) -> String {
    format!("{ASIDE}{name}.{}", check_value(text))
}

/// The name that an entry had before it was set aside.
fn own_name(name: &str) -> &str {
    name.strip_prefix(ASIDE).and_then(|rest| rest.rsplit_once('.')).map_or(name, |(own, _)| own)
}

pub(super) fn migrate(entries: &Entries) -> Migration {
    let mut migration = Migration::default();
    let (mut counters, mut rounds) = (counters::Counters::default(), rounds::OldRounds::default());
    let fields_of =
        |name: &str| entries.get(name).and_then(|text| preferences::unseal(text).ok()).map(Fields);
    for (name, text) in entries {
        let own = own_name(name);
        let is_old = OLD_NAMES.contains(&own.split('.').next().unwrap_or_default());
        let is_read = match (Fact::parse(text), preferences::unseal(text)) {
            (Ok(fact), _) if own == "fact" => {
                migration.facts.push(fact);
                true
            }
            (_, Ok(body)) if is_old && body.bytes().all(|byte| byte.is_ascii_graphic()) => {
                rounds.read(own, body, fields_of("adopted")).or_else(|| counters.read(own, body)).is_some()
            }
            (_, Ok(_)) if !is_old && own == name => continue,
            _ => false,
        };
        if is_read {
            migration.migrated.push(name.clone());
        } else {
            let name = if name.starts_with(ASIDE) { name.clone() } else { aside_name(name, text) };
            migration.unreadable.insert(name, text.clone());
        }
    }
    let shows_values = fields_of("settings").and_then(|settings| settings.switch("values")) == Some(true);
    rounds.archived().for_each(|(id, fate)| counters.include(id, fate));
    migration.facts.extend(rounds.facts(&counters, shows_values));
    migration.facts.extend(counters.facts());
    migration
}
