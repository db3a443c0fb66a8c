//! What surrounds an entry's fields, and which entries there are.

use noughts_game::fields::{Fields, check_value};

use super::counting::Ledger;
use super::language::Language;
use super::mended::Mended;
use super::people::People;
use super::puzzles::{Attempts, Progress};
use super::results::Results;
use super::seats::{self, Muted, Seat};
use super::settings::Settings;
use super::solved_days::SolvedDays;
use super::stars::Stars;
use super::tips::Tips;
use super::version_1::{self, Adopted};
use super::{Entry, Trouble, archive, round, tables};

/// The format's version. A change to what is written needs a new one, a migration and a fixture.
pub(super) const VERSION: u32 = 2;

/// Entries that version 2 left as they were keep their number, so that a tab still running version 1 shares them.
fn version(name: &str) -> u32 {
    let is_unchanged = matches!(name, Settings::NAME | Results::NAME | Progress::NAME);
    if is_unchanged || name.starts_with(version_1::PREFIX) { 1 } else { VERSION }
}

pub fn seal(name: &str, body: &str) -> String {
    format!("v={}&check={}&{body}", version(name), check_value(body))
}

/// The fields after the version and check value.
pub(super) fn unseal<'a>(name: &str, text: &'a str) -> Result<&'a str, Trouble> {
    if Fields(text).number("v").is_some_and(|found| found > version(name)) {
        return Err(Trouble::FromLaterVersion);
    }
    text.splitn(3, '&').nth(2).filter(|body| seal(name, body) == text).ok_or(Trouble::Damaged)
}

/// An entry's fields, if they can be read in full. Games are checked by replaying them.
pub(super) fn validate<'a>(name: &str, text: &'a str) -> Result<&'a str, Trouble> {
    let body = unseal(name, text)?;
    let fields = Fields(body);
    let is_readable = match name {
        Adopted::NAME => Adopted::read(fields).is_some(),
        Attempts::NAME => Attempts::read(fields).is_some(),
        Language::NAME => Language::read(fields).is_some(),
        Ledger::NAME => Ledger::read(fields).is_some(),
        Mended::NAME => Mended::read(fields).is_some(),
        Muted::NAME => Muted::read(fields).is_some(),
        People::NAME => People::read(fields).is_some(),
        Progress::NAME => Progress::read(fields).is_some(),
        Results::NAME => Results::read(fields).is_some(),
        Settings::NAME => Settings::read(fields).is_some(),
        SolvedDays::NAME => SolvedDays::read(fields).is_some(),
        Stars::NAME => Stars::read(fields).is_some(),
        Tips::NAME => Tips::read(fields).is_some(),
        _ if name.starts_with(seats::PREFIX) => Seat::read(fields).is_some(),
        _ => match (tables::game_of(name).or(archive::game_of(name)), version_1::game_of(name)) {
            (Some(game), _) => round::read(game, fields).is_some(),
            (_, Some(game)) => version_1::read(game, fields).is_some(),
            _ => return Err(Trouble::FromLaterVersion),
        },
    };
    if is_readable { Ok(body) } else { Err(Trouble::Damaged) }
}
