//! A lesson: one idea, and then its positions in turn. Every answer comes from the lessons' file, so it needs no worker.

mod attempt;
#[cfg(test)]
mod tests;

use noughts_game::address::Address;
use noughts_game::lessons::{Exercise, LessonId};
use noughts_game::messages::Grade;
use noughts_game::rules::Move;

pub use attempt::{Answer, Attempt, Help};

use super::learn::Challenge;
use super::{Command, Input, Navigation, Remark, Screen, Sound, Step, World};
use crate::saves::aids::Aid;
use crate::saves::lessons;
use crate::words::LessonWords;

pub struct Lesson {
    pub id: LessonId,
    pub challenge: Challenge,
    /// Absent until the file has come.
    pub course: Option<Course>,
    pub has_failed: bool,
    pub is_read_aloud: bool,
}

/// A lesson that has its positions and its words.
pub struct Course {
    pub words: LessonWords,
    pub exercises: Vec<Exercise>,
    /// Which of them is on the board, from 0.
    pub index: usize,
    pub attempt: Attempt,
}

#[derive(Clone)]
pub enum Act {
    /// The lessons' file in the player's language, unless it did not come.
    Loaded(Option<String>),
    Reload,
    Press(Move),
    Hint,
    /// From a solved position to the next, the next lesson, or the level to beat.
    Next,
    /// Says the coach's words and the task again.
    Repeat,
    /// Sets the position up again.
    Again,
    Back,
}

impl Course {
    fn read(file: String, lesson: LessonId) -> Option<Self> {
        let exercises = Exercise::read_all(&file, lesson)?;
        let attempt = Attempt::new(exercises[0].clone());
        Some(Self { words: LessonWords::new(file, lesson), exercises, index: 0, attempt })
    }

    /// How many positions are solved.
    pub fn solved(&self) -> usize {
        self.index + usize::from(self.attempt.is_solved())
    }

    pub fn is_finished(&self) -> bool {
        self.solved() == self.exercises.len()
    }

    /// What the coach has to say now.
    pub fn remark(&self) -> Remark {
        match self.attempt.refusal {
            Some(refusal) => Remark::Refused(refusal.why),
            None => Remark::Lesson(self.message()),
        }
    }

    fn message(&self) -> String {
        let (words, attempt) = (&self.words, &self.attempt);
        match (attempt.answer, attempt.suggested()) {
            _ if self.is_finished() => words.finished(),
            (Some(Answer { grade: Grade::Best, .. }), _) => words.praise(attempt.is_solved()),
            (Some(Answer { grade: Grade::Better, .. }), _) => words.too_slow(),
            (Some(Answer { lost_after, .. }), _) => words.miss(&attempt.exercise, lost_after),
            (None, Some(chosen)) => words.give_away(attempt.shown().position(), chosen),
            (None, None) => words.idea(),
        }
    }

    fn open(&mut self, index: usize, step: &mut Step<'_>) {
        (self.index, self.attempt) = (index, Attempt::new(self.exercises[index].clone()));
        step.announce(Remark::Lesson(self.words.task(&self.attempt.exercise)));
    }
}

impl Lesson {
    pub fn new(id: LessonId, world: &World<'_>) -> Self {
        Self {
            id,
            challenge: Challenge::of(id.game, world.saves),
            course: None,
            has_failed: false,
            is_read_aloud: false,
        }
    }

    pub fn is_loading(&self) -> bool {
        self.course.is_none() && !self.has_failed
    }

    /// Whether there is now something new to say.
    fn act(&mut self, act: Act, step: &mut Step<'_>) -> bool {
        match (act, &mut self.course) {
            (Act::Back, _) => step.go(Navigation::Up(Address::Learn(Some(self.id.game)).text())),
            (Act::Reload, _) => self.has_failed = false,
            (Act::Loaded(file), None) => {
                self.course = file.and_then(|file| Course::read(file, self.id));
                self.has_failed = self.course.is_none();
                if let Some(course) = &mut self.course {
                    step.announce(Remark::Lesson(course.words.idea()));
                    course.open(lessons::place(step.world.saves, self.id) % course.exercises.len(), step);
                }
            }
            (Act::Repeat, Some(course)) => {
                step.announce(course.remark());
                step.announce(Remark::Lesson(course.words.task(&course.attempt.exercise)));
            }
            (Act::Again, Some(course)) => course.open(course.index, step),
            (Act::Press(_), Some(course)) if course.attempt.is_answer_new(step.world.now) => {}
            // Those who cannot read the button go on by a press on the board.
            (Act::Press(_), Some(course)) if course.attempt.is_solved() && !course.attempt.is_showing() => {
                return self.act(Act::Next, step);
            }
            (Act::Next, Some(course)) if course.is_finished() => {
                let lesson = self.id.next().map(|next| Address::Lesson(next).text());
                step.go(Navigation::Replace(lesson.unwrap_or_else(|| self.challenge.address())));
            }
            (Act::Next, Some(course)) if course.attempt.is_solved() => course.open(course.index + 1, step),
            (Act::Press(chosen), Some(course)) => {
                let has_moved = course.attempt.press(chosen, step.world, &mut step.commands);
                if has_moved && course.attempt.is_solved() {
                    let (saves, is_finished) = (step.world.saves, course.is_finished());
                    let next = course.solved() % course.exercises.len();
                    step.save_all([lessons::keep_place(saves, self.id, next)]);
                    step.save_all(is_finished.then(|| lessons::finish(saves, self.id)));
                    step.commands.push(Command::Play(if is_finished { Sound::Star } else { Sound::Win }));
                }
                return has_moved;
            }
            (Act::Hint, Some(course)) if !course.attempt.is_solved() => {
                course.attempt.hint(Aid::Helper.is_on(step.world.saves, step.world.saves.player()));
                return true;
            }
            _ => {}
        }
        false
    }
}

impl Screen for Lesson {
    type Act = Act;

    fn update(&mut self, input: Input<Act>, world: &World<'_>) -> Vec<Command> {
        let mut step = Step::new(world);
        self.is_read_aloud = self.is_read_aloud(world.saves);
        let has_news = if let Input::Act(act) = input { self.act(act, &mut step) } else { false };
        if let Some(course) = &mut self.course {
            course.attempt.advance(world, &mut step.commands);
            if has_news {
                step.announce(course.remark());
            }
        }
        step.commands
    }
}
