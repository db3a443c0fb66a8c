mod analysis;
mod choices;
mod copy;
mod friends;
mod mistakes;
mod playing;
mod puzzle;
mod review;
mod stream;
mod typing;

use noughts_game::testing::{game, played, record};

use super::*;
use crate::testing::{Tab, asked, followed, moves, replaced};
use crate::words;
