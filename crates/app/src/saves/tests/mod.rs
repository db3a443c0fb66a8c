mod addresses;
mod backup;
mod copy;
mod damage;
mod migration;
mod model;
mod players;
mod rounds;
mod streaks;

use noughts_game::referee::Player;
use noughts_game::testing::game;

use super::*;
use crate::screens::my_games::MyGames;
use crate::screens::play::{Act, Play};
use crate::testing::{Server, Tab, address, members, moves};

const FRIEND: &str = "classic?vs=friend";
const X_WINS: [u8; 5] = [1, 4, 2, 5, 3];

/// How many rounds of Classic have been counted between two people at the device.
fn together(tab: &Tab) -> u32 {
    tab.statistics().together(game("classic"))
}

/// Wins a round against a level of the computer's, with no help.
fn beat(tab: &Tab, level: &str) -> Play {
    let mut play = tab.begin(&format!("classic?vs={level}&moves=1-4-2-5"));
    tab.press(&mut play, &[3]);
    play
}

fn take_notices(tab: &Tab) -> Vec<Notice> {
    tab.change(|saves| std::iter::from_fn(|| saves.take_notice()).collect())
}
