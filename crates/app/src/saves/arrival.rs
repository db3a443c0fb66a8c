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
    pub awaited: Option<Awaited>,
}

/// An address that names rounds which this device does not have. The server's copy may be about to bring them.
#[derive(Clone, Debug, PartialEq)]
pub struct Awaited {
    pub address: String,
    ids: Vec<RoundId>,
}

impl Awaited {
    pub fn has_come(&self, saves: &Saves) -> bool {
        self.ids.iter().any(|&id| rounds::find_by_id(saves, id).is_some())
    }
}

impl Opening {
    pub fn unsaved(round: Round) -> Self {
        Self { round, is_saved: false, news: Vec::new(), awaited: None }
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
        let round = self.round(self.new_id);
        // There is no friend at the other end of it.
        let seating = if round.seating.is_link() { Seating::SameDevice } else { round.seating };
        Opening::unsaved(Round { origin: Origin::Practice(from), seating, ..round })
    }

    /// For an address whose round cannot be opened.
    pub(super) fn unknown(&self) -> Opening {
        Opening { awaited: self.awaited(), ..self.to_look_at() }
    }

    pub(super) fn awaited(&self) -> Option<Awaited> {
        let Match { round, previous, .. } = self.addressed;
        let named =
            round.map(|round| round.0).into_iter().chain(previous.as_ref().map(|previous| previous.0));
        let ids: Vec<RoundId> = named.filter(|&id| rounds::find_by_id(self.saves, id).is_none()).collect();
        (!ids.is_empty()).then(|| Awaited { address: self.addressed.link(), ids })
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
