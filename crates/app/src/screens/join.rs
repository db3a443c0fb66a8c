//! Join a game, by typing its code.

use noughts_game::address::LiveAddress;
use noughts_game::live::Code;

use super::{Command, Input, Navigation, Screen, World};

#[derive(Default)]
pub struct Join {
    typed: String,
    /// Whether Join was pressed on something that is not a code.
    pub is_refused: bool,
}

#[derive(Clone)]
pub enum Act {
    Type(String),
    Join,
}

impl Screen for Join {
    type Act = Act;

    fn update(&mut self, input: Input<Act>, _world: &World<'_>) -> Vec<Command> {
        match input {
            Input::Act(Act::Type(typed)) => *self = Self { typed, is_refused: false },
            // A pasted link ends with its code.
            Input::Act(Act::Join) => match self.typed.rsplit('/').next().and_then(Code::parse) {
                Some(code) => return vec![Command::Go(Navigation::Replace(LiveAddress::Room(code).text()))],
                None => self.is_refused = true,
            },
            Input::Signal(_) => {}
        }
        Vec::new()
    }
}
