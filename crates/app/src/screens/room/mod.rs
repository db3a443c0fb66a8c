//! A live room: the connection to the server, and the lobby. Once both seats are taken it shows the game screen.

mod alerts;
mod saving;
#[cfg(test)]
mod tests;

use noughts_game::address::{LiveAddress, Match, Opponent, Setup};
use noughts_game::live::{self, Client, Destination, Hello, Output, Refusal, Request, Secret};
use noughts_game::record::Record;
use noughts_game::referee::Player;
use noughts_progress::PlayerId;

use super::play::{self, Play};
use super::{
    Command, Input, LiveCommand, LiveRemark, Navigation, Screen, Shared, Signal, Sound, Step, Unsent, World,
};
use crate::round::{Date, Round};
use crate::saves::people::kept_name;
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
    was_hidden: bool,
    alerts: Alerts,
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
    Board,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Overlay {
    Help,
    Link(Unsent),
}

#[derive(Clone)]
pub enum Act {
    Name(String),
    Join,
    Invite,
    /// Starts the game that the server could not, by link.
    PlayByLink,
    ShowHelp,
    Close,
    Game(play::Act),
}

impl Room {
    /// `fresh` is used unless this browser has a secret for the room. `page` is the address up to its `#`.
    pub fn new(address: LiveAddress, fresh: Secret, page: String, world: &World<'_>) -> Self {
        let [name, _] = players::suggested_names(world.saves);
        let destination = match address {
            LiveAddress::Room(code)
            | LiveAddress::Link(code, _)
            | LiveAddress::Seat(code, _)
            | LiveAddress::Offer(code, ..) => Destination::Room(code),
            LiveAddress::New(game, options, mark) => Destination::New(game, options, mark, name.clone()),
        };
        Self {
            client: Client::new(Hello::new(destination, fresh, page)),
            game: None,
            overlay: None,
            player: world.saves.player(),
            name,
            problem: None,
            join_refusal: None,
            news: Vec::new(),
            was_hidden: world.is_hidden,
            alerts: Alerts::default(),
        }
    }

    pub fn stage(&self) -> Stage {
        match (self.problem, self.client.room(), self.client.you()) {
            (Some(why), ..) => Stage::Refused(why),
            (_, None, _) if self.client.failures() >= FAILURES_TO_MENTION => Stage::Unreachable,
            (_, None, _) => Stage::Connecting,
            (_, Some(room), _) if !room.has_free_seat() => Stage::Board,
            (.., Some(_)) => Stage::Inviting,
            (.., None) => Stage::Invited,
        }
    }

    /// The round as the server has confirmed it.
    pub fn round(&self, date: Date) -> Option<Round> {
        Some(Round::in_room(self.client.room()?, self.client.you(), self.player, date))
    }

    fn act(&mut self, act: Act, step: &mut Step<'_>) {
        match act {
            Act::Name(name) => {
                self.name = kept_name(&name);
                step.save(players::rename(step.world.saves, Player::One, &name));
            }
            Act::Join => {
                // Saved first, so that the seat is still ours if the answer never reaches this page.
                self.save_seat(step);
                self.join_refusal = None;
                step.requests.push(Request::Join(self.name.clone()));
            }
            Act::Invite => step.commands.extend(self.client.link().map(|link| Command::Share(link, None))),
            Act::PlayByLink => {
                if let Destination::New(game, options, mark, _) = self.client.hello().destination {
                    let (setup, record) =
                        (Setup::new(Opponent::Friend, mark, true), Record::new(game, options.untimed()));
                    step.go(Navigation::Replace(Match::new(setup, record).address("")));
                }
            }
            Act::ShowHelp => self.overlay = Some(Overlay::Help),
            Act::Close => self.overlay = None,
            Act::Game(act) => self.game.iter_mut().for_each(|game| game.act(act.clone(), step)),
        }
    }

    fn feed(&mut self, input: live::Input, step: &mut Step<'_>) {
        for output in self.client.handle(input, step.world.now) {
            match output {
                Output::Connect => step.live(LiveCommand::Connect),
                Output::Disconnect => step.live(LiveCommand::Disconnect),
                Output::Send(text) => step.live(LiveCommand::Send(text)),
                Output::Changed(before) => self.notice_change(before.as_deref(), step),
                Output::Withdrawn | Output::ResignationWithdrawn => {
                    step.commands.push(Command::Play(Sound::Refused));
                    self.news.push(LiveRemark::Withdrawn);
                }
                Output::Refused(why) => self.take_refusal(why, step),
            }
        }
    }

    fn notice_change(&mut self, before: Option<&live::RoomState>, step: &mut Step<'_>) {
        let Some(room) = self.client.room() else { return };
        self.problem = None;
        step.go(Navigation::Follow(LiveAddress::Room(room.code).text()));
        let summary = |room: &live::RoomState| (room.stamp(), room.referee.outcome(), room.has_free_seat());
        if before.map(summary) != Some(summary(room)) {
            self.save_round(step);
        }
        let has_filled = before.is_some_and(live::RoomState::has_free_seat) && !room.has_free_seat();
        if has_filled && self.client.you() == Some(Player::One) {
            step.commands.push(Command::Play(Sound::YourTurn));
            self.news.extend(self.round(0).map(|round| LiveRemark::Joined(round.who(Player::Two))));
        }
    }

    fn take_refusal(&mut self, why: Refusal, step: &mut Step<'_>) {
        if let (Refusal::UnknownRoom | Refusal::ExpiredRoom, Destination::Room(code)) =
            (why, &self.client.hello().destination)
        {
            self.unlist(*code, None, step);
        }
        if why.is_final() || self.client.room().is_none() {
            self.problem = Some(why);
        } else if self.client.is_connected() {
            self.join_refusal = Some(why);
            self.news.push(LiveRemark::Refused(why));
        }
    }

    /// Opens the game screen, or brings it into line with the server.
    fn update_game(&mut self, step: &mut Step<'_>) {
        let news = std::mem::take(&mut self.news);
        if self.stage() != Stage::Board {
            self.game = None;
            return news.into_iter().for_each(|remark| step.announce(remark.into()));
        }
        self.overlay = None;
        self.game = self.game.take().or_else(|| Play::in_room(&self.client, step.world));
        if let Some(game) = &mut self.game {
            game.follow(&self.client, news, step);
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
        for request in std::mem::take(&mut step.requests) {
            self.feed(live::Input::Ask(request), &mut step);
        }
        self.take_saved_seat(world);
        let has_returned = std::mem::replace(&mut self.was_hidden, world.is_hidden) && !world.is_hidden;
        self.feed(if has_returned { live::Input::Woke } else { live::Input::Tick }, &mut step);
        step.wake_at(self.client.next_tick(world.now));
        self.update_game(&mut step);
        let is_cut_off = self.stage() == Stage::Inviting && !self.client.is_connected();
        self.alerts.update(self.game.as_ref(), is_cut_off, has_returned, &mut step);
        step.commands
    }
}
