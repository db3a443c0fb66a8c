//! A live room, and the way into one by its code.

mod join;
mod lobby;

use noughts_app::screens::play::{self, Overlay, Play};
use noughts_app::screens::room::{Act, Room};
use noughts_app::screens::{LiveRemark, Remark};
use noughts_app::words;
use noughts_game::address::LiveAddress;
use yew::prelude::*;

pub(super) use join::JoinScreen;

use super::host::use_screen;
use super::play::game_screen;
use super::review::{InRoom, ReviewScreen};
use crate::platform::live::{new_secret, page_address};
use crate::platform::{focus, history};

#[derive(PartialEq, Properties)]
pub(super) struct Props {
    pub address: LiveAddress,
}

#[function_component]
pub(super) fn RoomScreen(&Props { address }: &Props) -> Html {
    let host = use_screen(|world| Room::new(address, new_secret(), page_address(), world));
    let (room, act) = (host.screen(), host.act.reform(Act::Game));
    let is_reviewing = room.game.as_ref().is_some_and(|game| game.overlay == Some(Overlay::Review));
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
    match &room.game {
        Some(game) if is_reviewing => review(game, &act),
        Some(game) => game_screen(game, &act),
        None => lobby::lobby(&room, &host),
    }
}

/// Shown inside the room, so that the players can still agree on the next round.
fn review(game: &Play, act: &Callback<play::Act>) -> Html {
    let round = &game.round;
    let news = match game.remark() {
        offered @ Remark::Live(LiveRemark::Offered(..)) => Some(words::remark(&offered)),
        _ => round.referee.conceded().map(|_| words::result_detail(round)),
    };
    let on_next_round = round.my_mark().map(|_| act.reform(|()| play::Act::NextRound));
    let room =
        InRoom { own: round.my_mark(), news, on_next_round, on_back: act.reform(|()| play::Act::Close) };
    html! { <ReviewScreen played={round.played()} {room} /> }
}
