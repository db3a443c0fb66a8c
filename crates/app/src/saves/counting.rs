//! The one rule for counting: a round is in the statistics once, by its id, with the last result that it reached.

use noughts_game::address::Level;
use noughts_game::fields::{FieldWriter, Fields};
use noughts_game::referee::RoundId;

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
        let fate = round.fate()?;
        let earlier = self.load::<Ledger>().0.iter().find(|row| row.0 == round.id).map(|row| row.1);
        if round.origin == Origin::Settled || earlier.is_none() && self.is_past_game_again(round) {
            return None;
        }
        let is_win = |fate| matches!(fate, Fate::Won | Fate::WonWithHelp);
        let mut star = None;
        // Undoing a win and winning again changes nothing, not even to a helped win.
        if earlier.is_none_or(|earlier| earlier != fate && !(is_win(earlier) && is_win(fate))) {
            let (id, game, opponent) = (round.id, round.game(), round.seating.opponent());
            self.update(move |ledger: &mut Ledger| ledger.note(id, fate));
            star = self.award_star(round);
            self.update(move |results: &mut Results| results.recount(game, opponent, earlier, fate));
        }
        self.archive(round);
        star
    }

    /// An address that names no round is known only by its moves.
    fn is_past_game_again(&self, round: &Round) -> bool {
        let is_twin = |past: &Round| {
            past.record() == round.record()
                && past.setup() == round.setup()
                && past.is_helped == round.is_helped
        };
        round.origin == Origin::Replay
            && self.past_games(Some(round.game())).iter().any(|past| is_twin(&past.round))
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
