//! What a screen has asked of the worker, and whether to go on expecting an answer.

use noughts_game::messages::{Answer, Question};
use noughts_game::referee::{Clock, Millis};

use super::{Command, World};

/// A worker that is killed says nothing, so this much silence counts as failure, until an answer proves otherwise.
const PATIENCE: Millis = 20_000;

#[derive(Default)]
pub struct Thinking {
    asked: Option<Question>,
    /// Off unless an answer is awaited.
    patience: Clock,
    has_failed: bool,
}

impl Thinking {
    /// Says what the screen needs now. Asking the same again does nothing; anything else cancels work in hand.
    pub fn want(&mut self, question: Option<Question>, world: &World<'_>, commands: &mut Vec<Command>) {
        if question != self.asked {
            self.forget(commands);
            if let Some(question) = &question {
                commands.push(Command::Ask(question.clone()));
                self.patience = Clock::Paused { left: PATIENCE };
            }
            self.asked = question;
        }
        self.go_on_waiting(world, commands);
    }

    pub fn has_asked(&self) -> bool {
        self.asked.is_some()
    }

    /// As for wanting the same again.
    pub fn go_on_waiting(&mut self, world: &World<'_>, commands: &mut Vec<Command>) {
        // A hidden page's worker may be put to sleep.
        self.patience = self.patience.set_running(!world.is_hidden, world.now);
        match self.patience.left(world.now) {
            Some(0) => self.has_failed = true,
            Some(left) if !world.is_hidden => commands.push(Command::WakeIn(left)),
            _ => {}
        }
    }

    /// Lets the next [`Thinking::want`] ask the same question again.
    pub fn forget(&mut self, commands: &mut Vec<Command>) {
        if self.patience != Clock::Off {
            commands.push(Command::StopThinking);
        }
        *self = Self::default();
    }

    /// Notes an answer, and gives the question that it is to.
    pub fn hear(&mut self, answer: &Answer) -> Option<&Question> {
        self.has_failed = false;
        self.patience = if *answer == Answer::Done { Clock::Off } else { Clock::Paused { left: PATIENCE } };
        self.asked.as_ref()
    }

    pub fn fail(&mut self) {
        self.has_failed = std::mem::take(&mut self.patience) != Clock::Off;
    }

    /// The question in hand while answers are still to come. Wanting this lets the worker finish, and so be kept.
    pub fn unfinished(&self) -> Option<Question> {
        self.asked.clone().filter(|_| self.patience != Clock::Off || self.has_failed)
    }

    pub fn has_failed(&self) -> bool {
        self.has_failed
    }
}
