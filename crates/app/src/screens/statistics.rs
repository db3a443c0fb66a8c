//! The statistics: results, stars and the puzzle's streak, kept up with other tabs and the date.

use super::{Command, DATE_CHECK, Input, Screen, World};
use crate::saves::puzzles::Progress;
use crate::saves::results::Results;
use crate::saves::stars::Stars;

#[derive(Default)]
pub struct Statistics {
    pub results: Results,
    pub stars: Stars,
    pub puzzles: Progress,
    pub today: u32,
}

impl Screen for Statistics {
    type Act = ();

    fn update(&mut self, _input: Input<()>, world: &World<'_>) -> Vec<Command> {
        let saves = world.saves;
        *self =
            Self { results: saves.load(), stars: saves.stars(), puzzles: saves.load(), today: world.today };
        vec![Command::WakeIn(DATE_CHECK)]
    }
}
