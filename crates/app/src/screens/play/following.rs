//! The game screen in a live room. The server's referee runs the round, and the screen follows what it says.

use noughts_game::live::{Client, Request, RoomState};
use noughts_game::referee::{Clock, Millis, Player};

use super::saving::Saving;
use super::{NATURAL_PAUSE, Overlay, Play, Remote, Step};
use crate::round::Round;
use crate::screens::{LiveRemark, Remark, World};

const NEWS_TIME: Millis = 6_000;
const BUBBLE_TIME: Millis = 5_000;

impl Play {
    pub(in crate::screens) fn in_room(remote: Remote, client: &Client, world: &World<'_>) -> Self {
        let mut play = Self::showing(remote.shown_round(client, world), Saving::default(), world);
        play.overlay.take_if(|_| remote.is_between_rounds());
        Self { remote: Some(remote), ..play }
    }

    /// Brings the screen into line with the client, and passes on its news.
    pub(in crate::screens) fn follow(&mut self, client: &Client, news: Vec<LiveRemark>, step: &mut Step<'_>) {
        let (Some(remote), Some(room)) = (&mut self.remote, client.room()) else { return };
        let before = remote.update(room, client, step);
        let had_heard = remote.has_heard;
        remote.has_heard |= remote.is_connected;
        let shown = std::mem::replace(&mut self.round, remote.shown_round(client, step.world));
        self.notice_play(&shown, &before, room, step);
        if had_heard {
            self.notice_phrases(&before, room, step);
        }
        if client.is_connected() {
            self.notice_offers(had_heard.then_some(&before), room, step);
            self.notice_seats(had_heard.then_some(&before), room, step);
        }
        self.pass_on(news, step);
        if self.overlay.as_ref().is_some_and(|overlay| !self.has_use_for(overlay)) {
            self.overlay = None;
        }
        self.refresh(step);
        let Some(remote) = &mut self.remote else { return };
        let wanted_link = match self.overlay {
            Some(Overlay::RoomLink) => Some(room.link()),
            Some(Overlay::SeatLink) => remote.seat_link,
            _ => None,
        };
        remote.fetch_invitation(wanted_link, client, step);
        step.wake_at(remote.news.as_ref().map(|news| news.1));
        remote.bubbles.iter().for_each(|bubble| step.wake_at(bubble.map(|bubble| bubble.1)));
    }

    /// Speaks a remark. In a room it also shows for a while, since it is seldom the player's own doing.
    pub(super) fn tell(&mut self, remark: Remark, step: &mut Step<'_>) {
        step.announce(remark.clone());
        if let Some(remote) = &mut self.remote {
            remote.news = Some((remark, step.world.now + NEWS_TIME));
        }
    }

    fn pass_on(&mut self, news: Vec<LiveRemark>, step: &mut Step<'_>) {
        let is_explained = self.remote.as_ref().is_some_and(|remote| remote.news.is_some());
        for remark in news {
            match remark {
                // A time-out or a take-back that has overtaken a move says more about the board.
                LiveRemark::Withdrawn if is_explained => step.announce(remark.into()),
                _ => self.tell(remark.into(), step),
            }
        }
    }

    /// Works out the events that a referee on this device would have reported.
    fn notice_play(&mut self, shown: &Round, before: &RoomState, room: &RoomState, step: &mut Step<'_>) {
        let (is_new_round, record) = (room.round != before.round, self.round.record().clone());
        let has_ended = room.referee.is_over() && (is_new_round || !before.referee.is_over());
        if is_new_round || has_ended || record != *shown.record() {
            self.remote.iter_mut().for_each(|remote| remote.news = None);
            self.tip = None;
            self.begin_turn(NATURAL_PAUSE, step);
        }
        let is_played = record != *shown.record() && record.len() >= shown.record().len();
        if is_new_round {
            self.overlay
                .take_if(|overlay| matches!(overlay, Overlay::ConfirmResign | Overlay::AnotherGame(..)));
            step.announce(Remark::NewRound);
        } else if room.undone != before.undone {
            self.tell(Remark::TookBack(record.position().to_move()), step);
        } else if let Some((&position, action)) = record.last().filter(|_| is_played) {
            self.played(position, action, step);
        }
        match (room.referee.outcome(), room.referee.called_off()) {
            (Some(outcome), _) if has_ended => self.ended(outcome, step),
            (_, Some(seat)) if has_ended => {
                step.announce(LiveRemark::CalledOff(self.round.who_plays(seat)).into())
            }
            _ => {}
        }
    }

    /// Says what the friend has done with an offer. `before` is `None` when the server is first heard from.
    fn notice_offers(&mut self, before: Option<&RoomState>, room: &RoomState, step: &mut Step<'_>) {
        let Some(friend) = self.round.seating.me().map(Player::other) else { return };
        let has_one_gone =
            before.is_none_or(|before| before.declined != room.declined) && room.offer().is_none();
        let was_theirs = |before: &RoomState| {
            before.offer().is_some_and(|(maker, _)| maker == friend)
                && before.referee.is_over() == room.referee.is_over()
        };
        let remark = match room.decliner {
            Some(decliner) if has_one_gone && decliner == friend => LiveRemark::Declined,
            None if has_one_gone && before.is_some_and(was_theirs) => LiveRemark::OfferWithdrawn,
            _ => return,
        };
        self.tell(remark(self.round.who(friend)).into(), step);
    }

    fn notice_phrases(&mut self, before: &RoomState, room: &RoomState, step: &mut Step<'_>) {
        let Some(remote) = &mut self.remote else { return };
        for player in
            Player::BOTH.into_iter().filter(|&player| !remote.is_muted || Some(player) == remote.you)
        {
            let [old, new] = [before, room].map(|room| room.sitter(player).and_then(|sitter| sitter.remark));
            if let Some((_, phrase)) = new.filter(|_| new != old) {
                remote.bubbles[player as usize] = Some((phrase, step.world.now + BUBBLE_TIME));
                step.announce(LiveRemark::Said(self.round.who(player), phrase).into());
            }
        }
    }

    /// `before` is `None` when the server is first heard from.
    fn notice_seats(&mut self, before: Option<&RoomState>, room: &RoomState, step: &mut Step<'_>) {
        let Some(you) = self.round.seating.me() else {
            // While a round is on, this is what stands beside the board.
            return if before.is_none() && room.referee.is_over() {
                self.tell(LiveRemark::Watching.into(), step)
            };
        };
        let new_device = |room: &RoomState| room.sitter(you)?.new_device;
        let has_link =
            |room: &RoomState, whose| room.sitter(whose).is_some_and(|sitter| sitter.seat_link.is_some());
        let Some(whose) = new_device(room) else { return };
        // A second device on the same seat shows only by its link being spent.
        let is_news =
            |before| new_device(before) != Some(whose) || has_link(before, whose) && !has_link(room, whose);
        if before.is_none_or(is_news) {
            self.tell(LiveRemark::NewDevice(self.round.who(whose)).into(), step);
        }
    }

    /// A state of affairs in the room, which is announced once, when it begins.
    pub(in crate::screens) fn standing(&self) -> Option<LiveRemark> {
        let (remote, round) = (self.remote.as_ref()?, &self.round);
        if remote.is_overdue && matches!(remote.pending, Some(Request::Move(_))) {
            return Some(LiveRemark::Pending);
        }
        if remote.is_cut_off {
            return Some(LiveRemark::Reconnecting);
        }
        let referee = &round.referee;
        let Some(mine) = round.my_mark() else { return (!referee.is_over()).then_some(LiveRemark::Watching) };
        let (friend, is_waiting) = (round.who_plays(mine.other()), self.turn_here().is_none());
        let offer = match remote.pending {
            Some(Request::Offer(offer)) if referee.offer() != Some((mine.other(), offer)) => {
                Some((mine, offer))
            }
            _ => referee.offer(),
        };
        Some(match offer {
            // Ahead of a claim, or the friend could lose while waiting for an answer to what was never seen.
            Some((maker, offer)) if maker != mine => LiveRemark::Offered(friend, referee.terms(maker, offer)),
            _ if remote.may_claim() && remote.waived != remote.room.claim_at => LiveRemark::Claimable(friend),
            Some((maker, offer)) => LiveRemark::Asked(friend, referee.terms(maker, offer)),
            None if is_waiting && referee.is_timed() && matches!(referee.clock(), Clock::Paused { .. }) => {
                LiveRemark::ClocksWait
            }
            None if is_waiting && remote.is_friend_away() => LiveRemark::Away(friend),
            None if !is_waiting && remote.may_be_claimed() => LiveRemark::Overdue,
            None => return None,
        })
    }
}
