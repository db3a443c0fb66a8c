//! What the playing screen's buttons do.

use noughts_game::address::{Address, Level, Match, Opponent, Setup};
use noughts_game::referee::{Offer, Player, Request};
use noughts_game::rules::{Mark, Move};

use super::{Overlay, Play, Step};
use crate::round::Seating;
use crate::saves::settings::Settings;
use crate::screens::{Command, Navigation, Shared, Sound};

#[derive(Clone, Debug, PartialEq)]
pub enum Act {
    Press(Move),
    Undo,
    Redo,
    OfferDraw,
    /// Asks first if a game is under way.
    AskToRestart,
    Restart,
    NextRound,
    /// Starts on the next level up.
    Challenge(Level),
    /// Asks first if a game is under way.
    AskToExit,
    Exit,
    /// Dismisses "Time's up".
    Continue,
    Open(Overlay),
    Close,
    /// The hint's next step.
    Hint,
    StopShowing,
    ShowValues(bool),
    Sound(bool),
    Name(Player, String),
    Share,
    Review,
    RetryThinking,
    /// Goes on without the worker where that is possible, and otherwise leaves.
    GiveUpThinking,
}

impl Play {
    /// The seat that Undo takes back for: the person's, or between two friends whoever moved last. By link, only a
    /// move that the friend has not been sent.
    pub fn undo_seat(&self) -> Option<Mark> {
        let round = &self.round;
        let seat = round.my_mark().unwrap_or(round.record().position().to_move().other());
        let is_allowed = !round.seating.is_link() || round.seating.is_link_owed();
        (is_allowed && round.referee.may_offer(seat, Offer::TakeBack)).then_some(seat)
    }

    pub fn may_offer_draw(&self) -> bool {
        let is_open = self.round.referee.offer().is_none() && !self.turn.is_draw_declined;
        is_open && self.round.turn_here().is_some() && self.round.record().may_agree_draw()
    }

    /// Whoever opens a link takes the side to move, so an empty board is not for its first player to send.
    pub fn may_share(&self) -> bool {
        !(self.round.seating.is_link() && self.round.record().is_empty() && self.round.turn_here().is_some())
    }

    /// Whether the result dialog has come and gone.
    pub fn is_between_rounds(&self) -> bool {
        self.round.record().is_over() && self.turn.due.is_none() && self.overlay.is_none()
    }

    pub(super) fn act(&mut self, act: Act, step: &mut Step<'_>) {
        let (world, is_under_way) = (step.world, self.round.record().is_under_way());
        // Any press gives the board back, and one on a board that was not the game's is no move.
        let was_showing = self.turn.coaching.hints.interrupt();
        match act {
            Act::Press(_) if was_showing => {}
            Act::Press(_) | Act::Redo | Act::OfferDraw if self.round.is_time_up => {}
            Act::Press(chosen) => self.press(chosen, step),
            Act::Undo => {
                self.undo_seat().into_iter().for_each(|seat| self.agree(seat, Offer::TakeBack, step))
            }
            Act::Redo => self.redo(step),
            Act::OfferDraw => self.offer_draw(step),
            Act::AskToRestart if is_under_way => self.overlay = Some(Overlay::ConfirmRestart),
            Act::AskToRestart | Act::Restart => self.begin_round(Offer::Restart, step),
            Act::NextRound => self.begin_round(Offer::NextRound, step),
            Act::Challenge(level) => self.challenge(level, step),
            Act::AskToExit if is_under_way => {
                self.overlay = Some(Overlay::ConfirmExit(self.keeping.is_stored(world)))
            }
            Act::AskToExit | Act::Exit => step.go(Navigation::Replace(Address::Farewell.text())),
            Act::Continue => self.round.is_time_up = false,
            Act::Open(overlay) => self.overlay = Some(overlay),
            Act::Close => self.close(),
            Act::Hint => self.ask_for_hint(),
            Act::StopShowing => {}
            Act::ShowValues(is_on) => {
                world.saves.update(move |settings: &mut Settings| settings.values = is_on);
                (self.overlay, self.turn.refusal) = (None, None);
            }
            Act::Sound(is_on) => world.saves.update(move |settings: &mut Settings| settings.sound = is_on),
            Act::Name(player, name) => world.saves.rename(player, &name),
            Act::Share if !self.may_share() => {}
            Act::Share => {
                self.overlay.take_if(|overlay| *overlay != Overlay::Result);
                self.is_sharing = true;
                step.commands.push(Command::Share(self.round.played().link(), None));
            }
            Act::Review => step.go(Navigation::Push(Address::Review(self.round.played()).text())),
            Act::RetryThinking => self.thinking.forget(&mut step.commands),
            Act::GiveUpThinking if self.round.computer_to_move().is_some() => step.go(Navigation::Menu),
            Act::GiveUpThinking => {
                self.turn.coaching.stop_asking();
                self.answer_draw(false, step);
            }
        }
    }

    fn press(&mut self, chosen: Move, step: &mut Step<'_>) {
        match self.round.turn_here() {
            Some(seat) => self.request(seat, Request::Move(chosen), step),
            None if self.round.seating.is_link() && !self.round.record().is_over() => {
                step.commands.push(Command::Play(Sound::Refused));
                step.announce(self.remark());
            }
            None => {}
        }
    }

    /// An offer that the other seat, being at this device or far off at the end of a link, takes as agreed.
    fn agree(&mut self, seat: Mark, offer: Offer, step: &mut Step<'_>) {
        self.request(seat, Request::Offer(offer), step);
        self.request(seat.other(), Request::Accept, step);
    }

    fn offer_draw(&mut self, step: &mut Step<'_>) {
        let Some(seat) = self.round.turn_here().filter(|_| self.may_offer_draw()) else { return };
        match self.round.seating {
            Seating::Computer(_) => self.request(seat, Request::Offer(Offer::Draw), step),
            _ => self.agree(seat, Offer::Draw, step),
        }
    }

    fn redo(&mut self, step: &mut Step<'_>) {
        self.overlay.take_if(|_| !self.round.undone.is_empty());
        while let Some(&action) = self.round.undone.last() {
            let events = self.round.referee.replay(action, step.world.now);
            let is_played = !events.is_empty();
            self.react(events, step);
            if !is_played || self.round.computer_to_move().is_none() {
                break;
            }
        }
    }

    fn begin_round(&mut self, offer: Offer, step: &mut Step<'_>) {
        if !self.round.referee.may_offer(Mark::X, offer) {
            return;
        }
        let last = self.round.clone();
        self.overlay = None;
        self.agree(Mark::X, offer, step);
        self.renew(&last, offer, step);
    }

    fn challenge(&mut self, level: Level, step: &mut Step<'_>) {
        let setup = Setup::new(Opponent::Computer(level), Mark::X, false);
        step.go(Navigation::Replace(Match::new(setup, self.round.record().truncated(0)).address("")));
    }

    fn ask_for_hint(&mut self) {
        let is_covered = self.turn.refusal.take().is_some();
        if self.round.turn_here().is_some() {
            self.turn.coaching.hints.ask(is_covered);
        }
    }

    fn close(&mut self) {
        // Nothing tells us that a link on show was pasted, so closing it has to stand for that.
        if matches!(self.overlay.take(), Some(Overlay::Link(_))) {
            self.set_link_owed(false);
            self.overlay = self.round.record().is_over().then_some(Overlay::Result);
        }
    }

    pub(super) fn finish_sharing(&mut self, shared: Shared) {
        self.is_sharing = false;
        match shared {
            Shared::Sent => self.set_link_owed(false),
            Shared::Cancelled => {}
            Shared::Unsent(unsent) => self.overlay = Some(Overlay::Link(unsent)),
        }
    }

    pub(super) fn set_link_owed(&mut self, owed: bool) {
        if let Seating::Link { is_owed, .. } = &mut self.round.seating {
            *is_owed = owed;
        }
    }
}
