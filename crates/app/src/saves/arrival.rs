//! What an address opens. It can change only the round that it names. `docs/formats.md` has this as a table.

use noughts_game::address::Match;
use noughts_game::referee::{Player, RoundId};
use noughts_progress::{Fact, RoundKey};

use super::players::Profile;
use super::rounds::{self, SavedRound};
use super::{Saves, arrival_by_link, players};
use crate::round::{Date, Origin, Round, Seating};

/// A round for the game screen.
#[derive(Clone, Debug, PartialEq)]
pub struct Opening {
    pub round: Round,
    /// Whether the round is saved as it stands already.
    pub is_saved: bool,
    /// What else the address has brought: by link, the end of the round before, or the start of the next.
    pub news: Vec<Fact>,
    /// The address, if it names a round that this device does not have. The server's copy may be about to bring it.
    pub unknown: Option<Match>,
}

impl Opening {
    pub fn unsaved(round: Round) -> Self {
        Self { round, is_saved: false, news: Vec::new(), unknown: None }
    }

    pub fn resuming(saves: &Saves, saved: SavedRound<'_>) -> Option<Self> {
        let mut round = saved.replayed()?;
        round.partner = players::partner_in(saves, &round);
        Some(Self { is_saved: true, ..Self::unsaved(round) })
    }
}

/// An address, as it reaches this device.
pub struct Arrival<'a> {
    pub saves: &'a Saves,
    pub addressed: &'a Match,
    /// Whether this tab has shown it before, by reload, Back or Forward, so that it may lag behind what was played since.
    pub is_revisit: bool,
    /// For a round that needs one.
    pub new_id: RoundId,
    pub date: Date,
    /// What one of the device's players is called, in the page's language.
    pub name_of: fn(&Profile) -> String,
}

impl Arrival<'_> {
    pub fn open(&self) -> Opening {
        if self.addressed.setup.by_link {
            return arrival_by_link::open(self);
        }
        let (saves, record) = (self.saves, &self.addressed.record);
        let resume =
            |saved| Opening::resuming(saves, saved).filter(|known| known.round.is_set_up_as(self.addressed));
        let Some((id, _)) = self.addressed.round else {
            let moves = record.moves_text();
            let mut same =
                rounds::under_way(saves, saves.player()).into_iter().filter(|saved| saved.moves() == moves);
            return match record.is_empty() {
                true => self.new_round(self.new_id),
                false => {
                    same.find_map(|saved| resume(saved).filter(is_local)).unwrap_or_else(|| self.to_look_at())
                }
            };
        };
        match rounds::find_by_id(saves, id).and_then(resume) {
            Some(known) if self.may_resume(&known) => known,
            Some(_) => self.to_look_at(),
            None if record.is_empty() => {
                let is_free = !rounds::keys_with_id(saves, id).any(|key| rounds::is_taken(saves, key));
                self.new_round(if self.is_revisit && is_free { id } else { self.new_id })
            }
            None => self.unknown(),
        }
    }

    fn may_resume(&self, known: &Opening) -> bool {
        is_local(known) && (self.is_revisit || known.round.record().continues(&self.addressed.record))
    }

    /// The address as a round of the current player's, with the names that the device suggests.
    pub(super) fn round(&self, id: RoundId) -> Round {
        let key = RoundKey { player: self.saves.player(), id, seat: 0 };
        Round {
            names: players::suggested_names(self.saves),
            ..Round::addressed(self.addressed, key, self.date)
        }
    }

    fn new_round(&self, id: RoundId) -> Opening {
        let mut round = self.round(id);
        if round.seating != Seating::SameDevice {
            round.names[1].clear();
        } else if let Some(partner) = players::partner(self.saves) {
            (round.partner, round.shared_as) = (Some(partner.id), Some(Player::One));
            round.names = [players::profile(self.saves, round.key.player), partner]
                .map(|player| (self.name_of)(&player));
        }
        Opening::unsaved(round)
    }

    /// Restarting it goes back to its first `from` moves, or with 0 begins an ordinary round.
    pub fn practice(&self, from: usize) -> Opening {
        Opening::unsaved(Round { origin: Origin::Practice(from), ..self.round(self.new_id) })
    }

    /// The address names a round that cannot be opened. Unless it is here in another form, it may yet come.
    pub(super) fn unknown(&self) -> Opening {
        let is_absent =
            self.addressed.round.is_some_and(|(id, _)| rounds::find_by_id(self.saves, id).is_none());
        Opening { unknown: is_absent.then(|| self.addressed.clone()), ..self.to_look_at() }
    }

    /// Moves that were not played here: someone else's game if they are finished, and otherwise a position to try.
    fn to_look_at(&self) -> Opening {
        if !self.addressed.record.is_over() {
            return self.practice(0);
        }
        Opening::unsaved(Round {
            origin: Origin::SomeoneElse,
            names: Default::default(),
            ..self.round(self.new_id)
        })
    }
}

fn is_local(opening: &Opening) -> bool {
    opening.round.seating.room().is_none()
}
