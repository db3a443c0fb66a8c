//! The statistics: results, stars and the puzzle's streak, kept up with other tabs and the date.

use super::friends::Friends;
use super::{Command, DATE_CHECK, Input, Screen, Signal, World};
use crate::saves::puzzles::SolvedDays;
use crate::saves::results::Results;
use crate::saves::stars::Stars;

#[derive(Default)]
pub struct Statistics {
    pub results: Results,
    pub stars: Stars,
    pub days: SolvedDays,
    pub today: u32,
    pub friends: Friends,
}

impl Screen for Statistics {
    type Act = ();

    fn update(&mut self, input: Input<()>, world: &World<'_>) -> Vec<Command> {
        let (saves, player) = (world.saves, world.saves.player());
        if input != Input::Signal(Signal::Wake) {
            return Vec::new();
        }
        (self.results, self.stars) = (Results::of(saves, player), Stars::of(saves, player));
        (self.days, self.today) = (world.solved_days(), world.today);
        let mut commands = self.friends.refresh(world);
        commands.push(Command::WakeIn(DATE_CHECK));
        commands
    }
}
