//! The puzzle screen: asks the worker for a puzzle and its defences, and records how the player does.

mod attempt;
mod month;
mod practice;

use noughts_game::address::Address;
use noughts_game::calendar::PuzzleId;
use noughts_game::messages::{Answer, Forecast, Question};
use noughts_game::referee::Millis;
use noughts_game::rules::Move;
use noughts_progress::Fact;

pub use attempt::{Attempt, Standing};
pub use month::Month;
pub use practice::Practice;

use super::feedback::{RefusedPress, sounds_of};
use super::hints::{Hints, Stage};
use super::menu::Today;
use super::{
    Boast, Command, DATE_CHECK, Input, Navigation, Remark, Screen, Shared, Signal, Sound, Thinking, Unsent,
    World,
};
use crate::round::Date;
use crate::saves::Change;
use crate::saves::puzzles::{self, Effort, Help, SolvedDays};

/// The pause before the defence, and before the congratulations.
const BEAT: Millis = 600;
/// Midnight does not take the puzzle from someone who has touched it within this many seconds.
const STILL_AT_WORK: Date = 300;

pub struct Puzzle {
    pub id: PuzzleId,
    /// Absent until the worker has sent the puzzle.
    pub attempt: Option<Attempt>,
    pub hints: Hints,
    pub today: u32,
    pub days: SolvedDays,
    pub overlay: Option<Overlay>,
    pub refusal: Option<RefusedPress>,
    pub thinking: Thinking,
    /// What happens next, and when.
    next: Option<(Pending, Millis)>,
    touched_at: Date,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Overlay {
    Help,
    /// More puzzles, with the calendar at the month that this day is in.
    Shelf(u32),
    Solved,
    Link(Unsent),
}

#[derive(Clone, Copy)]
enum Pending {
    Defend(Move, Forecast),
    Congratulate,
}

#[derive(Clone)]
pub enum Act {
    Press(Move),
    TryAgain,
    /// The hint's next step.
    Hint,
    ShowSolution,
    StopShowing,
    Open(Overlay),
    Practise(Practice),
    OpenMistakes,
    Close,
    Share,
    Another,
    RetryThinking,
}

impl Puzzle {
    /// The puzzle with that id, or today's.
    pub fn new(id: Option<PuzzleId>, world: &World<'_>) -> Self {
        Self {
            id: id.unwrap_or(PuzzleId::Daily(world.today)),
            attempt: None,
            hints: Hints::default(),
            today: world.today,
            days: SolvedDays::default(),
            overlay: None,
            refusal: None,
            thinking: Thinking::default(),
            next: None,
            touched_at: 0,
        }
    }

    /// The streak and whether it is solved, unless this is practice.
    pub fn daily(&self) -> Option<Today> {
        self.id.day().map(|day| Today::of(day, &self.days))
    }

    pub fn standing(&self) -> Standing {
        self.attempt.as_ref().map_or(Standing::Loading, Attempt::standing)
    }

    /// What goes before the puzzle's own standing: a refusal, or a hint.
    pub fn remark(&self) -> Option<Remark> {
        let hint = || self.hints.remark(self.attempt.as_ref()?.record.position(), None);
        self.refusal.map(|refusal| Remark::Refused(refusal.why)).or_else(hint)
    }

    fn act(&mut self, act: Act, world: &World<'_>, commands: &mut Vec<Command>) {
        self.touched_at = world.date;
        let was_showing = self.hints.interrupt();
        let go = |address: Address| Command::Go(Navigation::Replace(address.text()));
        let random = world.entropy as u32 % 1000;
        match (act, &mut self.attempt) {
            (Act::Press(_), _) if was_showing => {}
            (act @ (Act::Hint | Act::ShowSolution), _) => {
                self.help(matches!(act, Act::ShowSolution), world, commands)
            }
            (Act::Press(chosen), Some(attempt)) if attempt.awaits_move() => match attempt.press(chosen) {
                Ok(()) => self.report_move(world, commands),
                Err(why) => self.refusal = Some(RefusedPress::new(chosen, why, self.refusal, commands)),
            },
            (Act::TryAgain, Some(attempt)) => {
                attempt.retry();
                commands.push(Command::Announce(Remark::Puzzle(attempt.standing())));
            }
            (Act::Press(_) | Act::TryAgain | Act::StopShowing, _) => {}
            (Act::Open(overlay), _) => self.overlay = Some(overlay),
            (Act::Practise(kind), _) => commands.push(go(Address::Puzzle(Some(kind.first_from(random))))),
            (Act::OpenMistakes, _) => commands.push(go(Address::Mistakes)),
            (Act::Close, _) => self.overlay = None,
            (Act::Share, _) => {
                let boast = self.id.day().map(|day| Boast {
                    game: self.id.game(),
                    moves: self.id.moves(),
                    tries: Effort::of(world.saves, day).tries(),
                    streak: self.days.streak,
                    is_helped: Effort::of(world.saves, day).is_helped(),
                });
                commands.push(Command::Share(Address::Puzzle(None).text(), boast));
            }
            (Act::Another, _) => commands.push(go(Address::Puzzle(Some(practice::another(self.id, random))))),
            (Act::RetryThinking, _) => self.thinking.forget(commands),
        }
    }

    /// Takes back a wrong move first.
    fn help(&mut self, is_whole_solution: bool, world: &World<'_>, commands: &mut Vec<Command>) {
        let Some(attempt) = &mut self.attempt else { return };
        attempt.retry();
        if !attempt.awaits_move() {
            return;
        }
        let is_covered = self.refusal.take().is_some();
        if is_whole_solution {
            self.hints.skip_to(Stage::Line)
        } else {
            self.hints.ask(is_covered)
        }
        let help = match self.hints.stage() {
            Stage::Unasked | Stage::Nudge => return,
            Stage::Move => Help::Move,
            Stage::Line => Help::Solution,
        };
        commands.extend(self.unsolved_day().map(|day| save(puzzles::take_help(world.saves, day, help))));
    }

    fn unsolved_day(&self) -> Option<u32> {
        self.id.day().filter(|&day| !self.days.has(day))
    }

    fn hear(&mut self, answer: Answer, world: &World<'_>) {
        self.thinking.hear(&answer);
        // A hint that was still on its way when the player moved is for another position.
        if let Some(attempt) = self.attempt.as_ref().filter(|_| self.hints.stage() != Stage::Unasked) {
            self.hints.hear(&answer, &attempt.record, world);
        }
        match answer {
            Answer::Puzzle(setting) => {
                let made = puzzles::attempt(world.saves, self.id).unwrap_or_default();
                self.attempt = Some(Attempt::new(setting, self.id.moves(), made));
            }
            Answer::Defence(chosen, forecast) => {
                self.next = Some((Pending::Defend(chosen, forecast), world.now + BEAT))
            }
            _ => {}
        }
    }

    /// Sounds, speaks and saves the move just made.
    fn report_move(&mut self, world: &World<'_>, commands: &mut Vec<Command>) {
        let Some(attempt) = &self.attempt else { return };
        let Some((&before, action)) = attempt.record.last() else { return };
        let (id, moves, standing) = (self.id, attempt.sound_moves(), attempt.standing());
        // A win on points needs no further move.
        if standing != Standing::Solved || attempt.record.is_over() {
            commands.extend(sounds_of(&before, action));
            commands.push(Command::Announce(Remark::Played(before, action)));
        }
        commands.push(Command::Announce(Remark::Puzzle(standing)));
        (self.refusal, self.hints) = (None, Hints::default());
        commands.push(save(puzzles::note_attempt(world.saves, id, &moves)));
        match (standing, self.unsolved_day()) {
            (Standing::Refuted(_), Some(day)) => commands.push(save(puzzles::fail(world.saves, day))),
            (Standing::Solved, day) => {
                commands.extend(day.map(|day| save(puzzles::solve(world.saves, day, world.date))));
                commands.push(Command::Play(Sound::Win));
                self.next = Some((Pending::Congratulate, world.now + BEAT));
            }
            _ => {}
        }
    }

    fn is_stale(&self, world: &World<'_>) -> bool {
        self.id.day().is_some_and(|day| day != world.today)
            && world.date.abs_diff(self.touched_at) > STILL_AT_WORK
    }

    fn keep_time(&mut self, world: &World<'_>, commands: &mut Vec<Command>) {
        match (self.next.take_if(|next| next.1 <= world.now), &mut self.attempt) {
            (Some((Pending::Defend(chosen, forecast), _)), Some(attempt)) => {
                attempt.defend(chosen, forecast);
                self.report_move(world, commands);
            }
            (Some((Pending::Congratulate, _)), _) => {
                self.overlay = self.overlay.take().or(Some(Overlay::Solved))
            }
            _ => {}
        }
        commands.push(Command::WakeIn(self.next.map_or(DATE_CHECK, |next| next.1 - world.now)));
    }
}

fn save(fact: Fact) -> Command {
    Command::Save(Change::Fact(fact))
}

impl Screen for Puzzle {
    type Act = Act;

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
        (self.today, self.days) = (world.today, world.solved_days());
        if let Some(attempt) = &self.attempt {
            self.hints.advance(attempt.record.position(), None, world, &mut commands);
        }
        let question = match &self.attempt {
            None => Some(Question::Puzzle(self.id)),
            Some(attempt) if attempt.standing() == Standing::Defending => {
                Some(Question::Defence(attempt.record.clone()))
            }
            Some(attempt) => self.thinking.unfinished().or_else(|| self.hints.question(&attempt.record)),
        };
        self.thinking.want(question, world, &mut commands);
        commands
    }
}
