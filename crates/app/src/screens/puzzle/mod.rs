//! The puzzle screen: asks the worker for a puzzle and its defences, and records how the player does.

mod attempt;

use noughts_game::address::Address;
use noughts_game::calendar::{self, FIRST_PRACTICE};
use noughts_game::messages::{Answer, Forecast, Question};
use noughts_game::referee::Millis;
use noughts_game::rules::Move;

pub use attempt::{Attempt, Standing};

use super::menu::Today;
use super::play::{Refusal, sounds_of};
use super::{
    Boast, Command, DATE_CHECK, Input, Narration, Navigation, Remark, Screen, Shared, Signal, Sound,
    Thinking, Unsent, World,
};
use crate::round::Date;
use crate::saves::puzzles::{Attempts, Progress};

/// The pause before the defence, and before the congratulations.
const BEAT: Millis = 600;
/// Midnight does not take the puzzle from someone who has touched it within this many seconds.
const STILL_AT_WORK: Date = 300;

pub struct Puzzle {
    pub number: u32,
    /// Absent until the worker has sent the puzzle.
    pub attempt: Option<Attempt>,
    pub progress: Progress,
    pub overlay: Option<Overlay>,
    pub refusal: Option<Refusal>,
    pub thinking: Thinking,
    /// What happens next, and when.
    next: Option<(Step, Millis)>,
    touched_at: Date,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Overlay {
    Help,
    Solved,
    Link(Unsent),
}

#[derive(Clone, Copy)]
enum Step {
    Defend(Move, Forecast),
    Congratulate,
}

#[derive(Clone, Copy)]
pub enum Act {
    Press(Move),
    TryAgain,
    ShowHelp,
    Close,
    Share,
    Another,
    RetryThinking,
}

impl Puzzle {
    /// A practice puzzle, or today's.
    pub fn new(practice: Option<u32>, world: &World<'_>) -> Self {
        Self {
            number: practice.map_or(world.today, |number| FIRST_PRACTICE + number % FIRST_PRACTICE),
            attempt: None,
            progress: Progress::default(),
            overlay: None,
            refusal: None,
            thinking: Thinking::default(),
            next: None,
            touched_at: 0,
        }
    }

    /// The streak and whether it is solved, unless this is practice.
    pub fn daily(&self) -> Option<Today> {
        (self.number < FIRST_PRACTICE).then(|| Today::of(self.number, &self.progress))
    }

    pub fn standing(&self) -> Standing {
        self.attempt.as_ref().map_or(Standing::Loading, Attempt::standing)
    }

    fn act(&mut self, act: Act, world: &World<'_>, commands: &mut Vec<Command>) {
        self.touched_at = world.date;
        match (act, &mut self.attempt) {
            (Act::Press(chosen), Some(attempt)) if attempt.awaits_move() => match attempt.press(chosen) {
                Ok(()) => self.report_move(world, commands),
                Err(why) => self.refusal = Some(Refusal::new(chosen, why, self.refusal, commands)),
            },
            (Act::TryAgain, Some(attempt)) => {
                attempt.retry();
                commands.push(Command::Narrate(Narration::Puzzle(attempt.standing())));
            }
            (Act::Press(_) | Act::TryAgain, _) => {}
            (Act::ShowHelp, _) => self.overlay = Some(Overlay::Help),
            (Act::Close, _) => self.overlay = None,
            (Act::Share, _) => {
                let (game, moves) = calendar::theme(self.number);
                let (tries, streak) = (self.progress.tries(self.number), self.progress.streak(self.number));
                commands.push(Command::Share(
                    Address::Puzzle(None).text(),
                    Some(Boast { game, moves, tries, streak }),
                ));
            }
            (Act::Another, _) => {
                let next = self
                    .number
                    .checked_sub(FIRST_PRACTICE)
                    .map_or(world.entropy as u32 % 1000, |last| last + 1);
                commands.push(Command::Go(Navigation::Replace(Address::Puzzle(Some(next)).text())));
            }
            (Act::RetryThinking, _) => self.thinking.forget(commands),
        }
    }

    fn hear(&mut self, answer: Answer, world: &World<'_>) {
        self.thinking.hear(&answer);
        match answer {
            Answer::Puzzle(setting) => {
                let attempts: Attempts = world.saves.load();
                self.attempt =
                    Some(Attempt::new(setting, calendar::theme(self.number).1, attempts.moves(self.number)));
            }
            Answer::Defence(chosen, forecast) => {
                self.next = Some((Step::Defend(chosen, forecast), world.now + BEAT))
            }
            _ => {}
        }
    }

    /// Sounds, speaks and saves the move just made.
    fn report_move(&mut self, world: &World<'_>, commands: &mut Vec<Command>) {
        let Some(attempt) = &self.attempt else { return };
        let Some((&before, action)) = attempt.record.last() else { return };
        let (number, moves, standing) = (self.number, attempt.sound_moves(), attempt.standing());
        commands.extend(sounds_of(&before, action));
        commands.extend([
            Command::Announce(Remark::Played(before, action)),
            Command::Narrate(Narration::Puzzle(standing)),
        ]);
        self.refusal = None;
        world.saves.update(move |attempts: &mut Attempts| attempts.note(number, &moves));
        match standing {
            Standing::Refuted(_) if self.daily().is_some() => {
                world.saves.update(move |progress: &mut Progress| progress.fail(number));
            }
            Standing::Solved => {
                if self.daily().is_some() {
                    world.saves.update(move |progress: &mut Progress| progress.solve(number));
                }
                commands.push(Command::Play(Sound::Win));
                self.next = Some((Step::Congratulate, world.now + BEAT));
            }
            _ => {}
        }
    }

    fn is_stale(&self, world: &World<'_>) -> bool {
        self.daily().is_some()
            && self.number != world.today
            && world.date.abs_diff(self.touched_at) > STILL_AT_WORK
    }

    fn keep_time(&mut self, world: &World<'_>, commands: &mut Vec<Command>) {
        match (self.next.take_if(|next| next.1 <= world.now), &mut self.attempt) {
            (Some((Step::Defend(chosen, forecast), _)), Some(attempt)) => {
                attempt.defend(chosen, forecast);
                self.report_move(world, commands);
            }
            (Some((Step::Congratulate, _)), _) => {
                self.overlay = self.overlay.take().or(Some(Overlay::Solved))
            }
            _ => {}
        }
        commands.push(Command::WakeIn(self.next.map_or(DATE_CHECK, |next| next.1 - world.now)));
    }
}

impl Screen for Puzzle {
    type Act = Act;

    const IS_DEFERRED: bool = true;

    fn update(&mut self, input: Input<Act>, world: &World<'_>) -> Vec<Command> {
        let mut commands = Vec::new();
        match input {
            // Whatever was aimed at yesterday's puzzle is dropped with it.
            _ if self.is_stale(world) => {
                self.thinking.forget(&mut commands);
                *self = Self::new(None, world);
            }
            Input::Act(act) => self.act(act, world, &mut commands),
            Input::Signal(Signal::Heard(answer)) => self.hear(answer, world),
            Input::Signal(Signal::ThinkerFailed) => self.thinking.fail(),
            Input::Signal(Signal::Shared(Shared::Unsent(unsent))) => {
                self.overlay = Some(Overlay::Link(unsent))
            }
            Input::Signal(_) => {}
        }
        self.keep_time(world, &mut commands);
        self.progress = world.saves.load();
        let question = match &self.attempt {
            None => Some(Question::Puzzle(self.number)),
            Some(attempt) if attempt.standing() == Standing::Defending => {
                Some(Question::Defence(attempt.record.clone()))
            }
            Some(_) => self.thinking.unfinished(),
        };
        self.thinking.want(question, world, &mut commands);
        commands
    }
}
