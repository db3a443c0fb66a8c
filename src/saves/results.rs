//! Wins, draws and losses by game and opponent.

use super::Entry;
use crate::record::fields::{Fields, numbers};
use crate::record::join;
use crate::record::setup::Opponent;
use crate::rules::{Game, Outcome};
use crate::session::Session;

/// Results for the person, or for X between friends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Totals {
    pub wins: u32,
    /// Wins with undo or the coach. They are not among `wins`, and they end a streak.
    pub helped_wins: u32,
    pub draws: u32,
    pub losses: u32,
    pub streak: u32,
    pub best_streak: u32,
}

/// Rows are kept by name, so that those of a game which this version lacks survive.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Results(Vec<(String, Totals)>);

fn row_name(game: Game, opponent: Opponent) -> String {
    [game.id(), ".", opponent.id()].concat()
}

impl Results {
    pub fn get(&self, game: Game, opponent: Opponent) -> Option<Totals> {
        let name = row_name(game, opponent);
        self.0.iter().find(|row| row.0 == name).map(|row| row.1)
    }

    pub fn add(&mut self, session: &Session, outcome: Outcome) {
        let (game, setup) = (session.record().game(), session.setup());
        let mut totals = self.get(game, setup.opponent).unwrap_or_default();
        let won = outcome == Outcome::Won(setup.you);
        let column = match outcome {
            Outcome::Draw => &mut totals.draws,
            _ if !won => &mut totals.losses,
            _ if session.helped => &mut totals.helped_wins,
            _ => &mut totals.wins,
        };
        *column = column.saturating_add(1);
        totals.streak = if won && !session.helped { totals.streak.saturating_add(1) } else { 0 };
        totals.best_streak = totals.best_streak.max(totals.streak);
        let name = row_name(game, setup.opponent);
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
        let mut text = String::new();
        for (name, row) in &self.0 {
            let values =
                join(&[row.wins, row.helped_wins, row.draws, row.losses, row.streak, row.best_streak]);
            text.extend([if text.is_empty() { "" } else { "&" }, name, "=", &values]);
        }
        text
    }
}
