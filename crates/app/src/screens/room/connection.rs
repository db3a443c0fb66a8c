//! Passes inputs to the client, and acts on what it reports.

use noughts_game::address::LiveAddress;
use noughts_game::live::{self, Output, Refusal, Request, RoomState};
use noughts_game::referee::Player;

use super::Room;
use crate::screens::{Command, LiveCommand, LiveRemark, Navigation, Sound, Step};

impl Room {
    pub(super) fn send_requests(&mut self, step: &mut Step<'_>) {
        for request in std::mem::take(&mut step.requests) {
            self.feed(live::Input::Ask(request), step);
        }
    }

    pub(super) fn feed(&mut self, input: live::Input, step: &mut Step<'_>) {
        for output in self.client.handle(input, step.world.now) {
            match output {
                Output::Connect => step.live(LiveCommand::Connect),
                Output::Disconnect => step.live(LiveCommand::Disconnect),
                Output::Send(text) => step.live(LiveCommand::Send(text)),
                Output::Changed(before) => self.notice_change(before.as_deref(), step),
                Output::Withdrawn => self.notice_withdrawal(LiveRemark::Withdrawn, step),
                Output::ResignationWithdrawn => {
                    self.notice_withdrawal(LiveRemark::ResignationWithdrawn, step)
                }
                Output::Refused(why) => self.take_refusal(why, step),
            }
        }
    }

    fn notice_withdrawal(&mut self, remark: LiveRemark, step: &mut Step<'_>) {
        step.commands.push(Command::Play(Sound::Refused));
        self.news.push(remark);
    }

    fn notice_change(&mut self, before: Option<&RoomState>, step: &mut Step<'_>) {
        let Some(room) = self.client.room() else { return };
        self.problem = None;
        // Whoever has no seat needs the link's token again after a reload.
        let needs_token = self.client.you().is_none() && self.address.token().is_some();
        let address = if needs_token { self.address } else { LiveAddress::Room(room.code) };
        step.go(Navigation::Follow(address.text()));
        self.save_room(step);
        let has_filled = before.is_some_and(RoomState::has_free_seat) && !room.has_free_seat();
        if has_filled && self.client.you() == Some(Player::One) {
            step.commands.push(Command::Play(Sound::YourTurn));
            self.news.extend(self.round(0).map(|round| LiveRemark::Joined(round.who(Player::Two))));
        }
    }

    fn take_refusal(&mut self, why: Refusal, step: &mut Step<'_>) {
        if matches!(why.general(), Refusal::UnknownRoom | Refusal::ExpiredRoom) {
            self.forget_room(why, step);
            step.commands.extend(self.way_on(why).map(Command::Go));
        }
        if why.is_final() || self.client.room().is_none() {
            self.problem = Some(why);
        } else if self.client.is_connected() {
            self.join_refusal = Some(why);
            // The refusal says why a move was taken off the board, which was not for being late.
            self.news
                .retain(|remark| !matches!(remark, LiveRemark::Withdrawn | LiveRemark::ResignationWithdrawn));
            self.news.push(LiveRemark::Refused(why));
        }
    }

    /// Where to go once the room has ended at this page's own request.
    fn way_on(&self, why: Refusal) -> Option<Navigation> {
        let room = self.client.room()?;
        let record = room.referee.record();
        match (self.client.pending()?, why) {
            (Request::TurnAway, Refusal::Cancelled) => {
                let again = LiveAddress::New(record.game(), record.options(), room.mark(Player::One));
                Some(Navigation::Replace(again.text()))
            }
            (Request::Cancel | Request::Remove, _) => Some(Navigation::Menu),
            _ => None,
        }
    }
}
