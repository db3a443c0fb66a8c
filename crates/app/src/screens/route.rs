//! Which screen an address opens.

use noughts_game::address::{Address, BadAddress, LiveAddress, Match};
use noughts_game::calendar::PuzzleId;
use noughts_game::rules::Game;

use super::World;
use super::play::Opening;
use crate::round::Round;
use crate::saves::arrival::Arrival;
use crate::saves::tables::Table;

#[derive(Clone, Debug, PartialEq)]
pub enum Route {
    Menu(Option<Interruption>),
    Choices(Game),
    Play(Opening),
    Review(Match),
    /// With no id, today's puzzle.
    Puzzle(Option<PuzzleId>),
    Mistakes,
    Live(LiveAddress),
    Join,
    MyGames,
    Statistics,
    Settings,
    Farewell,
}

/// Why an address led to the menu instead.
#[derive(Clone, Debug, PartialEq)]
pub enum Interruption {
    Problem(BadAddress),
    Conflict(Box<Conflict>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Conflict {
    pub saved: Round,
    pub addressed: Table,
}

impl Route {
    /// `is_revisit` says that this tab has shown the address before.
    pub fn to(fragment: &str, is_revisit: bool, world: &World<'_>) -> Self {
        world.saves.adopt_version_1();
        let fresh = |played: &Match| Round::addressed(played, world.new_round_id(), world.date);
        match Address::parse(fragment) {
            Err(why) => Self::Menu(Some(Interruption::Problem(why))),
            Ok(Address::Menu) => Self::Menu(None),
            Ok(Address::Choices(game)) => Self::Choices(game),
            Ok(Address::Play(played)) => {
                Self::after(world.saves.arrive(&played, fresh(&played), is_revisit), world)
            }
            Ok(Address::Retry(played)) => Self::Play(Opening::Practice(fresh(&played))),
            Ok(Address::Review(played)) => Self::Review(played),
            Ok(Address::Puzzle(id)) => Self::Puzzle(id),
            Ok(Address::Mistakes) => Self::Mistakes,
            Ok(Address::Live(live)) => Self::Live(live),
            Ok(Address::Join) => Self::Join,
            Ok(Address::MyGames) => Self::MyGames,
            Ok(Address::Statistics) => Self::Statistics,
            Ok(Address::Settings) => Self::Settings,
            Ok(Address::Farewell) => Self::Farewell,
        }
    }

    fn after(arrival: Arrival, world: &World<'_>) -> Self {
        match arrival {
            Arrival::Resume(table) => Self::Play(Opening::Table(table)),
            Arrival::Open(table) => {
                world.saves.shelve_score(&table);
                take_up(&table, world);
                Self::Play(Opening::Table(table))
            }
            Arrival::Visit(round) => Self::Play(Opening::Visit(round)),
            Arrival::Conflict { saved, addressed } => {
                Self::Menu(Some(Interruption::Conflict(Box::new(Conflict { saved: *saved, addressed }))))
            }
        }
    }
}

/// Saves a round that has just arrived. A friend's link may bring its last move, and then it counts here too.
pub(super) fn take_up(table: &Table, world: &World<'_>) {
    world.saves.open_table(table);
    world.saves.count(&table.round);
}
