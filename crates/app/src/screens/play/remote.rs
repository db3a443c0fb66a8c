//! How things stand between the game screen and the server, in a live room.

use noughts_game::address::LiveAddress;
use noughts_game::live::{Client, Invitation, Phrase, Request, RoomState, Secret, Token};
use noughts_game::referee::{Clock, Millis, Player};
use noughts_game::rules::Action;
use noughts_progress::PlayerId;

use super::Step;
use super::seat_links::SeatLinks;
use crate::round::Round;
use crate::saves::friends;
use crate::saves::preferences::Muted;
use crate::screens::{Remark, World};

/// A room that opens on its last board has this long to connect before the player is told that it has not.
const TIME_TO_CONNECT: Millis = 1_000;

/// Times are on this device's clock, but for those in `room`.
pub struct Remote {
    /// As the server last confirmed it.
    pub room: RoomState,
    /// `None` for a watcher.
    pub you: Option<Player>,
    /// Whose seat it is, of this device's players.
    pub player: PlayerId,
    pub is_connected: bool,
    /// Whether the want of a connection has lasted long enough to mention.
    pub is_cut_off: bool,
    /// False while the room is only as this device remembers it.
    pub(super) has_heard: bool,
    opened_at: Millis,
    server_time: Millis,
    /// The request that the server has yet to answer.
    pub(super) pending: Option<Request>,
    /// Whether our move or resignation has waited long enough to be shown as pending.
    pub is_overdue: bool,
    /// The time of a claim that the player has chosen not to make.
    pub(super) waived: Option<Millis>,
    /// Whether a round that is over is still on show, in place of the score and the last rounds.
    pub(super) is_at_board: bool,
    /// What each player has just said, and until when it shows.
    pub bubbles: [Option<(Phrase, Millis)>; 2],
    pub is_muted: bool,
    /// Empty if the friend goes by their own name.
    pub nickname: String,
    /// Something that has just happened, and until when it shows.
    pub(super) news: Option<(Remark, Millis)>,
    /// The room's own.
    pub(super) link: String,
    /// For the dialog that shows a link, once the server has sent it.
    pub invitation: Option<Invitation>,
    /// What this connection has last been asked for an invitation to.
    asked_link: Option<LiveAddress>,
    /// A link to the friend's seat that this device has made, while the server holds it good.
    pub(super) seat_link: Option<LiveAddress>,
    draw_secret: fn() -> Secret,
}

impl Remote {
    pub(in crate::screens) fn new(
        client: &Client,
        player: PlayerId,
        draw_secret: fn() -> Secret,
        now: Millis,
    ) -> Option<Self> {
        let room = client.room()?;
        Some(Self {
            room: room.clone(),
            you: client.you(),
            player,
            is_connected: client.is_connected(),
            is_cut_off: false,
            has_heard: false,
            opened_at: now,
            server_time: 0,
            pending: None,
            is_overdue: false,
            waived: None,
            is_at_board: client.you().is_none() || !room.referee.is_over(),
            bubbles: [None; 2],
            is_muted: false,
            nickname: String::new(),
            news: None,
            link: String::new(),
            invitation: None,
            asked_link: None,
            seat_link: None,
            draw_secret,
        })
    }

    /// Whether the server would take this request from us, and it has a way of getting there.
    pub(super) fn permits(&self, request: &Request) -> bool {
        let can_go = match request {
            // These are not sent again, so with no connection they would be lost without a word.
            Request::Say(_) | Request::Claim => self.is_connected,
            // Nor is an offer or an answer kept when the page closes.
            _ if self.is_cut_off && !request.needs_no_connection() => false,
            _ => self.pending.as_ref().is_none_or(|pending| pending.gives_way_to(request)),
        };
        can_go && self.you.is_some_and(|you| self.room.check(you, request, self.server_time).is_ok())
    }

    pub fn may_claim(&self) -> bool {
        self.permits(&Request::Claim)
    }

    /// Whether the friend may claim the round from us.
    pub(super) fn may_be_claimed(&self) -> bool {
        self.is_connected && self.you.is_some_and(|you| self.room.may_claim(you.other(), self.server_time))
    }

    /// Whether a move, a resignation or a parting is on its way.
    pub(super) fn is_committed(&self) -> bool {
        self.pending.as_ref().is_some_and(Request::needs_no_connection)
    }

    /// Whether the friend is known to be away from a round that is on.
    pub(in crate::screens) fn is_friend_away(&self) -> bool {
        let is_away = self.you.is_some_and(|you| self.room.is_away(you.other()));
        self.is_connected && is_away && !self.room.referee.is_over()
    }

    /// Whether the score and the last rounds are on show, in place of a board.
    pub fn is_between_rounds(&self) -> bool {
        !self.is_at_board
    }

    /// A new link would end the one that may already have been sent, so a good one is kept.
    pub(super) fn invite_again(&self, step: &mut Step<'_>) {
        if self.seat_link.is_none() {
            let token = Token::from((self.draw_secret)());
            step.edit(|links: &mut SeatLinks| links.add(token));
            step.requests.push(Request::Invite(token));
        }
    }

    /// Has the server write out a link for this network, and draw its QR code.
    pub(super) fn fetch_invitation(
        &mut self,
        wanted: Option<LiveAddress>,
        client: &Client,
        step: &mut Step<'_>,
    ) {
        self.invitation = wanted.and_then(|address| client.invitation_to(address)).cloned();
        let missing = wanted.filter(|_| self.is_connected && self.invitation.is_none());
        if std::mem::replace(&mut self.asked_link, missing) != missing {
            step.requests.extend(missing.map(Request::Link));
        }
    }

    /// Takes on the client's state, and lets time pass. Gives the room as it was.
    pub(super) fn update(&mut self, room: &RoomState, client: &Client, step: &mut Step<'_>) -> RoomState {
        let (now, saves) = (step.world.now, step.world.saves);
        (self.you, self.server_time) = (client.you(), client.server_time(now));
        (self.is_connected, self.pending) = (client.is_connected(), client.pending().cloned());
        let connect_by = self.opened_at + TIME_TO_CONNECT;
        self.is_cut_off = !self.is_connected && (client.failures() > 0 || connect_by <= now);
        let claim_at = self.you.and(room.claim_at).map(|time| client.local_time(time));
        for time in [claim_at, (!self.is_connected).then_some(connect_by)] {
            step.wake_at(time.filter(|&time| time > now));
        }
        self.is_overdue = self.is_committed() && client.is_overdue(now);
        self.is_at_board = match room.referee.called_off() {
            Some(_) => self.you.is_none(),
            None => self.is_at_board || !room.referee.is_over(),
        };
        self.is_muted = saves.get::<Muted>().0;
        self.nickname = friends::nickname(saves, self.player, room.code);
        self.link = client.link().unwrap_or_default();
        let check = self.you.and_then(|you| room.sitter(you.other())?.seat_link);
        let token = check.and_then(|check| saves.get::<SeatLinks>().find(check));
        self.seat_link = token.map(|token| LiveAddress::Seat(room.code, token));
        self.news.take_if(|news| news.1 <= now);
        for bubble in &mut self.bubbles {
            bubble.take_if(|bubble| bubble.1 <= now);
        }
        std::mem::replace(&mut self.room, room.clone())
    }

    /// The server's round, with our pending move, and its clock in this device's time.
    pub(super) fn shown_round(&self, client: &Client, world: &World<'_>) -> Round {
        let mut round = Round::in_room(&self.room, self.you, self.player, world.date);
        if let Clock::Running { deadline } = round.referee.clock() {
            round.referee =
                round.referee.with_clock(Clock::Running { deadline: client.local_time(deadline) });
        }
        if let Some((chosen, since)) = client.pending_move().zip(client.pending_since()) {
            // Our clock stops with our move. Only the server can start the friend's.
            round.referee.replay(Action::Place(chosen), since.max(self.opened_at));
            round.referee = round.referee.with_clock(Clock::Off);
        }
        friends::nicknamed(world.saves, round)
    }
}
