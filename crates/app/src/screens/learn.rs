//! Learn: each game's path of lessons, how far along it the player is, and the level that waits at its end.

use noughts_game::address::{Address, Level, Match, Opponent, Setup};
use noughts_game::lessons::LessonId;
use noughts_game::record::Record;
use noughts_game::rules::{Game, Mark, Options, Position};

use super::friends::Friends;
use super::{Command, Input, Screen, Signal, World};
use crate::saves::stars::{LADDER, Stars, draw_is_enough};
use crate::saves::{Saves, lessons};

#[derive(Default)]
pub struct Learn {
    pub paths: Vec<Path>,
    pub friends: Friends,
}

pub struct Path {
    pub game: Game,
    /// Each with whether it is done.
    pub lessons: Vec<(LessonId, bool)>,
    pub challenge: Challenge,
}

/// The level to beat: the one above the player's highest star.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Challenge {
    pub game: Game,
    pub level: Level,
    /// Only the top level is ever offered with its star already won.
    pub is_met: bool,
}

impl Path {
    fn of(game: Game, saves: &Saves) -> Self {
        let lessons = LessonId::path(game).into_iter().map(|id| (id, lessons::is_done(saves, id))).collect();
        Self { game, lessons, challenge: Challenge::of(game, saves) }
    }

    pub fn done(&self) -> usize {
        self.lessons.iter().filter(|lesson| lesson.1).count()
    }

    /// The first lesson that is still to do.
    pub fn next(&self) -> Option<LessonId> {
        self.lessons.iter().find(|lesson| !lesson.1).map(|lesson| lesson.0)
    }

    pub fn is_under_way(&self) -> bool {
        self.done() > 0 && self.next().is_some()
    }
}

impl Challenge {
    pub fn of(game: Game, saves: &Saves) -> Self {
        let stars = Stars::of(saves, saves.player());
        let above = LADDER.iter().rposition(|&level| stars.has(game, level)).map_or(0, |highest| highest + 1);
        Self { game, level: *LADDER.get(above).unwrap_or(&Level::Perfect), is_met: above == LADDER.len() }
    }

    pub fn draw_is_enough(self) -> bool {
        draw_is_enough(self.level, &Position::new(self.game, Options::default()))
    }

    pub fn address(self) -> String {
        let setup = Setup::new(Opponent::Computer(self.level), Mark::X, false);
        Address::Play(Match::new(setup, Record::new(self.game, Options::default()))).text()
    }
}

impl Screen for Learn {
    type Act = ();

    fn update(&mut self, input: Input<()>, world: &World<'_>) -> Vec<Command> {
        if input != Input::Signal(Signal::Wake) {
            return Vec::new();
        }
        self.paths = LessonId::games().into_iter().map(|game| Path::of(game, world.saves)).collect();
        self.friends.refresh(world)
    }
}
