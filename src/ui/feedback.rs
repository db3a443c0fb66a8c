//! The sound that goes with each thing that happens.

use crate::platform::sound::{self, Sound};
use crate::record::setup::Setup;
use crate::rules::{Action, Outcome};
use crate::session::Effect;

pub(super) fn sound_for(effect: Effect, setup: Setup) {
    match effect {
        Effect::Played(before, Action::Place(_)) => {
            sound::play(Sound::Move(before.to_move()));
            if before.next_to_go(before.to_move()).is_some() {
                sound::play(Sound::Vanish);
            }
        }
        Effect::Played(_, Action::TimeOut) => sound::play(Sound::Vanish),
        Effect::Refused(_) => sound::play(Sound::Refused),
        Effect::Tick(..) => sound::play(Sound::Tick),
        Effect::Ended(Outcome::Draw) => sound::play(Sound::Draw),
        Effect::Ended(Outcome::Won(mark)) if setup.computer_as(mark).is_some() => sound::play(Sound::Loss),
        Effect::Ended(Outcome::Won(_)) => sound::play(Sound::Win),
        _ => {}
    }
}
