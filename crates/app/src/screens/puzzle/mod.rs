//! The puzzle screen: asks the worker for a puzzle and its defences, and records how the player does.

mod attempt;
mod practice;

use noughts_game::address::Address;
use noughts_game::calendar::{NUMBERS_PER_KIND, PuzzleId};
use noughts_game::messages::{Answer, Forecast, Question};
use noughts_game::referee::Millis;
use noughts_game::rules::Move;
use noughts_progress::Fact;

pub use attempt::{Attempt, Standing};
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
/// Midnight does not take the puzzle from someone who has opened or touched it within this many seconds.
const STILL_AT_WORK: Date = 900;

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
    /// Its day, if it counts for that: it was begun on it.
    counts_for: Option<u32>,
    /// Whether it was opened as today's, whichever day that is.
    follows_the_date: bool,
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
    OpenToday,
    RetryThinking,
}

/// Whether a day's puzzle may be seen: its day has come, if only in a place where the player has been.
pub(super) fn is_out(day: u32, world: &World<'_>) -> bool {
    day <= world.today || was_begun(day, world)
}

/// Only a puzzle that was begun on its day is ever saved under that day.
fn was_begun(day: u32, world: &World<'_>) -> bool {
    puzzles::attempt(world.saves, PuzzleId::Daily(day)).is_some()
}

impl Puzzle {
    /// The puzzle with that id, or today's.
    pub fn new(id: Option<PuzzleId>, world: &World<'_>) -> Self {
        let (follows_the_date, id) = (id.is_none(), id.unwrap_or(PuzzleId::Daily(world.today)));
        Self {
            id,
            attempt: None,
            hints: Hints::default(),
            today: world.today,
            days: SolvedDays::default(),
            overlay: None,
            refusal: None,
            thinking: Thinking::default(),
            next: None,
            touched_at: world.date,
            counts_for: id.day().filter(|&day| day == world.today || was_begun(day, world)),
            follows_the_date,
        }
    }

    /// The streak and whether it is solved, unless this is practice.
    pub fn daily(&self) -> Option<Today> {
        self.counts_for.map(|day| Today::of(day, &self.days))
    }

    /// Whether this is another day's puzzle, and today's is still to solve.
    pub fn is_behind(&self) -> bool {
        self.id.day().is_some_and(|day| day != self.today) && !self.days.has(self.today)
    }

    /// What its moves are saved under. A day's puzzle that came too late is practice, numbered beyond the rest.
    fn saved_as(&self) -> PuzzleId {
        match (self.id, self.counts_for) {
            (PuzzleId::Daily(day), None) => PuzzleId::Practice(NUMBERS_PER_KIND + day),
            (id, _) => id,
        }
    }

    /// Saves how far it has got. From then on the address names its day, so that a reload after midnight finds it.
    fn keep(&self, world: &World<'_>, commands: &mut Vec<Command>) {
        let moves = self.attempt.as_ref().map(Attempt::sound_moves).unwrap_or_default();
        // One day's moves are kept at a time, and yesterday's, in a tab left open, must not replace today's.
        if self.counts_for.is_none_or(|day| day >= world.today || !was_begun(world.today, world)) {
            commands.push(save(puzzles::note_attempt(world.saves, self.saved_as(), &moves)));
        }
        commands.push(self.follow());
    }

    fn follow(&self) -> Command {
        Command::Go(Navigation::Follow(Address::Puzzle(Some(self.id)).text()))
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
                let boast = self.counts_for.map(|day| Boast {
                    day,
                    game: self.id.game(),
                    moves: self.id.moves(),
                    tries: Effort::of(world.saves, day).tries(),
                    streak: self.days.streak,
                    is_helped: Effort::of(world.saves, day).is_helped(),
                });
                commands.push(Command::Share(Address::Puzzle(Some(self.id)).text(), boast));
            }
            (Act::Another, _) => commands.push(go(Address::Puzzle(Some(practice::another(self.id, random))))),
            (Act::OpenToday, _) => commands.push(go(Address::Puzzle(None))),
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
        self.keep(world, commands);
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
        self.counts_for.filter(|&day| !self.days.has(day))
    }

    fn hear(&mut self, answer: Answer, world: &World<'_>, commands: &mut Vec<Command>) {
        self.thinking.hear(&answer);
        // A hint that was still on its way when the player moved is for another position.
        if let Some(attempt) = self.attempt.as_ref().filter(|_| self.hints.stage() != Stage::Unasked) {
            self.hints.hear(&answer, &attempt.record, world);
        }
        match answer {
            Answer::Puzzle(setting) => {
                let made = puzzles::attempt(world.saves, self.saved_as());
                self.attempt = Some(Attempt::new(setting, self.id.moves(), made.unwrap_or_default()));
                commands.extend(made.map(|_| self.follow()));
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
        let standing = attempt.standing();
        // A win on points needs no further move.
        if standing != Standing::Solved || attempt.record.is_over() {
            commands.extend(sounds_of(&before, action));
            commands.push(Command::Announce(Remark::Played(before, action)));
        }
        commands.push(Command::Announce(Remark::Puzzle(standing)));
        (self.refusal, self.hints) = (None, Hints::default());
        self.keep(world, commands);
        match (standing, self.unsolved_day()) {
            (Standing::Refuted(_), Some(day)) => commands.push(save(puzzles::fail(world.saves, day))),
            (Standing::Solved, day) => {
                // The time of a late finish would pass for a crossing of the date line, and excuse a missed day.
                let date = if day == Some(world.today) { world.date } else { 0 };
                commands.extend(day.map(|day| save(puzzles::solve(world.saves, day, date))));
                commands.push(Command::Play(Sound::Win));
                self.next = Some((Pending::Congratulate, world.now + BEAT));
            }
            _ => {}
        }
    }

    /// Whether to give way to a new day's puzzle. One that is begun stays until it is solved.
    fn is_stale(&self, world: &World<'_>) -> bool {
        let is_over = |day| day != world.today && (self.days.has(day) || !was_begun(day, world));
        self.follows_the_date
            && self.id.day().is_some_and(is_over)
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
            // An answer may come ahead of the timer, and it puts the timer back.
            Input::Signal(Signal::Wake | Signal::Heard(_)) if self.is_stale(world) => {
                self.thinking.forget(&mut commands);
                commands.push(Command::Go(Navigation::Follow(Address::Puzzle(None).text())));
                *self = Self::new(None, world);
            }
            Input::Act(act) => self.act(act, world, &mut commands),
            Input::Signal(Signal::Heard(answer)) => self.hear(answer, world, &mut commands),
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
