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
        !self.round.seating.is_watching() && !self.confirmed().is_over()
    }

    pub fn allows(&self, act: &Act) -> bool {
        let round = &self.round;
        if let Some(remote) = &self.remote {
            return self.allows_in_room(act, remote);
        }
        match act {
            Act::Press(_) | Act::Redo | Act::OfferDraw if round.is_time_up => false,
            Act::Undo => self.seat_to_offer(Offer::TakeBack).is_some(),
            Act::OfferDraw => self.seat_to_offer(Offer::Draw).is_some(),
            Act::NextRound => self.seat_to_offer(Offer::NextRound).is_some(),
            Act::Redo => !round.undone.is_empty() && self.outcome().is_none(),
            Act::Hint => self.turn_here().is_some(),
            Act::Review => self.outcome().is_some(),
            // Whoever opens a link takes the side to move, so an empty board is not for its first player to send,
            // unless it follows a round whose end the friend needs.
            Act::Share => {
                let is_first_to_move = round.record().is_empty() && self.turn_here().is_some();
                !(round.seating.is_link() && is_first_to_move && round.previous.is_none())
            }
            _ => !act.is_of_room(),
        }
    }

    /// Whatever goes to the server is held to the server's own rule.
    fn allows_in_room(&self, act: &Act, remote: &Remote) -> bool {
        let (referee, mine) = (&remote.room.referee, self.round.my_mark());
        let is_permitted = self.request_for(act).is_none_or(|request| remote.permits(&request));
        is_permitted
            && match *act {
                // Or it would make an offer that the friend has just taken back.
                Act::Accept(offer) => mine.is_some_and(|mine| referee.offer() == Some((mine.other(), offer))),
                Act::AnotherGame => self.allows(&Act::Open(self.suggested_game())),
                Act::Open(Overlay::AnotherGame(game, options)) => {
                    mine.is_some_and(|mine| referee.may_offer(mine, Offer::Game(game, options)))
                }
                Act::Review => referee.outcome().is_some(),
                // The coach is off while a round is on.
                Act::ShowRoom | Act::Open(Overlay::PastReview(_)) => mine.is_some() && referee.is_over(),
                Act::InviteAgain => mine.is_some() && !remote.is_committed() && !remote.is_cut_off,
                Act::Nickname(_) | Act::Open(Overlay::Nickname | Overlay::RoomLink) => mine.is_some(),
                Act::Open(Overlay::Phrases) => mine.is_some() && remote.is_connected,
                Act::Hint | Act::Redo | Act::ShowValues(_) | Act::Challenge(_) => false,
                _ => true,
            }
    }

    /// The seat that an offer to the referee on this device would come from, if one may be made.
    pub(super) fn seat_to_offer(&self, offer: Offer) -> Option<Mark> {
        let (round, referee) = (&self.round, &self.round.referee);
        let seat = match (round.seating, offer) {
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
        let (is_over, say) = (self.confirmed().is_over(), Act::Open(Overlay::Phrases));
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
        let [help, moves, settings] = [Overlay::Help, Overlay::Moves, Overlay::Settings].map(Act::Open);
        let Some(remote) = &self.remote else {
            return vec![help, Act::Redo, moves, Act::Share, Act::Open(Overlay::Names), settings];
        };
        let mut acts = Vec::new();
        if !remote.is_between_rounds() {
            acts.extend([
                help,
                moves,
                Act::AskToRestart,
                Act::Claim,
                Act::CallOff,
                Act::ShowRoom,
                Act::AnotherGame,
            ]);
        }
        // A watcher gets no QR code.
        acts.push(if remote.you.is_some() { Act::Open(Overlay::RoomLink) } else { Act::Share });
        acts.extend([Act::InviteAgain, Act::Open(Overlay::Nickname), settings, Act::TurnAway, Act::Remove]);
        acts.retain(|act| self.allows(act));
        acts
    }
}
