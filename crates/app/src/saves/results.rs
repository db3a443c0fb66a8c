//! Wins, draws and losses by game and opponent.

use noughts_game::address::Opponent;
use noughts_game::fields::{FieldWriter, Fields, numbers};
use noughts_game::rules::Game;

use super::Entry;
use crate::round::Fate;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    pub wins: u32,
    /// Wins with undo or the coach. They are not among `wins`, and they end a streak.
    pub helped_wins: u32,
    pub draws: u32,
    pub losses: u32,
    pub streak: u32,
    pub best_streak: u32,
}

impl Totals {
    fn column(&mut self, fate: Fate) -> &mut u32 {
        match fate {
            Fate::Won => &mut self.wins,
            Fate::WonWithHelp => &mut self.helped_wins,
            Fate::Drew => &mut self.draws,
            Fate::Lost => &mut self.losses,
        }
    }

    pub fn rounds(self) -> u32 {
        [self.wins, self.helped_wins, self.draws, self.losses].into_iter().fold(0, u32::saturating_add)
    }
}

/// Rows are kept by name, so that those of a game which this version lacks survive.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Results(Vec<(String, Totals)>);

fn row_name(game: Game, opponent: Opponent) -> String {
    [game.id(), ".", opponent.id()].concat()
}

impl Results {
    pub fn get(&self, game: Game, opponent: Opponent) -> Option<Totals> {
        let name = row_name(game, opponent);
        self.0.iter().find(|row| row.0 == name).map(|row| row.1)
    }

    pub fn rounds(&self) -> u32 {
        self.0.iter().map(|row| row.1.rounds()).fold(0, u32::saturating_add)
    }

    /// Counts a round, in place of what it was counted as before.
    pub(super) fn recount(&mut self, game: Game, opponent: Opponent, earlier: Option<Fate>, fate: Fate) {
        let mut totals = self.get(game, opponent).unwrap_or_default();
        if let Some(earlier) = earlier {
            *totals.column(earlier) = totals.column(earlier).saturating_sub(1);
        }
        *totals.column(fate) = totals.column(fate).saturating_add(1);
        totals.streak = if fate == Fate::Won { totals.streak.saturating_add(1) } else { 0 };
        totals.best_streak = totals.best_streak.max(totals.streak).min(totals.wins);
        let name = row_name(game, opponent);
        self.0.retain(|row| row.0 != name);
        self.0.push((name, totals));
    }
}

impl Entry for Results {
    const NAME: &str = "results";

    fn read(fields: Fields<'_>) -> Option<Self> {
        let mut rows = Vec::new();
        for (name, value) in fields.iter() {
            let [wins, helped_wins, draws, losses, streak, best_streak] = numbers(value)?;
            rows.push((name.to_owned(), Totals { wins, helped_wins, draws, losses, streak, best_streak }));
        }
        Some(Self(rows))
    }

    fn write(&self) -> String {
        let mut fields = FieldWriter::default();
        for (name, row) in &self.0 {
            fields.numbers(
                name,
                &[row.wins, row.helped_wins, row.draws, row.losses, row.streak, row.best_streak],
            );
        }
        fields.finish()
    }
}
