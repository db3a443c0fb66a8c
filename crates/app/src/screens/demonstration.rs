//! "Show me": plays a line out on the board, a move at a time, and then gives the board back.

use noughts_game::record::Record;
use noughts_game::referee::Millis;
use noughts_game::rules::{Action, Move};

use super::feedback::sounds_of;
use super::{Command, Remark, World};

const BETWEEN_MOVES: Millis = 800;
/// Long enough to take in where the line has led.
const AT_THE_END: Millis = 2000;

pub struct Demonstration {
    /// The game, with as much of the line as has been played.
    pub record: Record,
    /// The next one last.
    to_come: Vec<Move>,
    due: Millis,
}

impl Demonstration {
    pub fn new(record: Record, mut line: Vec<Move>, now: Millis) -> Self {
        line.reverse();
        Self { record, to_come: line, due: now }
    }

    /// Plays the next move if it is due. `None` once the demonstration is over.
    pub fn go_on(mut self, world: &World<'_>, commands: &mut Vec<Command>) -> Option<Self> {
        if self.due <= world.now {
            let (before, action) = (*self.record.position(), Action::Place(self.to_come.pop()?));
            self.record.push(action).ok()?;
            commands.extend(sounds_of(&before, action));
            commands.push(Command::Announce(Remark::Played(before, action)));
            self.due = world.now + if self.to_come.is_empty() { AT_THE_END } else { BETWEEN_MOVES };
        }
        commands.push(Command::WakeIn(self.due - world.now));
        Some(self)
    }
}
