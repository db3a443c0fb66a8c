//! The menu: the rooms that wait, each game's stars and what there is to resume, the day's puzzle, and who is playing.

use noughts_game::rules::Game;
use noughts_progress::PlayerId;

use super::friends::{self, Friends};
use super::{Command, DATE_CHECK, Input, Screen, Signal, World};
use crate::saves::players::{self, Profile};
use crate::saves::puzzles::SolvedDays;
use crate::saves::rounds;
use crate::saves::stars::Stars;

#[derive(Default)]
pub struct Menu {
    pub stars: Stars,
    /// For each game that has any, the address of the latest round that awaits play.
    resumable: Vec<(Game, String)>,
    /// Unknown in the menu that the build writes into the page.
    pub today: Option<Today>,
    /// Empty for someone who plays alone.
    pub players: Vec<Profile>,
    pub player: PlayerId,
    pub friends: Friends,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Today {
    pub number: u32,
    pub is_solved: bool,
    pub streak: u32,
}

#[derive(Clone, Copy)]
pub enum Act {
    SwitchTo(PlayerId),
    Friends(friends::Act),
}

impl Today {
    pub fn of(number: u32, days: &SolvedDays) -> Self {
        Self { number, is_solved: days.has(number), streak: days.streak }
    }
}

impl Menu {
    pub fn resume_address(&self, game: Game) -> Option<&str> {
        self.resumable.iter().find(|waiting| waiting.0 == game).map(|waiting| waiting.1.as_str())
    }
}

impl Screen for Menu {
    type Act = Act;

    fn update(&mut self, input: Input<Act>, world: &World<'_>) -> Vec<Command> {
        let (saves, player) = (world.saves, world.saves.player());
        let mut commands = match input {
            Input::Act(Act::SwitchTo(player)) => vec![Command::Save(players::switch_to(player))],
            Input::Act(Act::Friends(act)) => return self.friends.update(Input::Act(act), world),
            Input::Signal(Signal::Leave) => return Vec::new(),
            Input::Signal(_) => Vec::new(),
        };
        commands.extend(self.friends.refresh(world));
        commands.push(Command::WakeIn(DATE_CHECK));
        let under_way = rounds::under_way(saves, player);
        let latest =
            |game| Some((game, under_way.iter().find(|saved| saved.game() == Some(game))?.address("")?));
        *self = Self {
            stars: Stars::of(saves, player),
            resumable: Game::all().filter_map(latest).collect(),
            today: Some(Today::of(world.today, &world.solved_days())),
            players: Some(players::all(saves)).filter(|players| players.len() > 1).unwrap_or_default(),
            player,
            friends: std::mem::take(&mut self.friends),
        };
        commands
    }
}
