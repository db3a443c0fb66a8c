//! Works out the answers to the lessons' positions, and writes them under each.

mod answers;
mod brute_force;
mod candidates;
mod goal;
#[cfg(test)]
mod pupil;
#[cfg(test)]
mod tests;

use std::io;

use noughts_game::lessons::{Exercise, LessonId};

use crate::files;
use answers::Teacher;
pub use candidates::{Wanted, print_candidates};

const POSITIONS: &str = "assets/lessons/positions.txt";

pub fn answer() -> io::Result<()> {
    files::write_atomically(POSITIONS, answered(&files::read_text(POSITIONS)?)?.as_bytes())
}

fn answered(positions: &str) -> io::Result<String> {
    let mut text = String::new();
    for lesson in LessonId::all() {
        let fault = |why: &str| io::Error::other(format!("{POSITIONS}: the lesson `{}` {why}", lesson.name));
        let exercises = Exercise::read_all(positions, lesson);
        let mut teacher = Teacher::new(lesson.game);
        text += &format!("lesson {}\n", lesson.name);
        for mut exercise in exercises.ok_or_else(|| fault("has no positions, or one that is not legal"))? {
            let goal = goal::Goal::named(&exercise.goal);
            let goal = goal.ok_or_else(|| fault(&format!("has the unknown goal `{}`", exercise.goal)))?;
            exercise.turns = teacher.turns(goal, exercise.start.position(), &[]);
            text += &exercise.to_string();
        }
        text.push('\n');
    }
    text.pop();
    Ok(text)
}
