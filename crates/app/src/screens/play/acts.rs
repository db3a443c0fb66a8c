//! What the game screen's buttons do.

use noughts_game::address::{Address, Level, Match, Opponent, Setup};
use noughts_game::live::{self, Pace, Phrase, Refusal};
use noughts_game::referee::{Offer, Player, Request};
use noughts_game::rules::{Game, Mark, Move, Options};

use super::{Leaving, Overlay, Play, Step};
use crate::saves::people::kept_name;
use crate::saves::preferences::Muted;
use crate::saves::settings::Settings;
use crate::saves::{friends, players};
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
    /// Takes back our own offer.
    Withdraw,
    /// Opens the chooser.
    AnotherGame,
    /// Offers a round of this game.
    Offer(Game, Options),
    Resign,
    /// Takes the round from a live opponent who has stopped playing. This and the next three ask first.
    Claim,
    CallOff,
    TurnAway,
    Remove,
    /// Declines to claim, for as long as this wait lasts.
    Wait,
    /// Shows a link to the friend's seat.
    InviteAgain,
    Nickname(String),
    /// Leaves a round that is over for the score and the last rounds.
    ShowRoom,
    Say(Phrase),
    Mute(bool),
}

impl Act {
    /// Whether it has a meaning only in a live room.
    pub(super) fn is_of_room(&self) -> bool {
        use Act::{
            Accept, AnotherGame, Decline, InviteAgain, Nickname, Offer, Open, Resign, Say, ShowRoom, Withdraw,
        };
        self.question().is_some()
            || matches!(self, Accept(_) | Decline | Withdraw | AnotherGame | Offer(..) | Resign | Say(_))
            || matches!(
                self,
                InviteAgain | Nickname(_) | ShowRoom | Open(Overlay::ConfirmResign | Overlay::Phrases)
            )
    }

    /// The question that always comes before it.
    fn question(&self) -> Option<Overlay> {
        match self {
            Self::Claim => Some(Overlay::ConfirmClaim),
            Self::CallOff => Some(Overlay::ConfirmCallOff),
            Self::TurnAway => Some(Overlay::ConfirmTurnAway),
            Self::Remove => Some(Overlay::ConfirmRemove),
            _ => None,
        }
    }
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
        if let Some(request) = self.request_for(&act).filter(|_| !matches!(act, Act::Open(_))) {
            return self.send(request, step);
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
            Act::AskToExit | Act::Exit if self.is_retry() => step.go(Navigation::Up(Address::Menu.text())),
            Act::AskToExit | Act::Exit => step.go(Navigation::Replace(Address::Farewell.text())),
            Act::Continue => self.round.is_time_up = false,
            Act::Open(overlay) => self.overlay = Some(overlay),
            Act::Close => self.close(),
            Act::Hint if self.helped_turn().is_some() => self.hint_at_once(),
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
            Act::AnotherGame => self.overlay = Some(self.suggested_game()),
            Act::InviteAgain => self.invite_again(step),
            Act::Nickname(name) => {
                step.save_all(
                    self.round.seating.room().and_then(|code| friends::rename(step.world.saves, code, &name)),
                );
            }
            Act::ShowRoom => {
                self.overlay = None;
                self.remote.iter_mut().for_each(|remote| remote.is_at_board = false);
            }
            Act::Wait => self.remote.iter_mut().for_each(|remote| remote.waived = remote.room.claim_at),
            // These have gone to the server.
            Act::Accept(_) | Act::Decline | Act::Withdraw | Act::Offer(..) | Act::Say(_) => {}
            Act::Resign | Act::Claim | Act::CallOff | Act::TurnAway | Act::Remove => {}
            Act::Mute(is_muted) => {
                self.remote.iter_mut().for_each(|remote| remote.bubbles = [None; 2]);
                step.edit(|muted: &mut Muted| muted.0 = is_muted);
            }
        }
    }

    /// The one place that decides whether an act would lose something, and so must be confirmed.
    fn question_before(&self, act: &Act, world: &World<'_>) -> Option<Overlay> {
        let (is_live, record) = (self.remote.is_some(), self.round.record());
        let is_under_way = self.is_playing() && !record.is_empty();
        // A relaxed round is there to be left and come back to.
        let is_against_clock =
            is_live && self.is_playing() && Pace::of(record.game(), record.options()) != Pace::Relaxed;
        let leaving = match act {
            Act::AskToRestart
                if self.is_playing() && (is_under_way || !self.round.undone.is_empty()) && !is_live =>
            {
                return Some(Overlay::ConfirmRestart);
            }
            Act::Exit if matches!(self.overlay, Some(Overlay::ConfirmExit(_))) => return None,
            Act::AskToExit | Act::Exit if self.round.seating.is_link_owed() => Leaving::UnsentLink,
            Act::AskToExit if is_against_clock => Leaving::LiveGame,
            Act::AskToExit if is_live || !is_under_way => return None,
            Act::AskToExit if self.is_saved_here() && !world.saves.is_failing => Leaving::SavedGame,
            Act::AskToExit => Leaving::UnsavedGame,
            _ => return act.question().filter(|question| self.overlay.as_ref() != Some(question)),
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
            (Some(seat), Ok(_), None) => {
                if self.doubts(chosen, step) {
                    return;
                }
                // A move ends whatever the clock was held for, and so gains time like any other.
                self.round.referee.set_paused(false, step.world.now);
                self.request(seat, Request::Move(chosen), step);
            }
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

    /// The computer answers for itself about a draw. Anyone else at this device is taken to agree.
    fn offer(&mut self, offer: Offer, step: &mut Step<'_>) {
        let Some(seat) = self.seat_to_offer(offer) else { return };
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
            self.overlay = self.outcome().filter(|_| self.remote.is_none()).map(|_| Overlay::Result);
        }
    }

    fn share(&mut self, step: &mut Step<'_>) {
        self.overlay
            .take_if(|overlay| !matches!(overlay, Overlay::Result | Overlay::RoomLink | Overlay::SeatLink));
        self.is_sharing = true;
        let played = self.round.played();
        let link = match &self.remote {
            Some(remote) => remote.invitation.as_ref().map_or(&remote.link, |shown| &shown.link).clone(),
            // Its moves do not show that it is over.
            None if played.conceded.is_some() => Address::Review(played).text(),
            None => played.link(),
        };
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
