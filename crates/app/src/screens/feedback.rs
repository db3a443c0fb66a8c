//! What a player hears of a move, a refusal and the clock, on any screen with a board.

use noughts_game::referee::{Clock, Millis};
use noughts_game::rules::{Action, Group, Illegal, Move, Position};

use super::{Command, Remark, Sound};

/// The clock is heard and felt from this many seconds.
pub const WARNING_SECONDS: u32 = 3;

/// A press that the rules refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RefusedPress {
    pub chosen: Move,
    pub why: Illegal,
    /// Alternates, so that a repeat shakes the square again.
    pub is_again: bool,
}

impl RefusedPress {
    /// Also sounds and speaks it.
    pub(super) fn new(chosen: Move, why: Illegal, last: Option<Self>, commands: &mut Vec<Command>) -> Self {
        commands.extend([Command::Play(Sound::Refused), Command::Announce(Remark::Refused(why))]);
        Self { chosen, why, is_again: last.is_some_and(|last| !last.is_again) }
    }
}

pub(super) fn sounds_of(before: &Position, action: Action) -> impl Iterator<Item = Command> + use<> {
    let (mover, after) = (before.to_move(), before.play(action).unwrap_or(*before));
    let boards_won = |position: &Position| position.view().groups.iter().filter_map(Group::winner).count();
    let sounds = [
        (Sound::Move(mover), matches!(action, Action::Place(_))),
        (Sound::Vanish, !after.marks(mover).covers(before.marks(mover))),
        (Sound::Point, after.points(mover) > before.points(mover) || boards_won(&after) > boards_won(before)),
    ];
    sounds.into_iter().filter(|sound| sound.1).map(|sound| Command::Play(sound.0))
}

/// Reports the clock's start and its last seconds. `seen` is its last reading.
pub(super) fn count_down(clock: Clock, seen: &mut Option<u32>, now: Millis, commands: &mut Vec<Command>) {
    let Some(seconds) = clock.seconds(now) else { return };
    match seen.replace(seconds) {
        None => commands.push(Command::Announce(Remark::ClockStarted(seconds))),
        Some(last) if seconds < last && seconds <= WARNING_SECONDS => {
            commands.push(Command::Play(Sound::Tick));
            if last > WARNING_SECONDS {
                commands.push(Command::Announce(Remark::SecondsLeft(seconds)));
            }
        }
        Some(_) => {}
    }
}
