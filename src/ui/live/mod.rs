//! Live play's screens.

mod dialogs;
mod join;
mod lobby;
mod review;
mod table;

use noughts_app::screens::live::{Act, Live, Overlay, Stage};
use noughts_app::{say, words};
use noughts_game::address::LiveAddress;
use noughts_game::live::Destination;
use yew::prelude::*;

pub(super) use join::JoinScreen;

use super::host::use_screen;
use crate::platform::live::{new_secret, page_address};
use crate::platform::{focus, history};

#[derive(PartialEq, Properties)]
pub(super) struct Props {
    pub address: LiveAddress,
}

#[function_component]
pub(super) fn LiveScreen(&Props { address }: &Props) -> Html {
    let host = use_screen(|world| Live::new(address, new_secret(), page_address(), world));
    let live = host.screen();
    // Each stage is a new screen to whoever cannot see it.
    let is_reviewing = live.overlay == Some(Overlay::Review);
    use_effect_with((live.stage(), is_reviewing), |_| focus::focus_heading());
    let close = host.on(Act::Close);
    use_effect_with(is_reviewing, move |&is_reviewing| {
        if is_reviewing {
            history::close_on_back(Some(close));
        }
        move || {
            if is_reviewing {
                history::close_on_back(None);
            }
        }
    });
    match (live.stage(), &live.round) {
        (Stage::Board, Some(round)) if is_reviewing => review::review(&live, round, &host),
        (Stage::Board, Some(round)) => table::table(&live, round, &host),
        _ => lobby::lobby(&live, &host),
    }
}

fn title(live: &Live) -> String {
    let game = match (&live.round, &live.client.hello().destination) {
        (Some(round), _) => round.game(),
        (None, Destination::New(game, ..)) => *game,
        (None, Destination::Room(_)) => return say!("live.name"),
    };
    say!("live.title", game = words::game_name(game))
}
