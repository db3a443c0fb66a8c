//! Join a game, by typing its code or pasting its link.

use noughts_game::address::{Address, LiveAddress};
use noughts_game::live::Code;
use noughts_game::typed::plain;

use super::{Command, Input, Navigation, Screen, World};

#[derive(Default)]
pub struct Join {
    pub typed: String,
    /// Whether Join was pressed on something that is not a code.
    pub is_refused: bool,
}

#[derive(Clone)]
pub enum Act {
    Type(String),
    Join,
}

impl Join {
    /// With a code that led nowhere, to correct. It is spelt as it was last typed, if that was this code.
    pub fn correcting(code: Code, last_typed: &str) -> Self {
        let is_as_typed = Code::find(last_typed) == Some(code) && !last_typed.contains('#');
        Self { typed: if is_as_typed { last_typed.to_owned() } else { code.to_string() }, is_refused: false }
    }

    /// Any invitation will do, since an installed app has no address bar to paste one into.
    fn destination(&self) -> Option<String> {
        // A link that a redirector has wrapped has its `#` encoded.
        let text = plain(&self.typed).replace("%23", "#");
        let link = |(start, _)| match Address::parse(&text[start..]).ok()? {
            Address::Play(played) => Some(played.link()),
            link @ (Address::Live(LiveAddress::Room(_) | LiveAddress::Link(..) | LiveAddress::Seat(..))
            | Address::Device(_)
            | Address::Puzzle(_)
            | Address::Review(..)) => Some(link.text()),
            _ => None,
        };
        text.match_indices('#').find_map(link).or_else(|| Some(LiveAddress::Room(Code::find(&text)?).text()))
    }
}

impl Screen for Join {
    type Act = Act;

    fn update(&mut self, input: Input<Act>, _world: &World<'_>) -> Vec<Command> {
        match input {
            Input::Act(Act::Type(typed)) => *self = Self { typed, is_refused: false },
            Input::Act(Act::Join) => match self.destination() {
                Some(address) => return vec![Command::Go(Navigation::Replace(address))],
                None => self.is_refused = true,
            },
            Input::Signal(_) => {}
        }
        Vec::new()
    }
}
