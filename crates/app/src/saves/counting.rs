//! The one rule for counting: a round is in the statistics once, by its id, with the last result that it reached.

use noughts_game::address::Level;
use noughts_game::fields::{FieldWriter, Fields};
use noughts_game::referee::RoundId;

use super::archive::PastGame;
use super::results::Results;
use super::{Entry, Saves};
use crate::round::{Fate, Origin, Round};

/// Far more rounds than could still be reopened from a tab's history or a chat.
const MOST_REMEMBERED: usize = 1000;
const FATES: [Fate; 4] = [Fate::Won, Fate::WonWithHelp, Fate::Drew, Fate::Lost];

/// What each recent round was counted as, the newest last. It outlasts the archive, from which games can be deleted.
#[derive(Default)]
pub(super) struct Ledger(Vec<(RoundId, Fate)>);

impl Saves {
    /// Counts and archives a round if it is finished. Gives the level whose star it has earned, if that is new.
    pub fn count(&self, round: &Round) -> Option<Level> {
        let fate = round.fate().filter(|_| round.origin != Origin::Settled)?;
        let (id, game, opponent) = (self.id_to_count(round), round.game(), round.seating.opponent());
        let earlier = self.load::<Ledger>().0.iter().find(|row| row.0 == id).map(|row| row.1);
        let is_win = |fate| matches!(fate, Fate::Won | Fate::WonWithHelp);
        // Undoing a win and winning again changes no count, not even to a helped win.
        if earlier.is_some_and(|earlier| earlier == fate || is_win(earlier) && is_win(fate)) {
            self.replace_ending(id, round);
            return None;
        }
        self.update(move |ledger: &mut Ledger| ledger.note(id, fate));
        let star = self.award_star(round);
        self.update(move |results: &mut Results| results.recount(game, opponent, earlier, fate));
        self.archive(&Round { id, ..round.clone() });
        star
    }

    /// My games shows the moves that were played last. A game that was deleted from it stays deleted.
    fn replace_ending(&self, id: RoundId, round: &Round) {
        let past = self.past_games(Some(round.game())).into_iter().find(|past| past.round.id == id);
        if let Some(past) = past.filter(|past| past.round.record() != round.record()) {
            self.archive(&Round { id, is_helped: past.round.is_helped, ..round.clone() });
        }
    }

    /// A replay is the past round over again. With help that the past round did not have it is another, so that
    /// studying a win never takes it away.
    fn id_to_count(&self, round: &Round) -> RoundId {
        let Origin::Replay(id) = round.origin else { return round.id };
        let is_alike = |past: &PastGame| past.round.id == id && past.round.is_helped == round.is_helped;
        if self.past_games(Some(round.game())).iter().any(is_alike) { id } else { round.id }
    }
}

impl Ledger {
    fn note(&mut self, id: RoundId, fate: Fate) {
        self.0.retain(|row| row.0 != id);
        self.0.push((id, fate));
        self.0.drain(..self.0.len().saturating_sub(MOST_REMEMBERED));
    }
}

impl Entry for Ledger {
    const NAME: &str = "counted";

    fn read(fields: Fields<'_>) -> Option<Self> {
        let row = |(id, fate): (&str, &str)| {
            Some((RoundId::parse(id)?, *FATES.get(fate.parse::<u32>().ok()? as usize)?))
        };
        fields.iter().map(row).collect::<Option<_>>().map(Self)
    }

    fn write(&self) -> String {
        let mut fields = FieldWriter::default();
        for (id, fate) in &self.0 {
            fields.numbers(&id.to_string(), &[*fate as u32]);
        }
        fields.finish()
    }
}
