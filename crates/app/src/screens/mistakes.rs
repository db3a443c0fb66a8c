//! Your mistakes: the positions in which the player went wrong, each asked until it is solved, and then twice more.

use noughts_game::address::{Address, Match};
use noughts_game::messages::Answer;
use noughts_game::symmetry::mirrored;

use super::quiz::{self, Quiz};
use super::sifter::{Mistake, Sifter};
use super::{Command, Input, Navigation, Screen, Signal, Thinking, World};
use crate::saves::{Change, rounds};

pub struct Mistakes {
    pub sifter: Sifter,
    pub thinking: Thinking,
    /// How many of the positions found have been asked or passed by.
    passed: usize,
    /// The key of the position to begin at, until it is reached.
    from: Option<String>,
    pub current: Option<Exercise>,
    pub today: u32,
}

pub struct Exercise {
    pub mistake: Mistake,
    pub quiz: Quiz,
    /// The whole round, as it was played.
    pub played: Match,
    pub is_mirrored: bool,
    pub is_solved: bool,
}

#[derive(Clone, Copy)]
pub enum Act {
    Quiz(quiz::Act),
    Next,
    OpenGame,
    RetryThinking,
}

impl Exercise {
    fn new(mistake: &Mistake, world: &World<'_>) -> Option<Self> {
        let saved = rounds::ending(world.saves, mistake.round)?;
        let (played, is_own) = (saved.replayed()?.played(), saved.start()?.own_mark().is_some());
        let is_mirrored = mistake.learnt.times > 0;
        let record = if is_mirrored { mirrored(&played.record) } else { played.record.clone() };
        let quiz = (1..=record.len())
            .contains(&mistake.ply)
            .then(|| Quiz::unjudged(&record, mistake.ply, is_own))?;
        Some(Self { mistake: mistake.clone(), quiz, played, is_mirrored, is_solved: false })
    }
}

impl Mistakes {
    pub fn new(from: Option<String>, world: &World<'_>) -> Self {
        let (sifter, thinking) = (Sifter::new(world), Thinking::default());
        Self { sifter, thinking, passed: 0, from, current: None, today: world.today }
    }

    /// Whether any was passed over, and so will come back.
    pub fn has_unsolved(&self) -> bool {
        self.sifter.found.iter().any(|mistake| mistake.learnt.due_in(self.today) == Some(0))
    }

    /// The next position that is due, if it can be found without the worker.
    fn next(&mut self, world: &World<'_>) -> Option<Exercise> {
        loop {
            if let Some(mistake) = self.sifter.found.get(self.passed) {
                self.passed += 1;
                self.from.take_if(|from| *from == mistake.key);
                let is_due = self.from.is_none() && mistake.learnt.due_in(world.today) == Some(0);
                if let Some(exercise) = is_due.then(|| Exercise::new(mistake, world)).flatten() {
                    return Some(exercise);
                }
            } else if self.sifter.is_finished() && self.from.take().is_some() {
                // Its round has been deleted, or is another player's.
                self.passed = 0;
            } else if !self.sifter.step(world) {
                return None;
            }
        }
    }

    /// Coming back, or reloading, then finds the same position.
    fn follow(&self) -> Command {
        let key = self.current.as_ref().map(|exercise| exercise.mistake.key.clone());
        Command::Go(Navigation::Follow(Address::Mistakes(key).text()))
    }

    /// Finding it after a wrong answer does not count, or trying every square would.
    fn note_solving(&mut self, world: &World<'_>, commands: &mut Vec<Command>) {
        let is_newly_solved = |exercise: &&mut Exercise| {
            !exercise.is_solved && exercise.quiz.is_solved() && exercise.quiz.misses == 0
        };
        let Some(exercise) = self.current.as_mut().filter(is_newly_solved) else { return };
        let learnt = exercise.mistake.learnt.solved(world.today);
        (exercise.is_solved, exercise.mistake.learnt, self.sifter.found[self.passed - 1].learnt) =
            (true, learnt, learnt);
        commands.push(Command::Save(Change::Fact(learnt.note(world.saves, &exercise.mistake.key))));
    }
}

impl Screen for Mistakes {
    type Act = Act;

    fn update(&mut self, input: Input<Act>, world: &World<'_>) -> Vec<Command> {
        let mut commands = Vec::new();
        let is_next = matches!(input, Input::Act(Act::Next));
        match (input, &mut self.current) {
            (Input::Act(Act::Quiz(act)), Some(exercise)) => exercise.quiz.act(act, &mut commands),
            (Input::Act(Act::Next), Some(_)) => {
                self.thinking.forget(&mut commands);
                self.current = None;
            }
            (Input::Act(Act::OpenGame), Some(Exercise { played, mistake, .. })) => {
                commands
                    .push(Command::Go(Navigation::Push(Address::Moment(played.clone(), mistake.ply).text())));
            }
            (Input::Act(Act::RetryThinking), _) => self.thinking.forget(&mut commands),
            (Input::Signal(Signal::Heard(answer)), Some(exercise)) => {
                self.thinking.hear(&answer);
                exercise.quiz.hear(&answer, world.now, &mut commands);
                // A review begins with the last move, which is the only one that is wanted here.
                if matches!(answer, Answer::Judgement(_)) {
                    self.thinking.forget(&mut commands);
                }
            }
            (Input::Signal(Signal::Heard(answer)), None) => {
                self.sifter.hear(&answer, &mut self.thinking, world, &mut commands)
            }
            (Input::Signal(Signal::ThinkerFailed), _) => self.thinking.fail(),
            _ => {}
        }
        self.today = world.today;
        if self.current.is_none() {
            self.current = self.next(world);
            // The first position needs no name: it is the one that the plain address opens.
            if is_next || self.current.is_some() && self.passed > 1 {
                commands.push(self.follow());
            }
        }
        if let Some(exercise) = &mut self.current {
            exercise.quiz.advance(world, &mut commands);
        }
        self.note_solving(world, &mut commands);
        let question =
            self.current.as_ref().map_or_else(|| self.sifter.question(), |exercise| exercise.quiz.question());
        self.thinking.want(question.or_else(|| self.thinking.unfinished()), world, &mut commands);
        commands
    }
}
