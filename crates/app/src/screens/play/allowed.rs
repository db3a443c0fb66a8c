//! What the people at this device may do. The reducer and the buttons both ask here.

use noughts_game::referee::Offer;
use noughts_game::rules::Mark;

use super::{Act, Overlay, Play, Remote};
use crate::round::Seating;

impl Play {
    /// The seat to move, if someone at this device holds it and is free to.
    pub fn turn_here(&self) -> Option<Mark> {
        self.round.turn_here().filter(|_| !self.remote.as_ref().is_some_and(Remote::is_committed))
    }

    /// Whether this device has a seat in a round that is on.
    pub fn is_playing(&self) -> bool {
        !self.round.seating.is_watching() && self.outcome().is_none()
    }

    pub fn allows(&self, act: &Act) -> bool {
        let (round, remote) = (&self.round, self.remote.as_ref());
        match act {
            Act::Press(_) | Act::Redo | Act::OfferDraw if round.is_time_up => false,
            Act::Undo => self.seat_to_offer(Offer::TakeBack).is_some(),
            Act::OfferDraw => self.seat_to_offer(Offer::Draw).is_some(),
            Act::AskToRestart | Act::Restart => self.seat_to_offer(Offer::Restart).is_some(),
            Act::NextRound => self.seat_to_offer(Offer::NextRound).is_some(),
            Act::Redo => !round.undone.is_empty(),
            Act::Hint => remote.is_none() && self.turn_here().is_some(),
            Act::Review => self.outcome().is_some(),
            // Whoever opens a link takes the side to move, so an empty board is not for its first player to send,
            // unless it follows a round whose end the friend needs.
            Act::Share => {
                let is_first_to_move = round.record().is_empty() && self.turn_here().is_some();
                !(round.seating.is_link() && is_first_to_move && round.previous.is_none())
            }
            Act::Resign | Act::Open(Overlay::ConfirmResign) => remote.is_some() && self.is_playing(),
            // These are not sent again, so with no connection they would be lost without a word.
            Act::Say(_) | Act::Open(Overlay::Phrases) => remote.is_some_and(|remote| remote.is_connected),
            Act::Claim => remote.is_some_and(|remote| remote.is_connected && remote.may_claim),
            _ => true,
        }
    }

    /// The seat that an offer from this device would come from, if one may be made.
    pub(super) fn seat_to_offer(&self, offer: Offer) -> Option<Mark> {
        let (round, referee) = (&self.round, &self.round.referee);
        let seat = match (round.seating, offer) {
            (Seating::Live { .. }, _) => {
                let is_too_late = offer == Offer::TakeBack && self.outcome().is_some();
                round
                    .my_mark()
                    .filter(|_| !is_too_late && !self.remote.as_ref().is_some_and(Remote::is_committed))?
            }
            // By link, only a move that the friend has not been sent.
            (Seating::Link { is_owed: false, .. }, Offer::TakeBack) => return None,
            // Between two friends at one device, for whoever moved last.
            (_, Offer::TakeBack) => round.my_mark().unwrap_or(round.record().position().to_move().other()),
            (_, Offer::Draw) => {
                self.turn_here().filter(|_| referee.offer().is_none() && !self.turn.is_draw_declined)?
            }
            (_, Offer::Restart | Offer::NextRound | Offer::Game(..)) => Mark::X,
        };
        referee.may_offer(seat, offer).then_some(seat)
    }

    /// The row of buttons under the board.
    pub fn controls(&self) -> Vec<Act> {
        let (is_over, say) = (self.outcome().is_some(), Act::Open(Overlay::Phrases));
        let mut acts = match self.round.seating {
            Seating::Live { me: None, .. } => vec![Act::Review],
            Seating::Live { .. } if is_over => vec![Act::Review, say, Act::NextRound],
            Seating::Live { .. } => vec![Act::Undo, say, Act::Open(Overlay::ConfirmResign)],
            _ => vec![Act::Undo, if is_over { Act::Review } else { Act::Hint }, Act::AskToRestart],
        };
        acts.push(Act::AskToExit);
        acts
    }

    /// The buttons behind Menu.
    pub fn menu(&self) -> Vec<Act> {
        let (help, moves) = (Act::Open(Overlay::Help), Act::Open(Overlay::Moves));
        if self.remote.is_none() {
            return vec![
                help,
                Act::Redo,
                moves,
                Act::Share,
                Act::Open(Overlay::Names),
                Act::Open(Overlay::Settings),
            ];
        }
        let mut acts = vec![help, moves, Act::Share, Act::AskToRestart, Act::Claim];
        acts.retain(|act| self.allows(act));
        acts
    }
}
