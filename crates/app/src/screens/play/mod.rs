//! The game screen, for play on this device, by link and live. A referee runs the round, here or on the server, and this
//! holds all else that happens around it.

mod acts;
mod afterwards;
mod allowed;
mod coaching;
mod events;
mod following;
mod helper;
mod remote;
mod requests;
mod saving;
mod seat_links;
mod status;
#[cfg(test)]
mod tests;

use noughts_game::address::Level;
use noughts_game::messages::{Answer, Question};
use noughts_game::referee::{Millis, Offer, Player, Request};
use noughts_game::rules::{Game, Move, Options};
use noughts_progress::RoundKey;

pub use acts::Act;
pub use afterwards::WaysOn;
pub use coaching::Coaching;
pub use helper::Helping;
pub use remote::Remote;
pub use status::Mood;

use super::feedback::{RefusedPress, count_down};
use super::hints::Stage;
use super::{Command, Input, Screen, Signal, Step, Thinking, Unsent, World};
use crate::round::{Origin, Round};
use crate::saves::Saves;
use crate::saves::aids::Aid;
use crate::saves::arrival::Opening;
use crate::saves::settings::Settings;
use crate::saves::stars::{self, Stars};
use crate::saves::tips::Tip;
use saving::Saving;

/// The computer's reply appears no sooner than this after its turn began.
const NATURAL_PAUSE: Millis = 450;
/// A tab that is following another's game leaves that one time to make the computer's move.
const FOLLOWER_PAUSE: Millis = 2500;
/// Long enough to see the line light up.
const RESULT_BEAT: Millis = 750;
/// A clock that was left running gives this long to look at the board before it goes on.
const TIME_TO_LOOK: Millis = 3_000;

pub struct Play {
    pub round: Round,
    pub turn: Turn,
    pub overlay: Option<Overlay>,
    pub thinking: Thinking,
    pub settings: Settings,
    /// Read once the round is over.
    stars: Stars,
    /// The level whose star this round has earned.
    pub new_star: Option<Level>,
    /// Shown until the person's next move.
    tip: Option<Tip>,
    /// Whether Player 1, and Player 2, have the Helper on.
    helpers: [bool; 2],
    /// Whether the system's share sheet is open.
    is_sharing: bool,
    saving: Saving,
    /// There in a live room.
    pub remote: Option<Remote>,
}

/// All that belongs to the position on the board, and goes with it.
#[derive(Default)]
pub struct Turn {
    pub coaching: Coaching,
    pub helping: Helping,
    pub refusal: Option<RefusedPress>,
    is_draw_declined: bool,
    /// The computer's move, held back until it is due.
    reply: Option<Move>,
    /// When the computer's move or the result dialog may appear.
    due: Option<Millis>,
    /// The seconds on the clock when it was last looked at.
    seconds: Option<u32>,
    /// Until when the clock is held.
    held_until: Option<Millis>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Overlay {
    Menu,
    Help,
    Moves,
    Names,
    Settings,
    Phrases,
    ConfirmRestart,
    ConfirmResign,
    ConfirmClaim,
    ConfirmCallOff,
    ConfirmTurnAway,
    ConfirmRemove,
    ConfirmExit(Leaving),
    Result,
    /// In place of the board, so that a live player stays in the room.
    Review,
    /// The same, for one of the room's last rounds.
    PastReview(RoundKey),
    Link(Unsent),
    Nickname,
    /// The room's link and code.
    RoomLink,
    /// A link to the friend's seat.
    SeatLink,
    /// The chooser, with this picked.
    AnotherGame(Game, Options),
}

/// What exiting would leave behind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leaving {
    SavedGame,
    UnsavedGame,
    LiveGame,
    UnsentLink,
}

impl Play {
    pub fn new(opening: Opening, world: &World<'_>) -> Self {
        let (saving, is_resumed) = (Saving::of(&opening, world), opening.is_saved);
        let mut play = Self::showing(opening.round, saving, world);
        let is_timed = play.round.referee.clock().left(world.now).is_some();
        play.turn.held_until = (is_resumed && is_timed).then_some(world.now + TIME_TO_LOOK);
        play
    }

    fn showing(round: Round, saving: Saving, world: &World<'_>) -> Self {
        let is_over = round.referee.outcome().is_some();
        Self {
            turn: Turn { due: (!is_over).then_some(world.now + NATURAL_PAUSE), ..Turn::default() },
            overlay: is_over.then_some(Overlay::Result),
            remote: None,
            thinking: Thinking::default(),
            settings: Settings::default(),
            stars: Stars::default(),
            new_star: None,
            tip: None,
            helpers: [false; 2],
            is_sharing: false,
            saving,
            round,
        }
    }

    pub fn is_practice(&self) -> bool {
        matches!(self.round.origin, Origin::Practice(_))
    }

    /// Whether this goes on from a position in a review or an analysis, to which leaving returns.
    pub fn is_retry(&self) -> bool {
        matches!(self.round.origin, Origin::Practice(1..))
    }

    /// Drops all that belonged to the position before. `pause` is how long the computer must wait.
    fn begin_turn(&mut self, pause: Millis, step: &mut Step<'_>) {
        let wait = if self.outcome().is_some() { RESULT_BEAT } else { pause };
        self.turn = Turn { due: Some(step.world.now + wait), ..Turn::default() };
        self.thinking.forget(&mut step.commands);
        self.overlay.take_if(|overlay| *overlay == Overlay::Result);
    }

    fn hear(&mut self, answer: Answer, step: &mut Step<'_>) {
        let Some(question) = self.thinking.hear(&answer) else { return };
        match answer {
            Answer::Move(chosen) => self.turn.reply = Some(chosen),
            Answer::Draw(is_accepted) => self.answer_draw(is_accepted, step),
            answer => {
                self.round.is_helped |=
                    self.turn.coaching.hear(question, answer, self.round.record(), step.world)
            }
        }
    }

    fn answer_draw(&mut self, is_accepted: bool, step: &mut Step<'_>) {
        let Some((maker, Offer::Draw)) = self.round.referee.offer() else { return };
        self.request(maker.other(), if is_accepted { Request::Accept } else { Request::Decline }, step);
    }

    /// Makes the computer's move, or opens the result, once it is due.
    fn keep_time(&mut self, step: &mut Step<'_>) {
        let is_due = self.turn.due.take_if(|due| *due <= step.world.now).is_some();
        if is_due && self.outcome().is_some() && !self.remote.as_ref().is_some_and(Remote::is_between_rounds)
        {
            // Nothing that is open stops a live round, so its end takes the place of all that does not follow from it.
            let follows = |overlay: &Overlay| matches!(overlay, Overlay::Review | Overlay::AnotherGame(..));
            self.overlay.take_if(|overlay| self.remote.is_some() && !follows(overlay));
            self.overlay.get_or_insert(Overlay::Result);
        }
        // Moving before the worker has finished would stop it, and lose all that it has learnt.
        if let (None, None, Some(seat)) =
            (self.turn.due, self.thinking.unfinished(), self.round.referee.turn())
            && let Some(chosen) = self.turn.reply.take()
        {
            self.request(seat, Request::Move(chosen), step);
        }
        if let Some(due) = self.turn.due {
            step.commands.push(Command::WakeIn(due - step.world.now));
        }
    }

    /// What the worker should be doing.
    fn question(&self) -> Option<Question> {
        let (round, record) = (&self.round, self.round.record());
        match (round.computer_to_move(), round.seating.opponent().level(), round.referee.offer()) {
            _ if round.is_time_up || self.remote.is_some() => None,
            (Some(level), ..) => Some(Question::Move(level, record.clone())),
            (_, Some(level), Some((maker, Offer::Draw))) => {
                Some(Question::Draw(level, maker.other(), record.clone()))
            }
            _ if round.turn_here().is_some() => {
                self.turn.coaching.question(record, round.shows_values, &self.thinking)
            }
            _ => None,
        }
    }

    fn pause_if_covered(&mut self, world: &World<'_>) {
        if self.remote.is_some() {
            return;
        }
        let is_in_dialog = self.overlay.is_some() || self.round.is_time_up || self.thinking.has_failed();
        let is_reading = self.turn.coaching.hints.stage() != Stage::Unasked
            || self.turn.helping.doubt.is_some()
            || self.turn.held_until.is_some();
        self.round
            .referee
            .set_paused(is_in_dialog || is_reading || self.is_sharing || world.is_hidden, world.now);
    }

    /// The player hears only their own clock. At 0 there is nothing to count: the referee says what happens next.
    fn watch_clock(&mut self, step: &mut Step<'_>) {
        let (clock, now) = (self.round.referee.clock(), step.world.now);
        let Some(wait) = clock.next_tick(now).filter(|&wait| wait > 0) else { return };
        step.commands.push(Command::WakeIn(wait));
        if self.turn_here().is_some() {
            // A timed round's clock starts with every turn, which is no news.
            if self.round.referee.is_timed() {
                self.turn.seconds.get_or_insert(u32::MAX);
            }
            count_down(clock, &mut self.turn.seconds, now, &mut step.commands);
        }
    }

    /// Brings the worker, the clock, the save and the address into line with the round.
    fn refresh(&mut self, step: &mut Step<'_>) {
        let world = step.world;
        self.settings = world.saves.get();
        self.turn.held_until.take_if(|until| *until <= world.now);
        step.wake_at(self.turn.held_until);
        self.keep_time(step);
        self.help(step);
        let (position, against) = (self.round.record().position(), self.round.seating.opponent().level());
        self.turn.coaching.hints.advance(position, against, world, &mut step.commands);
        self.thinking.want(self.question(), world, &mut step.commands);
        self.pause_if_covered(world);
        self.watch_clock(step);
        self.look_for_tip(step);
        self.new_star = stars::first_earned_by(world.saves, &self.round);
        if self.round.record().is_over() {
            self.stars = Stars::of(world.saves, self.round.key.player);
        }
        self.save(step);
    }
}

impl Screen for Play {
    type Act = Act;

    fn update(&mut self, input: Input<Act>, world: &World<'_>) -> Vec<Command> {
        let mut step = Step::new(world);
        if matches!(input, Input::Signal(Signal::Leave)) {
            self.leave(&mut step);
            return step.commands;
        }
        self.catch_up(&mut step);
        let events = self.round.referee.wake(world.now);
        let has_run_out = !events.is_empty();
        self.round.is_time_up |= has_run_out && self.outcome().is_none();
        self.react(events, &mut step);
        match input {
            // Whatever was aimed at the screen before the time-out came too late.
            Input::Act(_) if has_run_out => {}
            Input::Act(act) => self.act(act, &mut step),
            Input::Signal(Signal::Heard(answer)) => self.hear(answer, &mut step),
            Input::Signal(Signal::ThinkerFailed) => self.thinking.fail(),
            Input::Signal(Signal::Shared(shared)) => self.finish_sharing(shared),
            Input::Signal(Signal::Wake | Signal::Leave | Signal::Socket(_) | Signal::Copy(_)) => {}
        }
        self.refresh(&mut step);
        step.commands
    }

    fn is_read_aloud(&self, saves: &Saves) -> bool {
        [Player::One, Player::Two].into_iter().any(|seat| self.has_aid(Aid::ReadAloud, seat, saves))
    }
}
