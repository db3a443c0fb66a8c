//! Which lessons there are, and the form of their positions. `docs/lessons.md` describes the files.

mod exercise;

pub use exercise::{Exercise, Reply, Turn};

use crate::messages::Idea;
use crate::rules::Game;

/// A line for each lesson, in order: its game, its name, and the coach's ideas that it teaches.
const PATHS: &str = include_str!("../../../../assets/lessons/paths.txt");

/// A lesson that exists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LessonId {
    pub game: Game,
    /// Its place on the game's path, from 1.
    pub number: usize,
    /// Unlike its number, this stays the same when a path grows. No two lessons share one.
    pub name: &'static str,
    ideas: &'static str,
}

impl LessonId {
    /// A game's lessons, in order.
    pub fn path(game: Game) -> Vec<Self> {
        let own = PATHS.lines().filter_map(|line| line.strip_prefix(game.id())?.strip_prefix(' '));
        let lesson = |(number, line): (usize, &'static str)| {
            let (name, ideas) = line.split_once(' ').unwrap_or((line, ""));
            Self { game, number, name, ideas }
        };
        (1..).zip(own).map(lesson).collect()
    }

    /// The games that have a path, in the order that they are offered.
    pub fn games() -> Vec<Game> {
        let mut games: Vec<Game> =
            PATHS.lines().filter_map(|line| Game::from_id(line.split_once(' ')?.0)).collect();
        games.dedup();
        games
    }

    pub fn all() -> impl Iterator<Item = Self> {
        Self::games().into_iter().flat_map(Self::path)
    }

    pub fn numbered(game: Game, number: usize) -> Option<Self> {
        Self::path(game).get(number.checked_sub(1)?).copied()
    }

    /// The lesson that teaches an idea in this game. Forks and forcing moves are the same in Classic's nearest cousins
    /// as in Classic, so their short paths borrow its lessons.
    pub fn on(game: Game, idea: Idea) -> Option<Self> {
        let classic = Game::from_id("classic").filter(|_| matches!(game.id(), "advanced" | "pyramid"));
        let mut lessons = [game].into_iter().chain(classic).flat_map(Self::path);
        lessons.find(|lesson| lesson.ideas().any(|taught| taught == idea.id()))
    }

    /// Whether that is the first of the ideas that it teaches.
    pub fn is_mainly_on(self, idea: Idea) -> bool {
        self.ideas().next() == Some(idea.id())
    }

    pub fn next(self) -> Option<Self> {
        Self::numbered(self.game, self.number + 1)
    }

    fn ideas(self) -> impl Iterator<Item = &'static str> {
        self.ideas.split(' ').filter(|idea| !idea.is_empty())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::address::{Address, BadAddress};
    use crate::testing::game;

    #[test]
    fn every_line_is_a_lesson_with_its_own_name_and_ideas() {
        assert_eq!((LessonId::all().count(), LessonId::games().len()), (PATHS.lines().count(), 7));
        for lesson in LessonId::all() {
            assert_eq!(LessonId::all().filter(|other| other.name == lesson.name).count(), 1, "{lesson:?}");
            for id in lesson.ideas() {
                let idea = Idea::from_id(id).unwrap_or_else(|| panic!("the coach has no idea `{id}`"));
                assert_eq!(LessonId::on(lesson.game, idea), Some(lesson));
            }
        }
    }

    #[test]
    fn an_idea_leads_to_a_lesson_that_is_about_it_or_to_none() {
        let name = |id, idea| LessonId::on(game(id), idea).map(|lesson| lesson.name);
        assert_eq!(name("four-in-a-row", Idea::Block), Some("stop-four"));
        assert_eq!(name("pyramid", Idea::Fork), Some("two-at-once"));
        assert_eq!(name("advanced", Idea::Fork), Some("fork"));
        assert_eq!(name("misere", Idea::Centre), None);
    }

    #[test]
    fn paths_and_lessons_have_addresses() {
        let fork = LessonId::numbered(game("classic"), 3).unwrap();
        for (text, address) in [
            ("#/learn", Address::Learn(None)),
            ("#/learn/misere", Address::Learn(Some(game("misere")))),
            ("#/learn/classic/3", Address::Lesson(fork)),
        ] {
            assert_eq!((Address::parse(text), address.text()), (Ok(address), text.into()));
        }
    }

    #[test]
    fn a_lesson_that_does_not_exist_is_named() {
        assert_eq!(Address::parse("#/learn/chess/1"), Err(BadAddress::UnknownGame("chess".into())));
        for number in ["0", "9", "fork", "99999999999999999999"] {
            let why = BadAddress::NoSuchLesson(game("classic"), number.into());
            assert_eq!(Address::parse(&format!("#/learn/classic/{number}")), Err(why));
        }
    }
}
