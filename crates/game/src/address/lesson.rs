//! What follows `#/learn/`: a game, and perhaps the number of one of its lessons.

use super::{Address, BadAddress};
use crate::fields::excerpt;
use crate::lessons::LessonId;

pub(super) fn read(page: &str) -> Result<Address, BadAddress> {
    let (name, number) = page.split_once('/').unwrap_or((page, ""));
    let game = LessonId::games().into_iter().find(|game| game.id() == name);
    let game = game.ok_or_else(|| BadAddress::UnknownGame(excerpt(name)))?;
    if number.is_empty() {
        return Ok(Address::Learn(Some(game)));
    }
    let lesson = number.parse().ok().and_then(|number| LessonId::numbered(game, number));
    lesson.map(Address::Lesson).ok_or_else(|| BadAddress::NoSuchLesson(game, excerpt(number)))
}
