mod clock;
mod computer;
mod counting;
mod helper;
mod hints;
mod links;
mod rounds;
mod tabs;
mod timed;

use noughts_game::messages::{Answer, Question};
use noughts_game::rules::Move;

use super::*;
use crate::screens::{Navigation, Remark};
use crate::screens::{Shared, Sound};
use crate::testing::{Tab, address, asked, moves};
use crate::words;

/// X has two marks and is on the clock.
const TIMED: &str = "advanced?moves=1-4-2-5";

fn said(play: &Play) -> String {
    words::remark(&play.remark())
}

/// The computer makes this move, after its natural pause.
fn reply(tab: &mut Tab, play: &mut Play, chosen: u8) {
    tab.answer(play, Answer::Move(Move(chosen)));
    tab.wait(play, NATURAL_PAUSE);
}
