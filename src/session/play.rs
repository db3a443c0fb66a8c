//! One game being played: its history, clock, turn and tally.

use super::clock::{Clock, Millis};
use crate::record::Record;
use crate::record::address::Match;
use crate::record::setup::{Level, Setup};
use crate::rules::{Action, Illegal, Mark, Move, OptionKind, Outcome, Position};

/// The clock is heard from this many seconds.
const WARNING_SECONDS: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    /// A person presses a cell or column.
    Press(Move),
    /// The computer's move in that position. Dropped if the game has moved on.
    Reply(Position, Move),
    Undo,
    Redo,
    Restart,
    /// Restarts with the person and the computer on each other's sides.
    SwapSides,
    AgreeDraw,
    /// Time has passed.
    Wake,
    /// Whether a dialog is open or the page is hidden.
    Pause(bool),
    /// The "Time's up" dialog is dismissed.
    Continue,
    /// The coach has helped.
    Helped,
    /// A link to the game has gone to a friend, who may answer with another.
    LinkSent,
}

/// What the outside world should show, play or record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    /// An action was played in that position.
    Played(Position, Action),
    Refused(Illegal),
    TookBack,
    Restarted,
    ClockStarted(u32),
    /// One of the last few seconds began. The flag marks the first that this turn has reported.
    Tick(u32, bool),
    Ended(Outcome),
    /// The result belongs in the statistics.
    Count(Outcome),
}

/// What this round has already added to the statistics.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Counted {
    #[default]
    Nothing,
    /// A draw or a loss. Undoing it and going on to win still counts, as a win with help.
    Setback,
    All,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Session {
    pub played: Match,
    /// Actions taken back, the next to redo last.
    pub undone: Vec<Action>,
    pub clock: Clock,
    /// Earlier rounds: X's wins, O's wins and draws.
    pub past_rounds: [u32; 3],
    /// Whether undo or the coach has been used this round.
    pub helped: bool,
    pub counted: Counted,
    /// Whether the "Time's up" dialog is waiting.
    pub times_up: bool,
    paused: bool,
    last_tick: Option<u32>,
}

impl Session {
    /// Starts paused: the clock waits for the first [`Event::Pause`] that says someone is looking.
    pub fn new(played: Match) -> Self {
        let mut session = Self {
            counted: if played.record.is_over() { Counted::All } else { Counted::Nothing },
            played,
            undone: Vec::new(),
            clock: Clock::Off,
            past_rounds: [0; 3],
            helped: false,
            times_up: false,
            paused: true,
            last_tick: None,
        };
        session.wind_clock();
        session
    }

    /// Takes on another tab's state of this game.
    pub fn catch_up(&mut self, newer: Self, now: Millis) {
        let last_tick = self.last_tick.filter(|_| self.played == newer.played);
        *self = Self { paused: self.paused, last_tick, ..newer };
        self.clock = self.clock.set_running(self.is_live(), now);
    }

    pub fn record(&self) -> &Record {
        &self.played.record
    }

    pub fn position(&self) -> &Position {
        self.record().position()
    }

    pub fn setup(&self) -> Setup {
        self.played.setup
    }

    /// The computer's level, if it is its turn.
    pub fn computer_to_move(&self) -> Option<Level> {
        self.setup().computer_as(self.position().to_move()).filter(|_| !self.record().is_over())
    }

    pub fn person_to_move(&self) -> bool {
        !self.record().is_over() && self.computer_to_move().is_none()
    }

    pub fn can_undo(&self) -> bool {
        let computer_opens = self.setup().computer_as(Mark::X).is_some();
        self.record().len() > usize::from(computer_opens)
    }

    /// Whether any turn of this game can be timed.
    pub fn is_timed_game(&self) -> bool {
        let record = self.record();
        record.game().rules().options().contains(&OptionKind::Clock)
            && record.options().clock_seconds().is_some()
    }

    /// X's wins, O's wins and draws, this round included.
    pub fn tally(&self) -> [u32; 3] {
        let mut tally = self.past_rounds;
        if let Some(outcome) = self.position().outcome() {
            let slot = if let Outcome::Won(mark) = outcome { mark as usize } else { 2 };
            tally[slot] = tally[slot].saturating_add(1);
        }
        tally
    }

    pub fn apply(&mut self, event: Event, now: Millis) -> Vec<Effect> {
        let mut effects = Vec::new();
        let was_running = self.clock.is_running();
        if was_running && self.clock.left(now) == Some(0) {
            self.times_up = self.play(Action::TimeOut, &mut effects);
            if !self.times_up {
                self.clock = Clock::Off;
            }
        }
        // Whatever was aimed at the board before the time-out came too late.
        if !self.times_up
            || !matches!(event, Event::Press(_) | Event::Reply(..) | Event::Redo | Event::AgreeDraw)
        {
            self.handle(event, &mut effects);
        }
        self.run_clock(now, &mut effects);
        effects
    }

    fn handle(&mut self, event: Event, effects: &mut Vec<Effect>) {
        match event {
            Event::Press(chosen) if self.person_to_move() => _ = self.play(Action::Place(chosen), effects),
            Event::Reply(asked, chosen) if asked == *self.position() && self.computer_to_move().is_some() => {
                self.play(Action::Place(chosen), effects);
            }
            Event::AgreeDraw => _ = self.play(Action::AgreeDraw, effects),
            Event::Undo if self.can_undo() => self.undo(effects),
            Event::Redo => self.redo(effects),
            Event::Restart => self.restart(false, effects),
            Event::SwapSides => self.restart(self.setup().opponent.level().is_some(), effects),
            Event::Pause(paused) => self.paused = paused,
            Event::Continue => self.times_up = false,
            Event::Helped => self.helped = true,
            Event::LinkSent => {
                self.played.setup.by_link = self.setup().opponent.level().is_none() && !self.is_timed_game()
            }
            Event::Press(_) | Event::Reply(..) | Event::Undo | Event::Wake => {}
        }
    }

    /// Whether the action was legal.
    fn play(&mut self, action: Action, effects: &mut Vec<Effect>) -> bool {
        let before = *self.position();
        if let Err(why) = self.played.record.push(action) {
            effects.push(Effect::Refused(why));
            return false;
        }
        if self.undone.pop() != Some(action) {
            self.undone.clear();
        }
        effects.push(Effect::Played(before, action));
        if let Some(outcome) = self.position().outcome() {
            effects.push(Effect::Ended(outcome));
            self.count(outcome, effects);
        }
        self.wind_clock();
        true
    }

    fn count(&mut self, outcome: Outcome, effects: &mut Vec<Effect>) {
        let is_final = outcome == Outcome::Won(self.setup().you) || self.setup().opponent.level().is_none();
        if self.counted == Counted::Nothing || (self.counted == Counted::Setback && is_final) {
            effects.push(Effect::Count(outcome));
            self.counted = if is_final { Counted::All } else { Counted::Setback };
        }
    }

    fn undo(&mut self, effects: &mut Vec<Effect>) {
        while let Some(action) = self.played.record.pop() {
            self.undone.push(action);
            if self.person_to_move() {
                break;
            }
        }
        (self.helped, self.times_up) = (true, false);
        self.wind_clock();
        effects.push(Effect::TookBack);
    }

    fn redo(&mut self, effects: &mut Vec<Effect>) {
        while let Some(&action) = self.undone.last() {
            if !self.play(action, effects) || self.person_to_move() {
                break;
            }
        }
    }

    fn restart(&mut self, swap: bool, effects: &mut Vec<Effect>) {
        let (mut setup, mut past_rounds) = (self.setup(), self.tally());
        if swap {
            setup.you = setup.you.other();
            past_rounds.swap(0, 1);
        }
        let fresh = Self::new(Match { setup, record: self.record().truncated(0) });
        *self = Self { past_rounds, paused: self.paused, ..fresh };
        effects.push(Effect::Restarted);
    }

    /// Gives a new turn its full time. The computer is never timed.
    fn wind_clock(&mut self) {
        let seconds = self.position().clock_seconds().filter(|_| self.person_to_move());
        self.clock =
            seconds.map_or(Clock::Off, |seconds| Clock::Paused { left: Millis::from(seconds) * 1000 });
        self.last_tick = None;
    }

    fn is_live(&self) -> bool {
        !self.paused && !self.times_up
    }

    fn run_clock(&mut self, now: Millis, effects: &mut Vec<Effect>) {
        self.clock = self.clock.set_running(self.is_live(), now);
        let Some(seconds) = self.clock.seconds(now).filter(|_| self.clock.is_running()) else { return };
        match self.last_tick.replace(seconds) {
            None => effects.push(Effect::ClockStarted(seconds)),
            Some(last) if seconds < last && seconds <= WARNING_SECONDS => {
                effects.push(Effect::Tick(seconds, last > WARNING_SECONDS));
            }
            Some(_) => {}
        }
    }
}
