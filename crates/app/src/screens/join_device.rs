//! What a link from "Use on another device" opens. Nothing happens until Join is pressed.

use noughts_game::address::DeviceLink;
use noughts_progress::PlayerId;
use noughts_progress::copy::{Answer, CopyRefusal};

use super::{Command, CopyCommand, Input, Screen, Signal, World};
use crate::saves::joining::Joining;

pub struct JoinDevice {
    link: DeviceLink,
    /// Whether this device's player is the one who made the link.
    pub is_same_person: bool,
    pub stage: Stage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Asking,
    Waiting,
    Joined,
    /// With the server's reason, if it gave one.
    Failed(Option<CopyRefusal>),
}

#[derive(Clone, Copy)]
pub enum Act {
    SamePerson(bool),
    Join,
}

impl JoinDevice {
    pub fn new(link: DeviceLink) -> Self {
        Self { link, is_same_person: true, stage: Stage::Asking }
    }
}

impl Screen for JoinDevice {
    type Act = Act;

    fn update(&mut self, input: Input<Act>, world: &World<'_>) -> Vec<Command> {
        match input {
            Input::Act(Act::SamePerson(is_same)) => self.is_same_person = is_same,
            Input::Act(Act::Join) if matches!(self.stage, Stage::Asking | Stage::Failed(_)) => {
                self.stage = Stage::Waiting;
                let same_as = self.is_same_person.then_some(PlayerId(self.link.player));
                let joining = Joining {
                    player: world.saves.player(),
                    same_as,
                    new_id: world.new_player_id(),
                    date: world.date,
                };
                return vec![Command::Copy(CopyCommand::Join(self.link.token.clone(), joining))];
            }
            Input::Signal(Signal::Copy(Some(Answer::Done))) => self.stage = Stage::Joined,
            Input::Signal(Signal::Copy(Some(Answer::Refused(why)))) => self.stage = Stage::Failed(Some(why)),
            Input::Signal(Signal::Copy(_)) => self.stage = Stage::Failed(None),
            Input::Act(Act::Join) | Input::Signal(_) => {}
        }
        Vec::new()
    }
}
