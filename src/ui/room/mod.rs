//! A live room, and the way into one by its code.

mod between;
mod join;
mod lobby;
mod review;

use noughts_app::screens::play;
use noughts_app::screens::room::{Act, Room};
use noughts_game::address::LiveAddress;
use yew::prelude::*;

pub(super) use join::JoinScreen;

use super::host::use_screen;
use super::play::game_screen;
use crate::platform::live::{new_secret, page_address};
use crate::platform::{document, focus, friends, history, push};

#[derive(PartialEq, Properties)]
pub(super) struct Props {
    pub address: LiveAddress,
}

#[function_component]
pub(super) fn RoomScreen(&Props { address }: &Props) -> Html {
    let host = use_screen(|world| Room::new(address, new_secret, page_address(), world));
    let (room, act) = (host.screen(), host.act.reform(Act::Game));
    let reviewed = room.game.as_ref().and_then(review::reviewed);
    let is_reviewing = reviewed.is_some();
    // A new seat must be given any subscription to notifications, and a room in view needs none of its own.
    let seated_in = room.client.you().and(room.client.room()).map(|room| room.code);
    use_effect_with(seated_in, |code| code.iter().for_each(|_| friends::ask()));
    use_effect_with(seated_in.filter(|_| !document().hidden()), |&code| {
        code.into_iter().for_each(push::dismiss)
    });
    let waits = room.client.room().zip(room.client.you()).map(|(room, you)| room.waits(you));
    use_effect_with(waits, |_| friends::show_count());
    // Each stage is a new screen to whoever cannot see it.
    use_effect_with((room.stage(), is_reviewing), |_| focus::focus_heading());
    let close = act.reform(|()| play::Act::Close);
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
    let Some(game) = &room.game else { return lobby::lobby(&room, &host) };
    let between_rounds = game.remote.as_ref().filter(|remote| remote.is_between_rounds());
    match (reviewed, between_rounds.zip(game.round.seating.me())) {
        (Some(round), _) => review::review(&round, game, &act),
        (None, Some((remote, you))) => between::between_rounds(game, remote, you, &act),
        (None, None) => game_screen(game, &act),
    }
}
