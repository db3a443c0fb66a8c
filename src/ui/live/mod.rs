//! Live play's screens.

mod dialogs;
mod join;
mod lobby;
mod table;

use noughts_app::screens::live::{Live, Stage};
use noughts_app::{say, words};
use noughts_game::address::LiveAddress;
use noughts_game::live::Entry;
use yew::prelude::*;

pub(super) use join::JoinScreen;

use super::deferred::deferred_code;
use super::host::use_screen;
use crate::platform::focus;
use crate::platform::live::{new_secret, page_address};

#[derive(PartialEq, Properties)]
pub(super) struct Props {
    pub address: LiveAddress,
}

#[function_component]
pub(super) fn LiveScreen(props: &Props) -> Html {
    deferred_code();
    let host = use_screen(|world| Live::new(props.address, new_secret(), page_address(), world));
    let live = host.screen();
    // Each stage is a new screen to whoever cannot see it.
    use_effect_with(live.stage(), |_| focus::focus_heading());
    match (live.stage(), &live.round) {
        (Stage::Board, Some(round)) => table::table(&live, round, &host),
        _ => lobby::lobby(&live, &host),
    }
}

fn title(live: &Live) -> String {
    let game = match (&live.round, &live.client.hello().entry) {
        (Some(round), _) => round.game(),
        (None, Entry::New(game, ..)) => *game,
        (None, Entry::Room(_)) => return say!("live.name"),
    };
    say!("live.title", game = words::game_name(game))
}
