//! A live room: the connection to the server, and the lobby. Once both seats are taken it shows the game screen.

mod alerts;
mod connection;
mod lobby;
mod saving;
#[cfg(test)]
mod tests;

pub use lobby::{Act, Overlay};

use noughts_game::address::LiveAddress;
use noughts_game::live::{self, Client, Destination, Hello, Refusal, Request, Secret, Stamp};
use noughts_progress::PlayerId;

use super::play::{self, Play, Remote};
use super::{Command, Input, LiveCommand, LiveRemark, Screen, Shared, Signal, Step, World};
use crate::round::{Date, Round};
use crate::saves::players;
use alerts::Alerts;

/// One failed try may be a hiccup.
const FAILURES_TO_MENTION: u32 = 2;

pub struct Room {
    pub client: Client,
    /// There from when both seats are taken.
    pub game: Option<Play>,
    /// The lobby's. The game has its own.
    pub overlay: Option<Overlay>,
    /// What led here, until it has served its purpose.
    address: LiveAddress,
    /// Whose seat it is, or would be.
    player: PlayerId,
    /// The name that this device's player goes by.
    pub name: String,
    /// Why the server has not let us in.
    problem: Option<Refusal>,
    /// Why it has not given us the seat.
    pub join_refusal: Option<Refusal>,
    /// What the server has had to say during this update.
    news: Vec<LiveRemark>,
    /// The request that this page has saved, in case it closes before the request arrives.
    unsent: Option<(Stamp, Request)>,
    was_hidden: bool,
    alerts: Alerts,
    draw_secret: fn() -> Secret,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Connecting,
    /// No server answers. We keep trying.
    Unreachable,
    Refused(Refusal),
    /// The maker, waiting for someone to join.
    Inviting,
    /// A visitor, who may take the free seat.
    Invited,
    /// A visitor with a link to a taken seat.
    Rejoining,
    Board,
    /// The score and the last rounds. The game screen is behind this too.
    BetweenRounds,
}

impl Room {
    /// `draw_secret` must give what nobody can guess. `page` is the address up to its `#`.
    pub fn new(address: LiveAddress, draw_secret: fn() -> Secret, page: String, world: &World<'_>) -> Self {
        let [name, _] = players::suggested_names(world.saves);
        let destination = match address {
            LiveAddress::New(game, options, mark) => Destination::New(game, options, mark, name.clone()),
            LiveAddress::Room(code)
            | LiveAddress::Link(code, _)
            | LiveAddress::Seat(code, _)
            | LiveAddress::Offer(code, ..) => Destination::Room(code),
        };
        let hello = Hello::new(destination, draw_secret(), page);
        Self {
            client: Client::new(Hello { token: address.token(), ..hello }),
            game: None,
            overlay: None,
            address,
            player: world.saves.player(),
            name,
            problem: None,
            join_refusal: None,
            news: Vec::new(),
            unsent: None,
            was_hidden: world.is_hidden,
            alerts: Alerts::default(),
            draw_secret,
        }
    }

    pub fn stage(&self) -> Stage {
        let remote = self.game.as_ref().and_then(|game| game.remote.as_ref());
        let is_by_seat_link = matches!(self.address, LiveAddress::Seat(..));
        match (self.problem, self.client.room(), self.client.you()) {
            (Some(why), ..) => Stage::Refused(why),
            (_, None, _) if self.client.failures() >= FAILURES_TO_MENTION => Stage::Unreachable,
            (_, None, _) => Stage::Connecting,
            // The server keeps the room's token from anyone whose link is not good.
            (_, Some(room), None) if is_by_seat_link && room.token.is_none() => {
                Stage::Refused(Refusal::UsedLink)
            }
            (.., None) if is_by_seat_link => Stage::Rejoining,
            _ if remote.is_some_and(Remote::is_between_rounds) => Stage::BetweenRounds,
            (_, Some(room), _) if !room.has_free_seat() => Stage::Board,
            (.., Some(_)) => Stage::Inviting,
            (.., None) => Stage::Invited,
        }
    }

    /// The round as the server has confirmed it.
    pub fn round(&self, date: Date) -> Option<Round> {
        Some(Round::in_room(self.client.room()?, self.client.you(), self.player, date))
    }

    /// Opens the game screen, or brings it into line with the server.
    fn update_game(&mut self, step: &mut Step<'_>) {
        let (news, world) = (std::mem::take(&mut self.news), step.world);
        if !matches!(self.stage(), Stage::Board | Stage::BetweenRounds) {
            self.game = None;
            return news.into_iter().for_each(|remark| step.announce(remark.into()));
        }
        self.overlay = None;
        if self.game.is_none() {
            let remote = Remote::new(&self.client, self.player, self.draw_secret, world.now);
            self.game = remote.map(|remote| Play::in_room(remote, &self.client, world));
        }
        let Some(game) = &mut self.game else { return };
        game.follow(&self.client, news, step);
        if let (LiveAddress::Offer(code, offered, options), true) = (self.address, self.client.is_connected())
        {
            self.address = LiveAddress::Room(code);
            game.act(play::Act::Offer(offered, options), step);
        }
    }
}

impl Screen for Room {
    type Act = Act;

    fn update(&mut self, input: Input<Act>, world: &World<'_>) -> Vec<Command> {
        let mut step = Step::new(world);
        match (input, &mut self.game) {
            (Input::Act(act), _) => self.act(act, &mut step),
            (Input::Signal(Signal::Socket(input)), _) => self.feed(input, &mut step),
            (Input::Signal(Signal::Shared(shared)), Some(game)) => game.finish_sharing(shared),
            (Input::Signal(Signal::Shared(Shared::Unsent(unsent))), None) => {
                self.overlay = Some(Overlay::Link(unsent));
            }
            (Input::Signal(Signal::Leave), _) => return vec![Command::Live(LiveCommand::Disconnect)],
            (Input::Signal(_), _) => {}
        }
        self.take_saved_seat(world);
        step.requests.push(Request::Hidden(world.is_hidden));
        self.send_requests(&mut step);
        let has_returned = std::mem::replace(&mut self.was_hidden, world.is_hidden) && !world.is_hidden;
        self.feed(if has_returned { live::Input::Woke } else { live::Input::Tick }, &mut step);
        self.update_game(&mut step);
        self.send_requests(&mut step);
        step.wake_at(self.client.next_tick(world.now));
        self.save_unsent(&mut step);
        let is_cut_off = self.stage() == Stage::Inviting && self.client.failures() > 0;
        self.alerts.update(self.game.as_ref(), is_cut_off, has_returned, &mut step);
        step.commands
    }
}
