//! Games under way. A table is an entry that holds one round, and then the next.

use noughts_game::fields::Fields;
use noughts_game::referee::{Millis, RoundId};
use noughts_game::rules::Game;

use super::{Saves, round};
use crate::round::{Origin, Round, Seating};

pub(super) const PREFIX: &str = "play.";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    pub name: String,
    pub round: Round,
}

impl Table {
    /// A round at its usual table: each game has one for play on this device, and one for each round by link
    /// and each live room.
    pub fn of(round: Round) -> Self {
        let home = home_name(round.game());
        let name = match round.seating {
            Seating::Link { .. } => format!("{home}.{}", round.id),
            Seating::Live { code, .. } => format!("{home}.{code}"),
            Seating::Computer(_) | Seating::SameDevice => home,
        };
        Self { name, round }
    }
}

pub(super) fn home_name(game: Game) -> String {
    [PREFIX, game.id()].concat()
}

pub(super) fn game_of(name: &str) -> Option<Game> {
    Game::from_id(name.strip_prefix(PREFIX)?.split('.').next()?)
}

impl Saves {
    pub fn table(&self, name: &str) -> Option<Table> {
        let round = round::read(game_of(name)?, Fields(&self.body(name)?))?;
        Some(Table { name: name.to_owned(), round })
    }

    /// The table for playing a game on this device.
    pub fn home_table(&self, game: Game) -> Option<Table> {
        self.table(&home_name(game))
    }

    /// Every table, the latest played first.
    pub fn tables(&self) -> Vec<Table> {
        let mut tables: Vec<Table> = Vec::new();
        for table in self.names(PREFIX).iter().filter_map(|name| self.table(name)) {
            let place = tables.partition_point(|other| other.round.date > table.round.date);
            tables.insert(place, table);
        }
        tables
    }

    pub fn tables_of(&self, game: Game) -> Vec<Table> {
        let mut tables = self.tables();
        tables.retain(|table| table.round.game() == game);
        tables
    }

    /// A table's text, which changes whenever any tab saves it.
    pub fn table_text(&self, name: &str) -> Option<String> {
        self.raw(name)
    }

    pub fn save_table(&self, name: &str, round: &Round, now: Millis) {
        self.put(name, Some(round::write(round, round.referee.clock().left(now).unwrap_or(0))));
    }

    /// Saves a round that is new to its table. Rounds by link that need nothing more make way, being in the archive.
    pub fn open_table(&self, table: &Table) {
        if table.round.seating.is_link() {
            for Table { name, round } in self.tables_of(table.round.game()) {
                if round.seating.is_link() && !round.awaits_play() && round.origin != Origin::Settled {
                    self.remove(&name);
                }
            }
        }
        self.save_table(&table.name, &table.round, 0);
    }

    /// Moves a score that other players' round is about to displace to a table of its own, ready for its next round.
    pub fn shelve_score(&self, arriving: &Table) {
        let Some(Table { name, round }) = self.table(&arriving.name) else { return };
        if round.is_irreplaceable() && !round.is_set_up_as(&arriving.round.played()) {
            let id = RoundId::derived_from(&round.id.to_string());
            let next =
                Round::new(id, round.date, round.seating, round.record().truncated(0), round.referee.score());
            self.save_table(&format!("{name}.{id}"), &next, 0);
        }
    }

    /// Removes a table or a past game.
    pub fn remove(&self, name: &str) {
        self.put(name, None);
    }
}
