//! What an address opens, given the games that are saved. `docs/formats.md` has this as a table.

use noughts_game::address::Match;

use super::Saves;
use super::tables::Table;
use crate::round::{Origin, Round, Seating};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Arrival {
    /// Play at this table, as it is saved.
    Resume(Table),
    /// Save this round, and play it.
    Open(Table),
    /// Show a finished game, leaving the saved ones alone.
    Visit(Round),
    /// Opening the address would discard an unfinished game, so ask first.
    Conflict { saved: Box<Round>, addressed: Table },
}

impl Saves {
    /// `fresh` is the address as a round of its own. `is_revisit` says that this tab has shown the address before, by
    /// reload, Back or Forward, so that it may lag behind what has been played since.
    pub fn arrive(&self, addressed: &Match, fresh: Round, is_revisit: bool) -> Arrival {
        let mut tables = self.tables_of(fresh.game());
        tables.retain(|table| table.round.seating.is_link() == addressed.setup.by_link);
        tables.retain(|table| table.round.seating.room().is_none());
        if addressed.setup.by_link {
            self.arrive_by_link(addressed, fresh, tables)
        } else {
            self.arrive_here(addressed, fresh, &tables, is_revisit)
        }
    }

    fn arrive_here(
        &self,
        addressed: &Match,
        mut fresh: Round,
        tables: &[Table],
        is_revisit: bool,
    ) -> Arrival {
        let is_named = |round: &Round| addressed.round.is_some_and(|(id, _)| id == round.id);
        let lags =
            |round: &Round| round.is_set_up_as(addressed) && round.record().continues(&addressed.record);
        let is_meant = |round: &Round| {
            is_named(round) || lags(round) && (is_revisit || round.record().len() == addressed.record.len())
        };
        if let Some(table) = tables.iter().find(|table| is_meant(&table.round)) {
            return Arrival::Resume(table.clone());
        }
        let has_moves = !addressed.record.is_empty();
        let past =
            self.past_rounds(&fresh).into_iter().find(|past| is_named(past) || has_moves && lags(past));
        match past {
            Some(past) if is_meant(&past) => return Arrival::Visit(past),
            Some(past) if !addressed.record.is_over() => {
                (fresh.is_helped, fresh.origin) = (past.is_helped, Origin::Replay(past.id))
            }
            _ => {}
        }
        let Some(Table { name, round: saved }) = self.home_table(fresh.game()) else {
            return Arrival::Open(Table::of(fresh));
        };
        let is_rematch = saved.is_set_up_as(addressed);
        if is_rematch && saved.record().is_under_way() && addressed.record.continues(saved.record()) {
            let mut round = saved.continued(&addressed.record, fresh.date);
            // Moves that were typed and not played earn no result.
            if round.record().is_over() {
                round.origin = Origin::Settled;
            }
            return Arrival::Open(Table { name, round });
        }
        if addressed.record.is_over() && saved.is_worth_keeping() {
            return Arrival::Visit(fresh);
        }
        if is_rematch {
            // A replay takes the place of its round's result, in the score as in the statistics.
            let is_replay = fresh.origin == Origin::Replay(saved.id)
                || fresh.origin != Origin::Begun && fresh.origin == saved.origin;
            fresh = fresh.with_series(if is_replay { saved.referee.series() } else { saved.referee.score() });
        }
        let addressed = Table::of(fresh);
        if saved.is_under_way() {
            Arrival::Conflict { saved: Box::new(saved), addressed }
        } else {
            Arrival::Open(addressed)
        }
    }

    fn arrive_by_link(&self, addressed: &Match, fresh: Round, tables: Vec<Table>) -> Arrival {
        let is_same = |known: &Round| match addressed.round {
            Some((id, _)) => id == known.id,
            None => is_same_by_moves(known, addressed),
        };
        let past =
            || self.past_rounds(&fresh).into_iter().find(|past| addressed.round.is_some() && is_same(past));
        let mut known: Vec<Table> = tables.into_iter().filter(|table| is_same(&table.round)).collect();
        // Of several that fit, the one that the link answers is likeliest.
        let answered =
            known.iter().position(|table| table.round.record().len() + 1 == addressed.record.len());
        let known = (!known.is_empty()).then(|| known.swap_remove(answered.unwrap_or(0)));
        let Some(Table { name, round: known }) = known.or_else(|| past().map(Table::of)) else {
            return if addressed.record.is_over() {
                Arrival::Visit(fresh)
            } else {
                Arrival::Open(Table::of(fresh))
            };
        };
        if known.record().continues(&addressed.record) {
            return Arrival::Resume(Table { name, round: known });
        }
        let me = known
            .seating
            .me()
            .unwrap_or(known.referee.series().player(addressed.record.position().to_move()));
        let answered = Round { seating: Seating::Link { me: Some(me), is_owed: false }, ..known.clone() };
        let table = Table { name, round: answered.continued(&addressed.record, fresh.date) };
        if addressed.record.continues(known.record()) {
            Arrival::Open(table)
        } else {
            Arrival::Conflict { saved: Box::new(known), addressed: table }
        }
    }

    fn past_rounds(&self, like: &Round) -> Vec<Round> {
        let past = self.past_games(Some(like.game())).into_iter().map(|past| past.round);
        let past = past.filter(|round| round.seating.room().is_none());
        past.filter(|round| round.seating.is_link() == like.seating.is_link()).collect()
    }
}

/// For links from the first release, which name no round. An empty board begins another game, and so
/// does a first move after a finished one.
fn is_same_by_moves(known: &Round, addressed: &Match) -> bool {
    let (ours, theirs) = (known.record(), &addressed.record);
    let is_older = ours.continues(theirs) && theirs.len() > usize::from(ours.is_over());
    let awaits_friend = known.my_mark().is_none() || known.turn_here().is_none();
    is_older || awaits_friend && theirs.continues(ours)
}
