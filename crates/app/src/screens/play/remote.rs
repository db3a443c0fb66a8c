//! The game screen in a live room. The server's referee runs the round, and the screen follows what it says.

use noughts_game::live::{Client, Phrase, Request, RoomState};
use noughts_game::referee::{Clock, Millis, Player, Referee};
use noughts_game::rules::Action;

use super::saving::Saving;
use super::{NATURAL_PAUSE, Overlay, Play, Step};
use crate::round::Round;
use crate::saves::preferences::Muted;
use crate::screens::{LiveRemark, Remark, World};

const NEWS_TIME: Millis = 6_000;
const BUBBLE_TIME: Millis = 5_000;

/// How things stand with the server. Times are on this device's clock.
pub struct Remote {
    /// As the server last confirmed it.
    pub room: RoomState,
    pub is_connected: bool,
    /// The request that the server has yet to answer.
    pending: Option<Request>,
    /// Whether our move has waited long enough to be shown as pending.
    pub is_overdue: bool,
    /// Whether the opponent has been away long enough to lose the round.
    pub may_claim: bool,
    /// While the opponent is away from a round that is on: when, on the server's clock, it can be claimed.
    absence: Option<Millis>,
    /// The absence that the player has chosen to wait out.
    waived: Option<Millis>,
    /// What each player has just said, and until when it shows.
    pub bubbles: [Option<(Phrase, Millis)>; 2],
    pub is_muted: bool,
    /// Something that has just happened, and until when it shows.
    pub(super) news: Option<(Remark, Millis)>,
    pub(super) link: String,
}

impl Remote {
    /// Whether a move or a resignation is on its way.
    pub(super) fn is_committed(&self) -> bool {
        matches!(self.pending, Some(Request::Move(_) | Request::Resign))
    }

    pub fn is_absence_over(&self) -> bool {
        self.is_connected && self.absence.is_none()
    }

    pub(super) fn waive_claim(&mut self) {
        self.waived = self.absence;
    }

    /// Takes on the client's state, and lets time pass. Gives the room as it was.
    fn update(&mut self, room: &RoomState, client: &Client, step: &mut Step<'_>) -> RoomState {
        let now = step.world.now;
        let opponent = client.you().and_then(|you| room.sitter(you.other()));
        self.absence =
            opponent.and_then(|sitter| sitter.forfeits_at).filter(|_| room.referee.outcome().is_none());
        let claim_at = self.absence.map(|time| client.local_time(time));
        self.may_claim = claim_at.is_some_and(|time| time <= now);
        step.wake_at(claim_at.filter(|&time| time > now));
        (self.is_connected, self.pending) = (client.is_connected(), client.pending().cloned());
        self.is_overdue = client.pending_move().is_some() && client.is_overdue(now);
        self.is_muted = step.world.saves.get::<Muted>().0;
        self.link = client.link().unwrap_or_default();
        self.news.take_if(|news| news.1 <= now);
        for bubble in &mut self.bubbles {
            bubble.take_if(|bubble| bubble.1 <= now);
        }
        std::mem::replace(&mut self.room, room.clone())
    }
}

/// The server's round, with our pending move, and its clock in this device's time.
fn shown_round(room: &RoomState, client: &Client, world: &World<'_>) -> Round {
    let (referee, mut record) = (&room.referee, room.referee.record().clone());
    let has_moved = client.pending_move().is_some_and(|chosen| record.push(Action::Place(chosen)).is_ok());
    let clock = match referee.clock() {
        _ if has_moved => Clock::Off,
        Clock::Running { deadline } => Clock::Running { deadline: client.local_time(deadline) },
        stopped => stopped,
    };
    let offer = referee.offer().filter(|_| !has_moved);
    let referee = Referee::restored(record, referee.series(), clock, offer, referee.conceded());
    Round { referee, ..Round::in_room(room, client.you(), world.saves.player(), world.date) }
}

impl Play {
    pub(in crate::screens) fn in_room(client: &Client, world: &World<'_>) -> Option<Self> {
        let room = client.room()?;
        let remote = Remote {
            room: room.clone(),
            is_connected: true,
            pending: None,
            is_overdue: false,
            may_claim: false,
            absence: None,
            waived: None,
            bubbles: [None; 2],
            is_muted: false,
            news: None,
            link: String::new(),
        };
        Some(Self {
            remote: Some(remote),
            ..Self::showing(shown_round(room, client, world), Saving::default(), world)
        })
    }

    /// Brings the screen into line with the client, and passes on its news.
    pub(in crate::screens) fn follow(&mut self, client: &Client, news: Vec<LiveRemark>, step: &mut Step<'_>) {
        let (Some(remote), Some(room)) = (&mut self.remote, client.room()) else { return };
        let before = remote.update(room, client, step);
        let shown = std::mem::replace(&mut self.round, shown_round(room, client, step.world));
        self.notice_play(&shown, &before, room, step);
        self.notice_people(&before, room, step);
        let is_explained = self.remote.as_ref().is_some_and(|remote| remote.news.is_some());
        for remark in news {
            match remark {
                // A time-out or a take-back that has overtaken a move says more about the board.
                LiveRemark::Withdrawn if is_explained => step.announce(remark.into()),
                _ => self.tell(remark.into(), step),
            }
        }
        self.refresh(step);
        if let Some(remote) = &self.remote {
            step.wake_at(remote.news.as_ref().map(|news| news.1));
            remote.bubbles.iter().for_each(|bubble| step.wake_at(bubble.map(|bubble| bubble.1)));
        }
    }

    /// Speaks a remark. In a room it also shows for a while, since it is seldom the player's own doing.
    pub(super) fn tell(&mut self, remark: Remark, step: &mut Step<'_>) {
        step.announce(remark.clone());
        if let Some(remote) = &mut self.remote {
            remote.news = Some((remark, step.world.now + NEWS_TIME));
        }
    }

    /// Works out the events that a referee on this device would have reported.
    fn notice_play(&mut self, shown: &Round, before: &RoomState, room: &RoomState, step: &mut Step<'_>) {
        let (is_new_round, record) = (room.round != before.round, self.round.record().clone());
        let has_ended = room.referee.outcome().filter(|_| is_new_round || before.referee.outcome().is_none());
        if is_new_round || has_ended.is_some() || record != *shown.record() {
            self.remote.iter_mut().for_each(|remote| remote.news = None);
            self.tip = None;
            self.begin_turn(NATURAL_PAUSE, step);
        }
        let is_played = record != *shown.record() && record.len() >= shown.record().len();
        if is_new_round {
            self.overlay.take_if(|overlay| matches!(overlay, Overlay::Review | Overlay::ConfirmResign));
            step.announce(Remark::NewRound);
        } else if room.undone != before.undone {
            self.tell(Remark::TookBack(record.position().to_move()), step);
        } else if let Some((&position, action)) = record.last().filter(|_| is_played) {
            self.played(position, action, step);
        }
        if let Some(outcome) = has_ended {
            self.ended(outcome, step);
        }
    }

    fn notice_people(&mut self, before: &RoomState, room: &RoomState, step: &mut Step<'_>) {
        let you = self.round.seating.me();
        let had_offered = |you| before.referee.offer().is_some_and(|(maker, _)| maker == before.mark(you));
        if let Some(you) = you.filter(|&you| room.declined != before.declined && had_offered(you)) {
            self.tell(LiveRemark::Declined(self.round.who(you.other())).into(), step);
        }
        let Some(remote) = &mut self.remote else { return };
        for player in Player::BOTH.into_iter().filter(|&player| !remote.is_muted || Some(player) == you) {
            let [old, new] = [before, room].map(|room| room.sitter(player).and_then(|sitter| sitter.remark));
            if let Some((_, phrase)) = new.filter(|_| new != old) {
                remote.bubbles[player as usize] = Some((phrase, step.world.now + BUBBLE_TIME));
                step.announce(LiveRemark::Said(self.round.who(player), phrase).into());
            }
        }
    }

    /// A state of affairs in the room, which is announced once, when it begins.
    pub(in crate::screens) fn standing(&self) -> Option<LiveRemark> {
        let (remote, round) = (self.remote.as_ref()?, &self.round);
        if remote.is_overdue {
            return Some(LiveRemark::Pending);
        }
        if !remote.is_connected {
            return Some(LiveRemark::Reconnecting);
        }
        let opponent = round.who(round.seating.me()?.other());
        let is_asking = matches!(remote.pending, Some(Request::Offer(_)));
        Some(match round.referee.offer() {
            _ if remote.may_claim && remote.waived != remote.absence => LiveRemark::Claimable(opponent),
            Some((maker, offer)) if Some(maker) != round.my_mark() => LiveRemark::Offered(opponent, offer),
            offer if offer.is_some() || is_asking => LiveRemark::Asked(opponent),
            _ if remote.absence.is_some() && self.turn_here().is_none() => LiveRemark::Away(opponent),
            _ => return None,
        })
    }
}
