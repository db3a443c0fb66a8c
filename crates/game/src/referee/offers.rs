//! What needs both seats' consent, and what exactly each offer would do.

use super::{Event, Millis, Referee};
use crate::record::Record;
use crate::rules::{Action, Game, Mark, Options};

/// An offer lapses with the next action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Offer {
    /// Back to the last turn of whoever asks.
    TakeBack,
    Draw,
    /// A new round with the same sides.
    Restart,
    /// A new round once this one is over. After a result, the other player takes X.
    NextRound,
    /// The same, of this game. It may also replace a round in which a player has yet to move.
    Game(Game, Options),
}

/// What will happen if an offer is accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Terms {
    pub offer: Offer,
    /// How many moves a take-back removes.
    pub moves_back: usize,
    pub game: Game,
    pub options: Options,
    /// Whether its maker has the first move of a new round.
    pub maker_starts: bool,
}

impl Referee {
    /// The offer that awaits an answer, and who made it.
    pub fn offer(&self) -> Option<(Mark, Offer)> {
        self.offer
    }

    pub fn may_offer(&self, seat: Mark, offer: Offer) -> bool {
        match offer {
            Offer::TakeBack | Offer::Draw if self.has_ended_off_board() => false,
            Offer::TakeBack => self.record.len() > seat as usize,
            Offer::Draw => self.record.may_agree_draw(),
            Offer::Restart => true,
            Offer::NextRound => self.is_over(),
            Offer::Game(..) => self.is_over() || !self.have_both_moved(),
        }
    }

    /// Granting an offer follows its terms, so what the players are told cannot differ from what happens.
    pub fn terms(&self, maker: Mark, offer: Offer) -> Terms {
        let (game, options) = match offer {
            Offer::Game(game, options) => (game, options),
            _ => (self.record.game(), self.record.options()),
        };
        let moves_back = match offer {
            Offer::TakeBack if self.record.position().to_move() == maker => 2,
            Offer::TakeBack => 1,
            _ => 0,
        };
        let changes_sides = matches!(offer, Offer::NextRound | Offer::Game(..)) && self.outcome().is_some();
        Terms { offer, moves_back, game, options, maker_starts: (maker == Mark::X) != changes_sides }
    }

    pub(super) fn grant(&mut self, maker: Mark, offer: Offer, now: Millis) -> Vec<Event> {
        let Terms { moves_back, game, options, maker_starts, .. } = self.terms(maker, offer);
        let event = match offer {
            Offer::Draw => return self.replay(Action::AgreeDraw, now),
            Offer::TakeBack => {
                self.bank_time(now);
                Event::TookBack((0..moves_back).filter_map(|_| self.record.pop()).collect())
            }
            Offer::Restart | Offer::NextRound | Offer::Game(..) => {
                let starter = self.series.player(if maker_starts { maker } else { maker.other() });
                self.series = self.score();
                self.series.x = starter;
                self.record = Record::new(game, options);
                (self.conceded, self.called_off) = (None, None);
                self.fill_banks();
                Event::NewRound
            }
        };
        self.begin_turn(now);
        vec![event]
    }
}
