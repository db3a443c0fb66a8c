mod archive;
mod backup;
mod entries;
mod version_1;

use noughts_game::testing::game;

use super::*;
use crate::screens::play::Act;
use crate::testing::{Tab, VERSION_1, members, moves};

/// Plays a round of Classic between friends to its end.
fn finish_a_round(tab: &Tab) {
    let mut play = tab.open("classic?vs=friend");
    tab.press(&mut play, &[1, 4, 2, 5, 3]);
}
