//! Everything saved, as one file. The file is a flat JSON object of strings; the browser reads and writes the JSON.

use noughts_game::fields::{Fields, excerpt};
use noughts_game::rules::Game;

use super::envelope::{VERSION, validate};
use super::people::People;
use super::puzzles::Progress;
use super::results::Results;
use super::stars::Stars;
use super::tables::{self, Table};
use super::version_1::{self, Adopted};
use super::{ASIDE, Entry, Saves, Trouble, archive, aside_name, round, seal};

pub const MOST_BYTES: u32 = 5_000_000;
/// The member that marks a file as ours and holds its version.
const MARKER: &str = "noughts";

/// A file's members, as (name, text).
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
    CannotWrite,
}

/// Something saved here that an import would replace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loss {
    /// The results of this many rounds, with their stars.
    Results(u32),
    PuzzleStreak,
    Names,
    Game(Game),
    /// This many, for which the archive would have no room.
    OldestGames(u32),
}

/// A file's entries, all sound and in today's format.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Backup(Members);

impl Backup {
    pub fn check(members: Members) -> Result<Self, BadBackup> {
        let version =
            members.iter().find(|member| member.0 == MARKER).and_then(|member| member.1.parse::<u32>().ok());
        if version.ok_or(BadBackup::NotOurs)? > VERSION {
            return Err(BadBackup::FromLaterVersion);
        }
        let entries = members.into_iter().filter(|member| member.0 != MARKER && member.0 != Adopted::NAME);
        let entries: Members = entries.map(migrated).collect::<Result<_, _>>()?;
        if entries.is_empty() { Err(BadBackup::Empty) } else { Ok(Self(entries)) }
    }

    fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|member| member.0 == name).map(|member| member.1.as_str())
    }
}

fn migrated((name, text): (String, String)) -> Result<(String, String), BadBackup> {
    if name.starts_with(ASIDE) {
        return Ok((name, text));
    }
    let body = validate(&name, &text).map_err(|why| match why {
        Trouble::FromLaterVersion => BadBackup::FromLaterVersion,
        _ => BadBackup::Damaged(excerpt(&name)),
    })?;
    let Some(old) = version_1::game_of(&name).and_then(|game| version_1::read(game, Fields(body))) else {
        return Ok((name, text));
    };
    let Table { name, round } = Table::of(old);
    let text = seal(&name, &round::write(&round, round.referee.clock().left(0).unwrap_or(0)));
    Ok((name, text))
}

impl Saves {
    pub fn export(&self) -> Members {
        self.adopt_version_1();
        let mut members = vec![(MARKER.to_owned(), VERSION.to_string())];
        for name in self.names("") {
            let stored = self.raw(&name);
            if name.starts_with(ASIDE) {
                members.extend(stored.map(|text| (name, text)));
                continue;
            }
            // What is unsound goes under the name of its copy, so that the file still imports.
            if let Some(text) = stored.filter(|text| validate(&name, text).is_err()) {
                let copy = aside_name(&name, &text);
                members.extend(self.raw(&copy).is_none().then_some((copy, text)));
            }
            // Version 1's games are among the tables.
            if name != Adopted::NAME && !name.starts_with(version_1::PREFIX) {
                members.extend(self.body(&name).map(|body| (name.clone(), seal(&name, &body))));
            }
        }
        members
    }

    /// Stores the file's entries in place of those with the same names: all of them or none.
    pub fn import(&self, backup: &Backup) -> Result<(), BadBackup> {
        let stars = self.stars_with(backup);
        let mut replaced: Vec<(&str, Option<String>)> = Vec::new();
        for (name, text) in backup.0.iter().chain(&stars) {
            let old = self.raw(name);
            if !self.replace(name, Some(text)) {
                for (name, old) in replaced.iter().rev() {
                    self.set_raw(name, old.as_deref());
                }
                return Err(BadBackup::CannotWrite);
            }
            replaced.push((name, old));
        }
        self.refused.borrow_mut().retain(|change| backup.get(&change.0).is_none());
        Ok(())
    }

    /// The stars entry for a file that has results and no stars, as version 1's has.
    fn stars_with(&self, backup: &Backup) -> Option<(String, String)> {
        let text = backup.get(Results::NAME).filter(|_| backup.get(Stars::NAME).is_none())?;
        let mut stars = self.stars();
        stars.add_earned(&Results::read(Fields(validate(Results::NAME, text).ok()?))?, true);
        Some((Stars::NAME.to_owned(), seal(Stars::NAME, &stars.write())))
    }

    /// What importing would replace with something else.
    pub fn losses(&self, backup: &Backup) -> Vec<Loss> {
        let mut losses = Vec::new();
        let mut past_games = self.names(archive::PREFIX).len();
        for (name, text) in backup.0.iter().filter(|member| !member.0.starts_with(ASIDE)) {
            let old = self.body(name);
            past_games += usize::from(old.is_none() && name.starts_with(archive::PREFIX));
            if old.is_some_and(|old| seal(name, &old) != *text) {
                losses.extend(self.loss_of(name).filter(|loss| !losses.contains(loss)));
            }
        }
        let surplus = past_games.saturating_sub(archive::MOST_GAMES);
        losses.extend((surplus > 0).then_some(Loss::OldestGames(surplus as u32)));
        losses
    }

    fn loss_of(&self, name: &str) -> Option<Loss> {
        match name {
            Results::NAME => Some(Loss::Results(self.load::<Results>().rounds())),
            Progress::NAME => Some(Loss::PuzzleStreak),
            People::NAME => Some(Loss::Names),
            _ => tables::game_of(name)
                .filter(|_| self.table(name).is_some_and(|table| table.round.is_worth_keeping()))
                .map(Loss::Game),
        }
    }
}
