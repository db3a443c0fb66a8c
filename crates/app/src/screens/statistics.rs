//! The statistics: results, stars, lessons and puzzles, kept up with other tabs and the date.

use noughts_game::lessons::LessonId;
use noughts_game::puzzle::stream_games;

use super::friends::Friends;
use super::{Command, DATE_CHECK, Input, Screen, Signal, World};
use crate::saves::lessons;
use crate::saves::puzzles::SolvedDays;
use crate::saves::results::Results;
use crate::saves::stars::Stars;
use crate::saves::streams::History;

#[derive(Default)]
pub struct Statistics {
    pub results: Results,
    pub stars: Stars,
    pub lessons_done: u32,
    /// In the streams, at the first try.
    pub puzzles_solved: u32,
    pub days: SolvedDays,
    pub today: u32,
    pub friends: Friends,
}

impl Statistics {
    pub fn is_empty(&self) -> bool {
        self.results.rounds() == 0
            && self.days.best_streak == 0
            && self.lessons_done + self.puzzles_solved == 0
    }
}

impl Screen for Statistics {
    type Act = ();

    fn update(&mut self, input: Input<()>, world: &World<'_>) -> Vec<Command> {
        let (saves, player) = (world.saves, world.saves.player());
        if input != Input::Signal(Signal::Wake) {
            return Vec::new();
        }
        (self.results, self.stars) = (Results::of(saves, player), Stars::of(saves, player));
        self.lessons_done = LessonId::games()
            .into_iter()
            .flat_map(LessonId::path)
            .filter(|&id| lessons::is_done(saves, id))
            .count() as u32;
        self.puzzles_solved = stream_games().map(|game| History::of(saves, game).solved() as u32).sum();
        (self.days, self.today) = (world.solved_days(), world.today);
        let mut commands = self.friends.refresh(world);
        commands.push(Command::WakeIn(DATE_CHECK));
        commands
    }
}
