//! The acts that go to the server, in a live room, and the dialogs that lead to them.

use noughts_game::live::Request;
use noughts_game::referee::Offer;
use noughts_game::rules::{Game, Options};

use super::{Act, Overlay, Play, Step};
use crate::screens::Navigation;

impl Play {
    /// What an act asks of the server, if this is a live room and it asks anything.
    pub(super) fn request_for(&self, act: &Act) -> Option<Request> {
        let referee = &self.remote.as_ref()?.room.referee;
        let same_game = (referee.record().game(), referee.record().options());
        Some(match *act {
            Act::Undo => Request::Offer(Offer::TakeBack),
            Act::OfferDraw => Request::Offer(Offer::Draw),
            Act::AskToRestart | Act::Restart => Request::Offer(Offer::Restart),
            Act::NextRound => Request::Offer(Offer::NextRound),
            Act::Offer(game, options)
                if referee.is_over() && (game, options.offered_by(game)) == same_game =>
            {
                Request::Offer(Offer::NextRound)
            }
            Act::Offer(game, options) => Request::Offer(Offer::Game(game, options.offered_by(game))),
            Act::Accept(offer) => Request::Offer(offer),
            Act::Decline => Request::Decline,
            Act::Withdraw => Request::Withdraw,
            Act::Resign | Act::Open(Overlay::ConfirmResign) => Request::Resign,
            Act::Claim | Act::Open(Overlay::ConfirmClaim) => Request::Claim,
            Act::CallOff | Act::Open(Overlay::ConfirmCallOff) => Request::CallOff,
            Act::TurnAway | Act::Open(Overlay::ConfirmTurnAway) => Request::TurnAway,
            Act::Remove | Act::Open(Overlay::ConfirmRemove) => Request::Remove,
            Act::Say(phrase) => Request::Say(phrase),
            _ => return None,
        })
    }

    pub(super) fn send(&mut self, request: Request, step: &mut Step<'_>) {
        self.overlay.take_if(|overlay| {
            !matches!(overlay, Overlay::Result | Overlay::Review | Overlay::PastReview(_))
        });
        let Some(remote) = &mut self.remote else { return };
        remote.news = None;
        // The menu delivers it, and there is nothing left to do here.
        if request == Request::Remove && !remote.is_connected {
            step.go(Navigation::Menu);
        }
        step.requests.push(request);
    }

    pub(super) fn invite_again(&mut self, step: &mut Step<'_>) {
        self.remote.iter().for_each(|remote| remote.invite_again(step));
        self.overlay = Some(Overlay::SeatLink);
    }

    /// The chooser opens on the next game in the menu, so that one tap can offer something new.
    pub(super) fn suggested_game(&self) -> Overlay {
        let mut later = Game::all().skip_while(|&game| game != self.round.game()).skip(1).chain(Game::all());
        Overlay::AnotherGame(later.next().unwrap_or(self.round.game()), Options::default())
    }

    /// False once the room has moved on from what a dialog is about.
    pub(super) fn has_use_for(&self, overlay: &Overlay) -> bool {
        let Some(remote) = &self.remote else { return true };
        match overlay {
            Overlay::SeatLink => {
                remote.seat_link.is_some() || matches!(remote.pending, Some(Request::Invite(_)))
            }
            Overlay::Review => self.allows(&Act::Review),
            // It closes when a phrase is picked, and the connection may be back by then.
            Overlay::Phrases => true,
            _ => self.allows(&Act::Open(overlay.clone())),
        }
    }
}
