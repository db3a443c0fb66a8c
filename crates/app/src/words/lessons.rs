//! Lessons, in words. Their titles are in the catalogue, and the rest comes with their positions.

use noughts_game::lessons::{Exercise, LessonId};
use noughts_game::rules::{Move, Position};

use super::board::place;
use super::{by_id, lines, rival};
use crate::say;
use crate::screens::learn::Challenge;

pub fn lesson_title(lesson: LessonId) -> String {
    by_id(&["lesson.", lesson.name].concat())
}

pub fn challenge(challenge: Challenge) -> String {
    let level = rival(challenge.level, challenge.game);
    if challenge.draw_is_enough() {
        say!("learn.hold", level = level)
    } else {
        say!("learn.beat", level = level)
    }
}

/// What one lesson says, from the lessons' file in one language.
pub struct LessonWords {
    file: String,
    lesson: LessonId,
}

impl LessonWords {
    pub fn new(file: String, lesson: LessonId) -> Self {
        Self { file, lesson }
    }

    fn find(&self, kind: &str, name: &str) -> Option<String> {
        let key = [kind, ".", name].concat();
        lines::read(&self.file).flatten().find(|line| line.key == key).map(|line| line.message.into())
    }

    fn reply(&self, name: &str) -> String {
        self.find("reply", name).unwrap_or_default()
    }

    pub fn idea(&self) -> String {
        self.find("idea", self.lesson.name).unwrap_or_default()
    }

    pub fn task(&self, exercise: &Exercise) -> String {
        let (goal, number) = exercise.goal_parts();
        self.find("task", goal).unwrap_or_default().replace("{number}", number)
    }

    pub fn praise(&self, is_solved: bool) -> String {
        self.reply(if is_solved { "solved" } else { "go-on" })
    }

    pub fn finished(&self) -> String {
        self.reply(if self.lesson.next().is_some() { "lesson-done" } else { "path-done" })
    }

    pub fn too_slow(&self) -> String {
        self.reply("too-slow")
    }

    /// `lost_after` counts both sides' moves, where the punishment goes on until the pupil has lost.
    pub fn miss(&self, exercise: &Exercise, lost_after: Option<usize>) -> String {
        match lost_after {
            Some(1) => self.reply("own-line"),
            Some(2) => self.reply("loses-now"),
            Some(_) => self.reply("loses-later"),
            None => self.find("miss", exercise.goal_parts().0).unwrap_or_default(),
        }
    }

    pub fn give_away(&self, position: &Position, chosen: Move) -> String {
        self.reply("play").replace("{place}", &place(position, chosen))
    }
}
