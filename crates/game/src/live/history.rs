//! What a room remembers: its score in each game, and its last rounds.

use super::Code;
use super::fields::{read_round, time, write_round};
use crate::fields::{FieldWriter, Fields, join, numbers};
use crate::referee::{Millis, Referee, RoundId, Series};
use crate::rules::Game;

/// How many of a room's rounds the server keeps.
pub const KEPT_ROUNDS: u32 = 50;

/// A round that has a result.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PastRound {
    pub code: Code,
    /// Its place among the room's results, from 1.
    pub number: u32,
    pub id: RoundId,
    pub ended_at: Millis,
    pub referee: Referee,
}

impl PastRound {
    pub fn text(&self) -> String {
        let mut fields = FieldWriter::default();
        fields.add("room", &self.code.to_string()).numbers("number", &[self.number]);
        fields.add("id", &self.id.to_string()).add("ended", &self.ended_at.to_string());
        write_round(&mut fields, &self.referee);
        fields.finish()
    }

    pub fn read(fields: Fields<'_>) -> Option<Self> {
        Some(Self {
            code: Code::parse(fields.get("room")?)?,
            number: fields.number("number")?,
            id: RoundId::parse(fields.get("id")?)?,
            ended_at: time(fields, "ended")?,
            referee: read_round(fields).filter(|referee| referee.outcome().is_some())?,
        })
    }
}

/// For some games, in the menu's order: Player 1's wins, Player 2's, and the draws.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Scores(Vec<(Game, [u32; 3])>);

impl Scores {
    /// These, and for `game` whatever else makes up the `total`.
    pub fn with_rest(&self, game: Game, total: Series) -> Self {
        let mut rest = [total.wins[0], total.wins[1], total.draws];
        for (_, counts) in &self.0 {
            rest = [0, 1, 2].map(|index| rest[index].saturating_sub(counts[index]));
        }
        Self::collect(|other| if other == game { Some(rest) } else { self.of(other) })
    }

    pub fn without(&self, game: Game) -> Self {
        Self::collect(|other| self.of(other).filter(|_| other != game))
    }

    pub(super) fn list(&self) -> Vec<(Game, Series)> {
        let series =
            |[first, second, draws]: [u32; 3]| Series { wins: [first, second], draws, ..Series::default() };
        self.0.iter().map(|&(game, counts)| (game, series(counts))).collect()
    }

    /// Such as `classic.2-0-1,ultimate.0-1-0`.
    pub(super) fn text(&self) -> Option<String> {
        let entries: Vec<_> =
            self.0.iter().map(|(game, counts)| [game.id(), &join(counts)].join(".")).collect();
        (!entries.is_empty()).then(|| entries.join(","))
    }

    pub(super) fn read(text: &str) -> Self {
        Self::collect(|game| {
            text.split(',').find_map(|entry| numbers(entry.strip_prefix(game.id())?.strip_prefix('.')?))
        })
    }

    fn of(&self, game: Game) -> Option<[u32; 3]> {
        self.0.iter().find(|entry| entry.0 == game).map(|entry| entry.1)
    }

    fn collect(counts: impl Fn(Game) -> Option<[u32; 3]>) -> Self {
        Self(
            Game::all()
                .filter_map(|game| Some((game, counts(game).filter(|&counts| counts != [0; 3])?)))
                .collect(),
        )
    }
}
