//! The screen of a day's puzzle or a numbered one: asks the worker for it, and records how the player does.

pub mod home;
mod practice;
pub mod solving;
pub mod stream;

use noughts_game::address::Address;
use noughts_game::calendar::{NUMBERS_PER_KIND, PuzzleId};
use noughts_game::messages::{Answer, Question};
use noughts_game::puzzle::{Attempt, Standing};
use noughts_game::referee::Millis;
use noughts_progress::Fact;

pub use practice::Practice;

use super::hints::Stage;
use super::menu::Today;
use super::{Boast, Command, DATE_CHECK, Input, Navigation, Screen, Shared, Signal, Unsent, World};
use crate::round::Date;
use crate::saves::Change;
use crate::saves::puzzles::{self, Effort, Help, SolvedDays};
use solving::{BEAT, Event, Solving};

/// Midnight does not take the puzzle from someone who has opened or touched it within this many seconds.
const STILL_AT_WORK: Date = 900;

pub struct Puzzle {
    pub id: PuzzleId,
    pub solving: Solving,
    pub today: u32,
    pub days: SolvedDays,
    pub overlay: Option<Overlay>,
    congratulations_at: Option<Millis>,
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

#[derive(Clone)]
pub enum Act {
    Solve(solving::Act),
    Open(Overlay),
    Practise(Practice),
    OpenMistakes,
    Close,
    Share,
    Another,
    OpenToday,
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
            solving: Solving::default(),
            today: world.today,
            days: SolvedDays::default(),
            overlay: None,
            congratulations_at: None,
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
        let moves = self.solving.sound_moves();
        // One day's moves are kept at a time, and yesterday's, in a tab left open, must not replace today's.
        if self.counts_for.is_none_or(|day| day >= world.today || !was_begun(world.today, world)) {
            commands.push(save(puzzles::note_attempt(world.saves, self.saved_as(), &moves)));
        }
        commands.push(self.follow());
    }

    fn follow(&self) -> Command {
        Command::Go(Navigation::Follow(Address::Puzzle(Some(self.id)).text()))
    }

    fn act(&mut self, act: Act, world: &World<'_>, commands: &mut Vec<Command>) {
        self.touched_at = world.date;
        let go = |address: Address| Command::Go(Navigation::Replace(address.text()));
        let random = world.entropy as u32 % 1000;
        if !matches!(act, Act::Solve(_)) {
            self.solving.hints.interrupt();
        }
        match act {
            Act::Solve(act) => {
                let event = self.solving.act(act, world, commands);
                self.record(event, world, commands);
            }
            Act::Open(overlay) => self.overlay = Some(overlay),
            Act::Practise(kind) => commands.push(go(Address::Puzzle(Some(kind.first_from(random))))),
            Act::OpenMistakes => commands.push(go(Address::Mistakes(None))),
            Act::Close => self.overlay = None,
            Act::Share => {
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
            Act::Another => commands.push(go(Address::Puzzle(Some(practice::another(self.id, random))))),
            Act::OpenToday => commands.push(go(Address::Puzzle(None))),
        }
    }

    fn unsolved_day(&self) -> Option<u32> {
        self.counts_for.filter(|&day| !self.days.has(day))
    }

    fn hear(&mut self, answer: Answer, world: &World<'_>, commands: &mut Vec<Command>) {
        self.solving.hear(&answer, world, commands);
        if let Answer::Puzzle(setting) = answer {
            let made = puzzles::attempt(world.saves, self.saved_as());
            self.solving.attempt = Some(Attempt::new(setting, self.id.aim(), made.unwrap_or_default()));
            commands.extend(made.map(|_| self.follow()));
        }
    }

    /// Saves what has just happened.
    fn record(&mut self, event: Option<Event>, world: &World<'_>, commands: &mut Vec<Command>) {
        let Some(event) = event else { return };
        self.keep(world, commands);
        match event {
            Event::Moved(Standing::Solved) => self.congratulations_at = Some(world.now + BEAT),
            Event::Moved(Standing::Start(_)) => (self.overlay, self.congratulations_at) = (None, None),
            _ => {}
        }
        let Some(day) = self.unsolved_day() else { return };
        // The time of a late finish would pass for a crossing of the date line, and excuse a missed day.
        let date = if day == world.today { world.date } else { 0 };
        commands.push(save(match event {
            Event::Moved(Standing::Refuted(_)) => puzzles::fail(world.saves, day),
            Event::Moved(Standing::Solved) => puzzles::solve(world.saves, day, date),
            Event::Helped(Stage::Move) => puzzles::take_help(world.saves, day, Help::Move),
            Event::Helped(Stage::Line) => puzzles::take_help(world.saves, day, Help::Solution),
            _ => return,
        }));
    }

    /// Whether to give way to a new day's puzzle. One that is begun stays until it is solved.
    fn is_stale(&self, world: &World<'_>) -> bool {
        let is_over = |day| day != world.today && (self.days.has(day) || !was_begun(day, world));
        self.follows_the_date
            && self.id.day().is_some_and(is_over)
            && world.date.abs_diff(self.touched_at) > STILL_AT_WORK
    }

    fn keep_time(&mut self, world: &World<'_>, commands: &mut Vec<Command>) {
        let event = self.solving.keep_time(world, commands);
        self.record(event, world, commands);
        if self.congratulations_at.take_if(|time| *time <= world.now).is_some() {
            self.overlay = self.overlay.take().or(Some(Overlay::Solved));
        }
        commands.push(Command::WakeIn(self.congratulations_at.map_or(DATE_CHECK, |time| time - world.now)));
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
                self.solving.clear(&mut commands);
                commands.push(Command::Go(Navigation::Follow(Address::Puzzle(None).text())));
                *self = Self::new(None, world);
            }
            Input::Act(act) => self.act(act, world, &mut commands),
            Input::Signal(Signal::Heard(answer)) => self.hear(answer, world, &mut commands),
            Input::Signal(Signal::ThinkerFailed) => self.solving.thinking.fail(),
            Input::Signal(Signal::Shared(Shared::Unsent(unsent))) => {
                self.overlay = Some(Overlay::Link(unsent))
            }
            Input::Signal(_) => {}
        }
        self.keep_time(world, &mut commands);
        (self.today, self.days) = (world.today, world.solved_days());
        self.solving.think(Some(Question::Puzzle(self.id)), world, &mut commands);
        commands
    }
}
