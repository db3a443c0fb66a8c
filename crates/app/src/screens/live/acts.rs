//! What the player can do in a live room.

use noughts_game::address::{LiveAddress, Match, Opponent, Setup};
use noughts_game::live::{Destination, Input, Request};
use noughts_game::record::Record;
use noughts_game::referee::{Offer, Player};
use noughts_game::rules::{Action, Move};

use super::{Live, LiveCommand, Note, Overlay, Step};
use crate::saves::people::kept_name;
use crate::saves::seats::Muted;
use crate::saves::settings::Settings;
use crate::screens::feedback::{RefusedPress, sounds_of};
use crate::screens::{Command, Navigation, Remark, Sound};

#[derive(Clone)]
pub enum Act {
    Name(String),
    Join,
    Press(Move),
    /// Makes an offer, or accepts the same one from the opponent.
    Offer(Offer),
    /// Any request that needs no checking here.
    Ask(Request),
    /// Declines to claim the round, for as long as this absence lasts.
    Wait,
    Mute(bool),
    Sound(bool),
    Share,
    /// Starts the game that the server could not, by link.
    PlayByLink,
    AskToExit,
    Exit,
    Open(Overlay),
    Close,
}

impl Live {
    pub(super) fn act(&mut self, act: Act, step: &mut Step<'_>) {
        match act {
            Act::Name(name) => {
                self.name = kept_name(&name);
                step.world.saves.rename(Player::One, &name);
            }
            Act::Join => self.join(step),
            Act::Press(chosen) => self.press(chosen, step),
            Act::Offer(offer) if self.may_offer(offer) => {
                self.overlay.take_if(|overlay| *overlay != Overlay::Result);
                self.ask(Request::Offer(self.in_agreement(offer)), step);
            }
            Act::Offer(_) => {}
            // These are not sent again, so they would be lost without a word.
            Act::Ask(Request::Say(_) | Request::Claim) | Act::Open(Overlay::Phrases)
                if !self.client.is_connected() =>
            {
                self.overlay = None;
                step.commands.push(Command::Play(Sound::Refused));
                step.live(LiveCommand::Announce(Note::Reconnecting));
            }
            Act::Ask(request) => {
                self.overlay = None;
                self.ask(request, step);
            }
            Act::Wait => self.waived = self.opponent_forfeits_at(),
            Act::Mute(is_muted) => {
                self.bubbles = [None; 2];
                step.world.saves.update(move |muted: &mut Muted| muted.0 = is_muted);
            }
            Act::Sound(is_on) => {
                step.world.saves.update(move |settings: &mut Settings| settings.sound = is_on)
            }
            Act::Share => {
                self.overlay = None;
                step.commands.extend(self.link().map(|link| Command::Share(link, None)));
            }
            Act::PlayByLink => {
                if let Destination::New(game, options, mark, _) = self.client.hello().destination {
                    let setup = Setup::new(Opponent::Friend, mark, true);
                    step.go(Navigation::Replace(
                        Match::new(setup, Record::new(game, options.untimed())).address(""),
                    ));
                }
            }
            Act::AskToExit if self.is_playing() => self.overlay = Some(Overlay::ConfirmExit),
            Act::AskToExit | Act::Exit => step.go(Navigation::Menu),
            Act::Open(Overlay::ConfirmResign) if !self.is_playing() => {}
            Act::Open(Overlay::Review) if self.outcome().is_none() => {}
            Act::Open(overlay) => self.overlay = Some(overlay),
            Act::Close => self.overlay = None,
        }
    }

    /// The server's invitation, whose address a phone can reach, or else this page's own.
    pub fn link(&self) -> Option<String> {
        let own = || Some(self.client.hello().page.clone() + &LiveAddress::Room(self.room()?.code).text());
        self.client.invitation().map(|invitation| invitation.link.clone()).or_else(own)
    }

    pub fn may_offer(&self, offer: Offer) -> bool {
        let Some((room, you)) = self.room().zip(self.client.you()) else { return false };
        let is_settled = offer == Offer::TakeBack && room.referee.outcome().is_some();
        !self.client.is_committed() && !is_settled && room.referee.may_offer(room.mark(you), offer)
    }

    /// After a result, two people who both want to play on get a round: the kind that was asked for first.
    fn in_agreement(&self, offer: Offer) -> Offer {
        let Some((room, you)) = self.room().zip(self.client.you()) else { return offer };
        let theirs = room.referee.offer().filter(|&(maker, _)| maker != room.mark(you));
        theirs.filter(|_| room.referee.outcome().is_some()).map_or(offer, |(_, theirs)| theirs)
    }

    fn ask(&mut self, request: Request, step: &mut Step<'_>) {
        self.news = None;
        self.feed(Input::Ask(request), step);
    }

    fn join(&mut self, step: &mut Step<'_>) {
        // Saved first, so that the seat is still ours if the answer never reaches this page.
        self.save_seat(step.world);
        self.ask(Request::Join(self.name.clone()), step);
    }

    fn press(&mut self, chosen: Move, step: &mut Step<'_>) {
        let Some(&before) = self.room().map(|room| room.referee.record().position()) else { return };
        if !self.is_my_turn() {
            if self.is_playing() && !self.is_overdue {
                self.tell(Note::Refused(noughts_game::live::Refusal::NotYourTurn), step);
            }
        } else if let Err(why) = before.target(chosen) {
            self.refusal = Some(RefusedPress::new(chosen, why, self.refusal, &mut step.commands));
        } else {
            self.refusal = None;
            step.commands.extend(sounds_of(&before, Action::Place(chosen)));
            step.commands.push(Command::Announce(Remark::Played(before, Action::Place(chosen))));
            self.ask(Request::Move(chosen), step);
        }
    }
}
