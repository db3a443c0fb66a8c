//! A room's last rounds, as this device has counted them.

use noughts_game::live::{Code, KEPT_ROUNDS};
use noughts_progress::PlayerId;

use super::my_games::Row;
use super::{Command, Input, Screen, Signal, World};
use crate::saves::friends;

/// How many are listed until the player asks for all.
const FIRST_FEW: usize = 6;

pub struct LastRounds {
    player: PlayerId,
    code: Code,
    /// The latest first.
    pub rows: Vec<Row>,
    /// How many more there are.
    pub hidden: usize,
    shows_all: bool,
}

#[derive(Clone, Copy)]
pub struct ShowAll;

impl LastRounds {
    pub fn new(player: PlayerId, code: Code) -> Self {
        Self { player, code, rows: Vec::new(), hidden: 0, shows_all: false }
    }
}

impl Screen for LastRounds {
    type Act = ShowAll;

    fn update(&mut self, input: Input<ShowAll>, world: &World<'_>) -> Vec<Command> {
        match input {
            Input::Act(ShowAll) => self.shows_all = true,
            Input::Signal(Signal::Wake) => {}
            Input::Signal(_) => return Vec::new(),
        }
        let mut rounds = friends::rounds(world.saves, self.player, self.code);
        rounds.truncate(KEPT_ROUNDS as usize);
        self.hidden = if self.shows_all { 0 } else { rounds.len().saturating_sub(FIRST_FEW) };
        rounds.truncate(rounds.len() - self.hidden);
        self.rows = rounds.into_iter().filter_map(|saved| Row::of(saved, "/review", world.saves)).collect();
        Vec::new()
    }
}
