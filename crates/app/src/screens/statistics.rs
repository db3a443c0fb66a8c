//! The statistics: results, stars and the puzzle's streak, kept up with other tabs and the date.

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
}

impl Screen for Statistics {
    type Act = ();

    fn update(&mut self, input: Input<()>, world: &World<'_>) -> Vec<Command> {
        let (saves, player) = (world.saves, world.saves.player());
        if input == Input::Signal(Signal::Wake) {
            let (results, stars) = (Results::of(saves, player), Stars::of(saves, player));
            *self = Self { results, stars, days: world.solved_days(), today: world.today };
        }
        vec![Command::WakeIn(DATE_CHECK)]
    }
}
