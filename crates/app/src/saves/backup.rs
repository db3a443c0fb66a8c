//! The export file: a flat JSON object of strings, which the browser reads and writes. It holds no secret.
//! Importing merges its facts, so it only ever adds.

use noughts_game::fields::{Fields, excerpt, hash};
use noughts_game::live::Code;
use noughts_progress::{BadFact, Fact, Key, PlayerId, RoundFact, RoundKey};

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
use super::{Change, Entries, Saves, players, seats};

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
    let facts = saves.facts.iter().filter_map(without_rooms);
    members.extend(facts.enumerate().map(|(index, fact)| (format!("{FACT}{}", index + 1), fact.to_string())));
    members.extend(saves.set_aside().into_iter().filter(|(name, text)| !may_hold_seat(name, text)));
    members
}

/// Leaves out seats, rooms, whose codes and tokens are invitations, and the rounds by link that were given up.
fn without_rooms(fact: &Fact) -> Option<Fact> {
    match fact.clone() {
        Fact::Note(note) => {
            (!Topic::OF_ROOMS.iter().any(|topic| topic.covers(&note))).then_some(Fact::Note(note))
        }
        Fact::Round(mut round) => {
            round.lines.retain(|_, line| Fields(&line.text).get("room").is_none());
            round.ending.take_if(|ending| ending.revision == 0);
            (round != RoundFact::new(round.key)).then_some(Fact::Round(round))
        }
    }
}

fn may_hold_seat(name: &str, text: &str) -> bool {
    name.contains("seat.") || ["seat.", "secret=", "token="].iter().any(|sign| text.contains(sign))
}

/// The changes that add a file to what is here, if all of it is sound.
pub fn import(saves: &Saves, members: Members) -> Result<(Vec<Change>, Added), BadBackup> {
    let (mut facts, entries) = read(members)?;
    let owner = first_player_here(saves, &facts);
    for player in facts.iter_mut().map(Fact::player_mut).filter(|player| **player == PlayerId::FIRST) {
        *player = owner;
    }
    facts.retain(|fact| !would_take_away(saves, fact));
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

/// Whose a file's first player's facts are. They go to whoever here has some of their rounds already. Failing that, a file of
/// one player's is the current player's, and in a file of several the first is ours unless their names differ.
fn first_player_here(saves: &Saves, facts: &[Fact]) -> PlayerId {
    let keys: Vec<Key> = facts.iter().map(Fact::key).collect();
    let has_some = |&player: &PlayerId| {
        keys.iter().any(|key| match *key {
            Key::Round(key) if key.player == PlayerId::FIRST => {
                saves.facts.round(RoundKey { player, ..key }).is_some()
            }
            _ => false,
        })
    };
    let name = |fact: &Fact| match fact {
        Fact::Note(note) if note.player == PlayerId::FIRST && Topic::Player.covers(note) => {
            Fields(&note.text).text("name")
        }
        _ => None,
    };
    let is_of_one = keys.iter().all(|key| !matches!(key, Key::Note(player, _) if *player != PlayerId::FIRST));
    let (theirs, ours) =
        (facts.iter().find_map(name).unwrap_or_default(), players::profile(saves, PlayerId::FIRST).name);
    match players::current_first(saves).into_iter().find(has_some) {
        Some(player) => player,
        None if is_of_one => saves.player(),
        None if theirs.is_empty() || ours.is_empty() || theirs == ours => PlayerId::FIRST,
        // The same name gives the same number, so that a second import finds the same player.
        None => PlayerId(hash(&theirs).max(1)),
    }
}

/// An import deletes no round, brings no removed player back, and leaves those who are here their names and seats.
fn would_take_away(saves: &Saves, fact: &Fact) -> bool {
    let is_known = saves.facts.get(&fact.key()).is_some();
    let is_removed = |player| players::profile(saves, player).is_removed;
    match fact {
        Fact::Round(round) => round.is_deleted && is_known || is_removed(round.key.player),
        Fact::Note(note) if Topic::Seat.covers(note) => note
            .name
            .split('.')
            .nth(1)
            .and_then(Code::parse)
            .and_then(|code| seats::find(saves, code))
            .is_some(),
        Fact::Note(note) => Topic::Player.covers(note) && is_known || is_removed(note.player),
    }
}

/// For all players together: the rounds kept, the rounds counted, the stars and the puzzle days.
fn figures(facts: &Facts) -> [u32; 4] {
    let mut sums = [0u32; 4];
    for player in facts.players() {
        let is_kept = |round: &&RoundFact| {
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
