//! Version 1's saved games. They are copied to tables and never changed, since an old tab may still be using them.

use noughts_game::address::Match;
use noughts_game::fields::{FieldWriter, Fields, check_value};
use noughts_game::referee::{RoundId, Series};
use noughts_game::rules::{Game, Mark};

use super::tables::{Table, home_name};
use super::{Entry, Saves, round};
use crate::round::{Origin, Round, Seating};

pub(super) const PREFIX: &str = "game.";

pub(super) fn game_of(name: &str) -> Option<Game> {
    Game::from_id(name.strip_prefix(PREFIX)?)
}

pub(super) fn read(game: Game, fields: Fields<'_>) -> Option<Round> {
    let played = Match { round: None, ..Match::from_fields(game, fields).ok()? };
    let blank = Round::addressed(&played, RoundId::derived_from(&[game.id(), fields.0].concat()), 0);
    let seating =
        if played.setup.by_link { Seating::Link { me: None, is_owed: false } } else { blank.seating };
    // Version 1 kept the score by mark.
    let [x_wins, o_wins, draws] = fields.numbers("rounds")?;
    let wins = if played.setup.you == Mark::X { [x_wins, o_wins] } else { [o_wins, x_wins] };
    let mut round =
        Round::new(blank.id, 0, seating, played.record, Series { wins, draws, ..blank.referee.series() });
    round.origin =
        *[Origin::Begun, Origin::Settled, Origin::Settled].get(fields.number("counted")? as usize)?;
    round::with_progress(round, fields)
}

/// For each game, the check value of version 1's entry when it was last copied.
#[derive(Default)]
pub(super) struct Adopted(Vec<(String, String)>);

impl Saves {
    /// Copies whatever version 1 has saved since the last call.
    pub fn adopt_version_1(&self) {
        for game in Game::all() {
            let Some(body) = self.body(&[PREFIX, game.id()].concat()) else { continue };
            let seen = (game.id().to_owned(), check_value(&body));
            let Some(round) = read(game, Fields(&body)).filter(|_| !self.load::<Adopted>().0.contains(&seen))
            else {
                continue;
            };
            let table = self.table_for(round);
            if let Some(table) = &table {
                self.save_table(&table.name, &table.round, 0);
            }
            if table.is_none_or(|table| self.is_stored(&table.name)) {
                self.update(move |adopted: &mut Adopted| {
                    adopted.0.retain(|row| row.0 != seen.0);
                    adopted.0.push(seen.clone());
                });
            }
        }
    }

    /// Where version 1's game goes without displacing any other. Nowhere, if a table already has it further on.
    fn table_for(&self, old: Round) -> Option<Table> {
        let played = old.played();
        for Table { name, round } in self.tables_of(old.game()) {
            let is_alike = round.is_set_up_as(&played);
            if is_alike && round.record().continues(old.record()) {
                return None;
            }
            if is_alike && round.record().is_under_way() && old.record().continues(round.record()) {
                return Some(Table { name, round: Round { id: round.id, date: round.date, ..old } });
            }
        }
        let mut table = Table::of(old);
        if self.table(&table.name).is_some_and(|taken| taken.round.is_worth_keeping()) {
            table.name = format!("{}.{}", home_name(table.round.game()), table.round.id);
        }
        Some(table)
    }
}

impl Entry for Adopted {
    const NAME: &str = "adopted";

    fn read(fields: Fields<'_>) -> Option<Self> {
        Some(Self(fields.iter().map(|(game, check)| (game.to_owned(), check.to_owned())).collect()))
    }

    fn write(&self) -> String {
        let mut fields = FieldWriter::default();
        for (game, check) in &self.0 {
            fields.add(game, check);
        }
        fields.finish()
    }
}
