//! The export file: a flat JSON object of strings, which the browser reads and writes. It holds no secret.
//! Importing merges its facts, so it only ever adds.

use noughts_game::fields::excerpt;
use noughts_progress::{BadFact, Fact, Key, PlayerId};

use super::facts::Facts;
use super::language::Language;
use super::migration::{self, ASIDE};
use super::notes::Topic;
use super::people::People;
use super::preferences::{self, Muted, Preference, VERSION};
use super::puzzles::SolvedDays;
use super::results::Results;
use super::settings::Settings;
use super::tips::Tips;
use super::{Change, Entries, Saves, players};

/// 20,000 ordinary rounds take about 5 MB.
pub const MOST_BYTES: u32 = 200_000_000;
/// The member that marks a file as ours and holds its version.
const MARKER: &str = "noughts";
const FACT: &str = "fact.";
/// The preferences that a file carries. Names to suggest are not among them, or they would outlast their deleted games.
const EXPORTED: [&str; 4] = [Language::NAME, Muted::NAME, Settings::NAME, Tips::NAME];

/// A file's members in order, as (name, text).
pub type Members = Vec<(String, String)>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BadBackup {
    TooLarge,
    Unreadable,
    NotJson,
    NotOurs,
    Empty,
    FromLaterVersion,
    Damaged(String),
}

/// What an import brings that was not here.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Added {
    pub games: u32,
    pub stars: u32,
    pub puzzle_days: u32,
}

pub fn export(saves: &Saves) -> Members {
    let mut members = vec![(MARKER.to_owned(), VERSION.to_string())];
    let is_sound = |(_, text): &(&String, &String)| preferences::unseal(text).is_ok();
    let preferences = EXPORTED.iter().filter_map(|&name| saves.entries.get_key_value(name)).filter(is_sound);
    members.extend(preferences.map(|(name, text)| (name.clone(), text.clone())));
    let facts =
        saves.facts.iter().filter(|fact| !matches!(fact, Fact::Note(note) if Topic::Seat.covers(note)));
    members.extend(facts.enumerate().map(|(index, fact)| (format!("{FACT}{}", index + 1), fact.to_string())));
    members.extend(saves.set_aside().into_iter().filter(|(name, text)| !may_hold_seat(name, text)));
    members
}

fn may_hold_seat(name: &str, text: &str) -> bool {
    name.contains("seat.") || text.contains("seat.") || text.contains("secret=")
}

/// The changes that add a file to what is here, if all of it is sound.
pub fn import(saves: &Saves, members: Members) -> Result<(Vec<Change>, Added), BadBackup> {
    let (mut facts, entries) = read(members)?;
    let owner = sole_owner(saves, &facts);
    for fact in &mut facts {
        *fact.player_mut() = owner.unwrap_or(*fact.player_mut());
    }
    facts.retain(|fact| !would_take_away(saves, fact, owner.is_some()));
    let mut merged = saves.facts.clone();
    facts.retain(|fact| merged.merge(fact.clone()).is_some());
    let ([games, counted, stars, days], before) = (figures(&merged), figures(&saves.facts));
    let added = Added {
        games: games.saturating_sub(before[0]).max(counted.saturating_sub(before[1])),
        stars: stars - before[2],
        puzzle_days: days - before[3],
    };
    // A device keeps its own settings.
    let entries = entries.into_iter().filter(|(name, _)| !saves.entries.contains_key(name));
    let changes =
        facts.into_iter().map(Change::Fact).chain(entries.map(|(name, text)| Change::Entry(name, text)));
    Ok((changes.collect(), added))
}

/// A file's facts, and its preferences and whatever it had set aside.
fn read(members: Members) -> Result<(Vec<Fact>, Entries), BadBackup> {
    let mut entries = Entries::from_iter(members);
    let version: u32 = entries.remove(MARKER).and_then(|text| text.parse().ok()).ok_or(BadBackup::NotOurs)?;
    if version > VERSION {
        return Err(BadBackup::FromLaterVersion);
    } else if entries.is_empty() {
        return Err(BadBackup::Empty);
    }
    let refusal = |name: &str, why| match why {
        BadFact::FromLaterVersion => BadBackup::FromLaterVersion,
        BadFact::Damaged => BadBackup::Damaged(excerpt(name)),
    };
    let lines = entries.extract_if(.., |name, _| name.starts_with(FACT));
    let mut facts: Vec<Fact> = lines
        .map(|(name, line)| Fact::parse(&line).map_err(|why| refusal(&name, why)))
        .collect::<Result<_, _>>()?;
    let migration = migration::migrate(&entries);
    facts.extend(migration.facts);
    entries.retain(|name, _| !migration.migrated.contains(name));
    for (name, text) in entries.iter().filter(|(name, _)| !name.starts_with(ASIDE)) {
        preferences::unseal(text).map_err(|why| refusal(name, why))?;
        if !EXPORTED.contains(&name.as_str()) && name != People::NAME {
            return Err(refusal(name, BadFact::Damaged));
        }
    }
    Ok((facts, entries))
}

/// A file of one player's goes to whoever here has some of its rounds already, or else to the current player.
fn sole_owner(saves: &Saves, facts: &[Fact]) -> Option<PlayerId> {
    let player_of = |fact: &Fact| match fact.key() {
        Key::Round(key) => key.player,
        Key::Note(player, _) => player,
    };
    let has_some = |&player: &PlayerId| {
        let mut keys = facts
            .iter()
            .filter_map(|fact| if let Fact::Round(round) = fact { Some(round.key) } else { None });
        keys.any(|key| saves.facts.round(noughts_progress::RoundKey { player, ..key }).is_some())
    };
    let is_of_one = facts.iter().all(|fact| player_of(fact) == PlayerId::FIRST);
    is_of_one.then(|| players::current_first(saves).into_iter().find(has_some).unwrap_or(saves.player()))
}

/// An import deletes no round, and leaves a player who is here their name and picture.
fn would_take_away(saves: &Saves, fact: &Fact, is_adopted: bool) -> bool {
    let known = saves.facts.get(&fact.key());
    match fact {
        Fact::Round(round) => round.is_deleted && known.is_some(),
        Fact::Note(note) => {
            Topic::Player.covers(note) && (known.is_some() || is_adopted && note.player != PlayerId::FIRST)
        }
    }
}

/// For all players together: the rounds kept, the rounds counted, the stars and the puzzle days.
fn figures(facts: &Facts) -> [u32; 4] {
    let mut sums = [0u32; 4];
    for player in facts.players() {
        let is_kept = |round: &&noughts_progress::RoundFact| {
            round.open_lines().next().is_some()
                || round.ending.as_ref().is_some_and(|ending| ending.fate.is_some())
        };
        let own = [
            facts.rounds(player).filter(is_kept).count() as u32,
            Results::from_facts(facts, player).rounds(),
            Topic::Star.all(facts, player).count() as u32,
            SolvedDays::from_facts(facts, player, 0, 0).count,
        ];
        sums.iter_mut().zip(own).for_each(|(sum, own)| *sum = sum.saturating_add(own));
    }
    sums
}
