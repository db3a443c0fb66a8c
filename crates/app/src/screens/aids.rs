//! The part of Settings that has each player's Read aloud and Helper.

use noughts_progress::PlayerId;

use super::{Command, Input, Screen, Step, World};
use crate::saves::aids::Aid;
use crate::saves::players::{self, Profile};

#[derive(Default)]
pub struct Aids {
    pub players: Vec<Profile>,
    switched_on: Vec<(PlayerId, Aid)>,
}

#[derive(Clone, Copy)]
pub struct Switch {
    pub player: PlayerId,
    pub aid: Aid,
    pub is_on: bool,
}

impl Aids {
    pub fn is_on(&self, player: PlayerId, aid: Aid) -> bool {
        self.switched_on.contains(&(player, aid))
    }

    pub fn needs_voice(&self) -> bool {
        self.switched_on.iter().any(|&(_, aid)| aid == Aid::ReadAloud)
    }
}

impl Screen for Aids {
    type Act = Switch;

    fn update(&mut self, input: Input<Switch>, world: &World<'_>) -> Vec<Command> {
        let mut step = Step::new(world);
        if let Input::Act(Switch { player, aid, is_on }) = input {
            step.save_all([aid.switch(world.saves, player, is_on)]);
        }
        self.players = players::all(world.saves);
        let switches =
            self.players.iter().flat_map(|player| [(player.id, Aid::ReadAloud), (player.id, Aid::Helper)]);
        self.switched_on = switches.filter(|&(player, aid)| aid.is_on(world.saves, player)).collect();
        step.commands
    }
}
