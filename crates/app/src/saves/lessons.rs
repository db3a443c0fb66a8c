//! Which lessons a player has finished, and where they stand in each. A finished lesson stays so.

use noughts_game::lessons::LessonId;
use noughts_progress::Fact;

use super::Saves;
use super::notes::Topic;

pub fn is_done(saves: &Saves, lesson: LessonId) -> bool {
    Topic::Lesson.find(&saves.facts, saves.player(), lesson.name).is_some()
}

/// The position to open at, from 0.
pub fn place(saves: &Saves, lesson: LessonId) -> usize {
    let note = Topic::Lesson.find(&saves.facts, saves.player(), place_name(lesson));
    note.and_then(|note| note.text.parse().ok()).unwrap_or(0)
}

pub fn keep_place(saves: &Saves, lesson: LessonId, index: usize) -> Fact {
    Topic::Lesson.revised(&saves.facts, saves.player(), place_name(lesson), index.to_string())
}

fn place_name(lesson: LessonId) -> String {
    [lesson.name, ".at"].concat()
}

pub fn finish(saves: &Saves, lesson: LessonId) -> Fact {
    Topic::Lesson.mark(saves.player(), lesson.name)
}
