//! Which lessons a player has finished. A finished lesson stays so.

use noughts_game::lessons::LessonId;
use noughts_progress::Fact;

use super::Saves;
use super::notes::Topic;

pub fn is_done(saves: &Saves, lesson: LessonId) -> bool {
    Topic::Lesson.find(&saves.facts, saves.player(), lesson.name).is_some()
}

pub fn finish(saves: &Saves, lesson: LessonId) -> Fact {
    Topic::Lesson.mark(saves.player(), lesson.name)
}
