//! What the game screen's buttons do.

use noughts_game::address::{Address, Level, Match, Opponent, Setup};
use noughts_game::live::{self, Phrase, Refusal};
use noughts_game::referee::{Offer, Player, Request};
use noughts_game::rules::{Mark, Move};

use super::{Leaving, Overlay, Play, Remote, Step};
use crate::saves::people::kept_name;
use crate::saves::players;
use crate::saves::preferences::Muted;
use crate::saves::settings::Settings;
use crate::screens::feedback::RefusedPress;
use crate::screens::{Command, LiveRemark, Navigation, Shared, Sound, World};

#[derive(Clone, Debug, PartialEq)]
pub enum Act {
    Press(Move),
    Undo,
    Redo,
    OfferDraw,
    /// Asks first if a game is under way, unless the opponent is going to be asked.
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
    /// Agrees to what a live opponent has offered.
    Accept(Offer),
    Decline,
    Resign,
    /// Takes the round from a live opponent who has been away too long.
    Claim,
    /// Declines to claim, for as long as this absence lasts.
    Wait,
    Say(Phrase),
    Mute(bool),
}

impl Play {
    pub(in crate::screens) fn act(&mut self, act: Act, step: &mut Step<'_>) {
        // Any press gives the board back, and one on a board that was not the game's is no move.
        let was_showing = self.turn.coaching.hints.interrupt();
        if !self.allows(&act) {
            return self.refuse(step);
        }
        if let Some(question) = self.question_before(&act, step.world) {
            return self.overlay = Some(question);
        }
        let is_live = self.remote.is_some();
        match act {
            Act::Press(_) if was_showing => {}
            Act::Press(chosen) => self.press(chosen, step),
            Act::Undo => self.offer(Offer::TakeBack, step),
            Act::Redo => self.redo(step),
            Act::OfferDraw => self.offer(Offer::Draw, step),
            Act::AskToRestart | Act::Restart => self.offer(Offer::Restart, step),
            Act::NextRound => self.offer(Offer::NextRound, step),
            Act::Challenge(level) => self.challenge(level, step),
            Act::AskToExit | Act::Exit if is_live => step.go(Navigation::Menu),
            Act::AskToExit | Act::Exit => step.go(Navigation::Replace(Address::Farewell.text())),
            Act::Continue => self.round.is_time_up = false,
            Act::Open(overlay) => self.overlay = Some(overlay),
            Act::Close => self.close(),
            Act::Hint => self.turn.coaching.hints.ask(self.turn.refusal.take().is_some()),
            Act::StopShowing => {}
            Act::ShowValues(is_on) => {
                (self.round.shows_values, self.overlay, self.turn.refusal) = (is_on, None, None)
            }
            Act::Sound(is_on) => step.edit(|settings: &mut Settings| settings.sound = is_on),
            Act::Name(player, name) => self.rename(player, &name, step),
            Act::Share => self.share(step),
            Act::Review if is_live => self.overlay = Some(Overlay::Review),
            Act::Review => step.go(Navigation::Push(Address::Review(self.round.played()).text())),
            Act::RetryThinking => self.thinking.forget(&mut step.commands),
            Act::GiveUpThinking if self.round.computer_to_move().is_some() => step.go(Navigation::Menu),
            Act::GiveUpThinking => {
                self.turn.coaching.stop_asking();
                self.answer_draw(false, step);
            }
            Act::Accept(offer) => self.send(live::Request::Offer(offer), step),
            Act::Decline => self.send(live::Request::Decline, step),
            Act::Resign => self.send(live::Request::Resign, step),
            Act::Claim => self.send(live::Request::Claim, step),
            Act::Say(phrase) => self.send(live::Request::Say(phrase), step),
            Act::Wait => self.remote.iter_mut().for_each(Remote::waive_claim),
            Act::Mute(is_muted) => {
                self.remote.iter_mut().for_each(|remote| remote.bubbles = [None; 2]);
                step.edit(|muted: &mut Muted| muted.0 = is_muted);
            }
        }
    }

    /// The one place that decides whether an act would lose something, and so must be confirmed.
    fn question_before(&self, act: &Act, world: &World<'_>) -> Option<Overlay> {
        let (is_live, is_under_way) = (self.remote.is_some(), self.round.record().is_under_way());
        let leaving = match act {
            Act::AskToRestart if (is_under_way || !self.round.undone.is_empty()) && !is_live => {
                return Some(Overlay::ConfirmRestart);
            }
            Act::Exit if matches!(self.overlay, Some(Overlay::ConfirmExit(_))) => return None,
            Act::AskToExit | Act::Exit if self.round.seating.is_link_owed() => Leaving::UnsentLink,
            Act::AskToExit if is_live && self.is_playing() => Leaving::LiveGame,
            Act::AskToExit if is_live || !is_under_way => return None,
            Act::AskToExit if self.is_saved_here() && !world.saves.is_failing => Leaving::SavedGame,
            Act::AskToExit => Leaving::UnsavedGame,
            _ => return None,
        };
        Some(Overlay::ConfirmExit(leaving))
    }

    /// The name is the series' own. The device also suggests it for the next, unless it is another of its players'.
    fn rename(&mut self, player: Player, typed: &str, step: &mut Step<'_>) {
        self.round.names[player as usize] = kept_name(typed);
        if self.round.shared_as.is_none() && self.round.key.player == step.world.saves.player() {
            step.save(players::rename(step.world.saves, player, typed));
        }
    }

    /// A button that is unavailable shows why, except when it is for want of a connection.
    fn refuse(&mut self, step: &mut Step<'_>) {
        if self.remote.as_ref().is_some_and(|remote| !remote.is_connected) {
            self.overlay = None;
            step.commands.push(Command::Play(Sound::Refused));
            step.announce(LiveRemark::Reconnecting.into());
        }
    }

    fn press(&mut self, chosen: Move, step: &mut Step<'_>) {
        match (self.turn_here(), self.round.record().position().target(chosen), &self.remote) {
            (Some(_), Err(why), _) => {
                self.turn.refusal =
                    Some(RefusedPress::new(chosen, why, self.turn.refusal, &mut step.commands));
            }
            (Some(_), Ok(_), Some(_)) => self.send(live::Request::Move(chosen), step),
            (Some(seat), Ok(_), None) => self.request(seat, Request::Move(chosen), step),
            (None, _, Some(remote)) if self.is_playing() && !remote.is_overdue => {
                self.tell(LiveRemark::Refused(Refusal::NotYourTurn).into(), step);
            }
            (None, ..) if self.round.seating.is_link() && self.is_playing() => {
                step.commands.push(Command::Play(Sound::Refused));
                step.announce(self.remark());
            }
            (None, ..) => {}
        }
    }

    /// Puts a request to the server's referee.
    fn send(&mut self, request: live::Request, step: &mut Step<'_>) {
        self.overlay.take_if(|overlay| !matches!(overlay, Overlay::Result | Overlay::Review));
        self.remote.iter_mut().for_each(|remote| remote.news = None);
        step.requests.push(request);
    }

    /// A live opponent answers for themselves, and so does the computer about a draw. Anyone else is taken to agree.
    fn offer(&mut self, offer: Offer, step: &mut Step<'_>) {
        let Some(seat) = self.seat_to_offer(offer) else { return };
        if self.remote.is_some() {
            // After a result, two people who both want to play on get a round: the kind that was asked for first.
            let theirs =
                self.round.referee.offer().filter(|&(maker, _)| maker != seat && self.outcome().is_some());
            return self.send(live::Request::Offer(theirs.map_or(offer, |(_, theirs)| theirs)), step);
        }
        if matches!(offer, Offer::Restart | Offer::NextRound) {
            return self.begin_round(offer, step);
        }
        self.request(seat, Request::Offer(offer), step);
        if offer != Offer::Draw || self.round.seating.opponent().level().is_none() {
            self.request(seat.other(), Request::Accept, step);
        }
    }

    fn redo(&mut self, step: &mut Step<'_>) {
        self.overlay = None;
        while let Some(&action) = self.round.undone.last() {
            let events = self.round.referee.replay(action, step.world.now);
            let is_played = !events.is_empty();
            self.react(events, step);
            if !is_played || self.round.computer_to_move().is_none() {
                break;
            }
        }
    }

    fn challenge(&mut self, level: Level, step: &mut Step<'_>) {
        let setup = Setup::new(Opponent::Computer(level), Mark::X, false);
        step.go(Navigation::Replace(Match::new(setup, self.round.record().truncated(0)).address("")));
    }

    fn close(&mut self) {
        // Nothing tells us that a link on show was pasted, so closing it has to stand for that.
        if matches!(self.overlay.take(), Some(Overlay::Link(_))) {
            self.set_link_owed(false);
            self.overlay = self.outcome().map(|_| Overlay::Result);
        }
    }

    fn share(&mut self, step: &mut Step<'_>) {
        self.overlay.take_if(|overlay| *overlay != Overlay::Result);
        self.is_sharing = true;
        let link =
            self.remote.as_ref().map_or_else(|| self.round.played().link(), |remote| remote.link.clone());
        step.commands.push(Command::Share(link, None));
    }

    pub(in crate::screens) fn finish_sharing(&mut self, shared: Shared) {
        self.is_sharing = false;
        match shared {
            Shared::Sent => self.set_link_owed(false),
            Shared::Cancelled => {}
            Shared::Unsent(unsent) => self.overlay = Some(Overlay::Link(unsent)),
        }
    }

    pub(super) fn set_link_owed(&mut self, is_owed: bool) {
        self.round.seating = self.round.seating.with_link_owed(is_owed);
    }
}
