//! The menu: each game's stars and what there is to resume, and the day's puzzle.

use noughts_game::rules::Game;

use super::route::{Interruption, take_up};
use super::{Command, DATE_CHECK, Input, Navigation, Screen, World};
use crate::saves::puzzles::Progress;
use crate::saves::stars::Stars;

#[derive(Default)]
pub struct Menu {
    pub stars: Stars,
    /// Games that await play, the latest first, each with its address.
    resumable: Vec<(Game, String)>,
    /// Unknown in the menu that the build writes into the page.
    pub today: Option<Today>,
    pub interruption: Option<Interruption>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Today {
    pub number: u32,
    pub is_solved: bool,
    pub streak: u32,
}

/// The answers to a conflict.
#[derive(Clone, Copy)]
pub enum Act {
    KeepMyGame,
    OpenTheLink,
}

impl Today {
    pub fn of(number: u32, progress: &Progress) -> Self {
        Self { number, is_solved: progress.is_in_streak(number), streak: progress.streak(number) }
    }
}

impl Menu {
    pub fn new(interruption: Option<Interruption>) -> Self {
        Self { interruption, ..Self::default() }
    }

    pub fn resume_address(&self, game: Game) -> Option<&str> {
        self.resumable.iter().find(|waiting| waiting.0 == game).map(|waiting| waiting.1.as_str())
    }
}

impl Screen for Menu {
    type Act = Act;

    fn update(&mut self, input: Input<Act>, world: &World<'_>) -> Vec<Command> {
        if let (Input::Act(act), Some(Interruption::Conflict(conflict))) = (input, &self.interruption) {
            let round = match act {
                Act::KeepMyGame => &conflict.saved,
                Act::OpenTheLink => {
                    take_up(&conflict.addressed, world);
                    &conflict.addressed.round
                }
            };
            return vec![Command::Go(Navigation::Replace(round.resume_address()))];
        }
        // A page is hidden as it closes, and a notice about damaged data would then never be seen.
        if world.is_hidden && self.today.is_some() {
            return Vec::new();
        }
        world.saves.adopt_version_1();
        let waiting = world.saves.tables().into_iter().filter(|table| table.round.awaits_play());
        self.resumable = waiting.map(|table| (table.round.game(), table.round.resume_address())).collect();
        self.stars = world.saves.stars();
        self.today = Some(Today::of(world.today, &world.saves.load()));
        vec![Command::WakeIn(DATE_CHECK)]
    }
}
