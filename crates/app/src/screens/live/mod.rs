//! A live room. The server's referee runs the round, and a [`Client`] follows it; this holds what one device adds.

mod acts;
mod following;
mod status;
#[cfg(test)]
mod tests;

use noughts_game::address::LiveAddress;
use noughts_game::live::{self, Client, Destination, Hello, Output, Phrase, Refusal, RoomState, Secret};
use noughts_game::referee::{Millis, Player};

pub use acts::Act;
pub use status::{Note, Stage};

use super::feedback::{self, count_down};
use super::tips::take_new_tip;
use super::{Command, Input, Remark, Screen, Shared, Signal, Sound, Step, Unsent, World};
use crate::round::{Round, Who};
use crate::saves::people::People;
use crate::saves::seats::Muted;
use crate::saves::settings::Settings;

/// What only a live room asks of the browser.
#[derive(Clone, Debug, PartialEq)]
pub enum LiveCommand {
    /// Opens a socket in place of any other. What it does comes back as [`Signal::Socket`].
    Connect,
    Disconnect,
    Send(String),
    /// Has a screen reader say it.
    Announce(Note),
    /// Whether the page's title should say that it is the player's turn.
    Beckon(bool),
}

pub struct Live {
    pub client: Client,
    /// The round on show: the server's, with our pending move, and its clock in this device's time.
    pub round: Option<Round>,
    pub overlay: Option<Overlay>,
    /// The name that this device's player goes by.
    pub name: String,
    pub is_muted: bool,
    pub has_sound: bool,
    /// Whether our move has waited long enough to be shown as pending.
    pub is_overdue: bool,
    /// Whether the opponent has been away long enough to lose the round.
    pub may_claim: bool,
    /// A press that the rules refused.
    pub refusal: Option<feedback::RefusedPress>,
    /// What each player has just said, and until when it shows.
    pub bubbles: [Option<(Phrase, Millis)>; 2],
    /// Why the server has not let us in.
    problem: Option<Refusal>,
    /// Something that has just happened, and until when it shows.
    news: Option<(Note, Millis)>,
    /// The absence of the opponent's that the player has chosen to wait out.
    waived: Option<Millis>,
    result_due: Option<Millis>,
    /// The seconds on the clock when it was last looked at.
    seconds: Option<u32>,
    is_beckoning: bool,
    was_hidden: bool,
    /// The standing note that was last announced.
    announced: Option<Note>,
    /// The opponent, from when their absence is announced until their return is.
    absentee: Option<Who>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Overlay {
    Menu,
    Help,
    Moves,
    Phrases,
    ConfirmResign,
    ConfirmExit,
    Result,
    /// In place of the board, so that the player stays in the room.
    Review,
    Link(Unsent),
}

impl Live {
    /// `fresh` is used unless this browser has a secret for the room. `page` is the address up to its `#`.
    pub fn new(address: LiveAddress, fresh: Secret, page: String, world: &World<'_>) -> Self {
        world.saves.forget_old_seats(world.date);
        let [name, _] = world.saves.load::<People>().0;
        let destination = match address {
            LiveAddress::Room(code) => Destination::Room(code),
            LiveAddress::New(game, options, mark) => Destination::New(game, options, mark, name.clone()),
        };
        Self {
            client: Client::new(Hello { destination, secret: fresh, page }),
            round: None,
            overlay: None,
            name,
            is_muted: false,
            has_sound: true,
            is_overdue: false,
            may_claim: false,
            refusal: None,
            bubbles: [None; 2],
            problem: None,
            news: None,
            waived: None,
            result_due: None,
            seconds: None,
            is_beckoning: false,
            was_hidden: world.is_hidden,
            announced: None,
            absentee: None,
        }
    }

    pub fn room(&self) -> Option<&RoomState> {
        self.client.room()
    }

    fn feed(&mut self, input: live::Input, step: &mut Step<'_>) {
        for output in self.client.handle(input, step.world.now) {
            match output {
                Output::Connect => step.live(LiveCommand::Connect),
                Output::Disconnect => step.live(LiveCommand::Disconnect),
                Output::Send(text) => step.live(LiveCommand::Send(text)),
                Output::Changed(before) => self.follow(before.as_deref(), step),
                Output::Withdrawn => {
                    step.commands.push(Command::Play(Sound::Refused));
                    self.tell(Note::Withdrawn, step);
                }
                Output::Refused(why) => self.take_refusal(why, step),
            }
        }
    }

    fn take_refusal(&mut self, why: Refusal, step: &mut Step<'_>) {
        if let (Refusal::UnknownRoom | Refusal::ExpiredRoom, Destination::Room(code)) =
            (why, &self.client.hello().destination)
        {
            step.world.saves.forget_room(*code);
        }
        if why.is_final() || self.room().is_none() {
            self.problem = Some(why);
        } else if self.client.is_connected() {
            self.tell(Note::Refused(why), step);
        }
    }

    /// Takes up a seat that this browser holds, as after a reload, or after Join was pressed in another tab.
    fn take_saved_seat(&mut self, world: &World<'_>) {
        let hello = self.client.hello();
        let (Destination::Room(code), None) = (&hello.destination, self.client.you()) else { return };
        if let Some(seat) = world.saves.seat(*code).filter(|seat| seat.secret != hello.secret) {
            self.client = Client::new(Hello { secret: seat.secret, ..hello.clone() });
        }
    }

    /// Lets time pass, and brings all that is shown into line with the client.
    fn settle(&mut self, step: &mut Step<'_>) {
        let (world, now) = (step.world, step.world.now);
        self.take_saved_seat(world);
        let has_returned = std::mem::replace(&mut self.was_hidden, world.is_hidden) && !world.is_hidden;
        self.feed(if has_returned { live::Input::Woke } else { live::Input::Tick }, step);
        self.round = self.shown_round(world);
        self.is_muted = world.saves.load::<Muted>().0;
        self.has_sound = world.saves.load::<Settings>().sound;
        self.is_overdue = self.client.pending_move().is_some() && self.client.is_overdue(now);
        self.news.take_if(|news| news.1 <= now);
        self.look_for_tip(step);
        for bubble in &mut self.bubbles {
            bubble.take_if(|bubble| bubble.1 <= now);
            step.wake_at(bubble.map(|bubble| bubble.1));
        }
        if self.result_due.take_if(|due| *due <= now).is_some() && self.overlay != Some(Overlay::Review) {
            self.overlay = Some(Overlay::Result);
        }
        let forfeits_at = self.opponent_forfeits_at().map(|time| self.client.local_time(time));
        self.may_claim = forfeits_at.is_some_and(|time| time <= now);
        for time in [self.client.next_tick(now), self.result_due, self.news.as_ref().map(|news| news.1)] {
            step.wake_at(time);
        }
        step.wake_at(forfeits_at.filter(|&time| time > now));
        self.keep_time(step);
        self.call_player(has_returned, step);
        self.announce_changes(step);
    }

    fn look_for_tip(&mut self, step: &mut Step<'_>) {
        let is_free = self.overlay.is_none() && matches!(self.note(), Some(Note::Plain(Remark::Prompt(..))));
        let round = self.round.as_ref().filter(|_| is_free);
        if let Some(tip) = round.and_then(|round| take_new_tip(round, step.world)) {
            self.tell(Note::Plain(Remark::Tip(tip)), step);
        }
    }

    /// The player hears only their own clock.
    fn keep_time(&mut self, step: &mut Step<'_>) {
        let Some(clock) = self.round.as_ref().map(|round| round.referee.clock()) else { return };
        // At 0 there is nothing to count: the server says what happens next.
        let wait = clock.next_tick(step.world.now).filter(|&wait| wait > 0);
        if wait.is_some() && self.is_my_turn() {
            count_down(clock, &mut self.seconds, step.world.now, &mut step.commands);
        }
        step.commands.extend(wait.map(Command::WakeIn));
    }

    /// Reaches a player who is not looking at the screen.
    fn call_player(&mut self, has_returned: bool, step: &mut Step<'_>) {
        let is_my_turn = self.is_my_turn();
        let has_changed = std::mem::replace(&mut self.is_beckoning, is_my_turn) != is_my_turn;
        if has_changed {
            step.live(LiveCommand::Beckon(is_my_turn));
        }
        if is_my_turn && (has_returned || has_changed && step.world.is_hidden) {
            step.commands.push(Command::Play(Sound::YourTurn));
        }
    }

    fn announce_changes(&mut self, step: &mut Step<'_>) {
        let is_absence_over = self.client.is_connected() && self.opponent_forfeits_at().is_none();
        if let Some(who) = self.absentee.take_if(|_| is_absence_over).filter(|_| self.is_playing()) {
            step.live(LiveCommand::Announce(Note::Back(who)));
        }
        let standing = self.standing();
        if let Some(Note::Away(who) | Note::Claimable(who)) = &standing {
            self.absentee = Some(who.clone());
        }
        if standing != self.announced {
            step.commands.extend(standing.clone().map(|note| Command::Live(LiveCommand::Announce(note))));
            self.announced = standing;
        }
    }

    /// On the server's clock, while the opponent is away from a round that is still on.
    fn opponent_forfeits_at(&self) -> Option<Millis> {
        let room = self.room().filter(|room| room.referee.outcome().is_none())?;
        room.sitter(self.client.you().map(Player::other)?)?.forfeits_at
    }
}

impl Screen for Live {
    type Act = Act;

    fn update(&mut self, input: Input<Act>, world: &World<'_>) -> Vec<Command> {
        let mut step = Step { world, commands: Vec::new() };
        match input {
            Input::Act(act) => self.act(act, &mut step),
            Input::Signal(Signal::Socket(input)) => self.feed(input, &mut step),
            Input::Signal(Signal::Shared(Shared::Unsent(unsent))) => {
                self.overlay = Some(Overlay::Link(unsent))
            }
            Input::Signal(Signal::Leave) => return vec![Command::Live(LiveCommand::Disconnect)],
            Input::Signal(_) => {}
        }
        self.settle(&mut step);
        step.commands
    }
}
