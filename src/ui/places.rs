//! The heading of each main place, with the bar that leads to the others.

use noughts_app::art::{self, Place};
use noughts_app::say;
use noughts_app::screens::friends::Friends;
use noughts_game::address::Address;
use yew::prelude::*;

use super::controls::{artwork, labelled, text};
use super::icons;

pub(super) fn top(title: String, place: Place, friends: &Friends) -> Html {
    html! {
        <header class="top">
            <h1 tabindex="-1">{ text(title) }</h1>
            { artwork(art::places(place, friends.waiting())) }
        </header>
    }
}

/// Progress has two pages.
pub(super) fn progress_top(current: &Address, friends: &Friends) -> Html {
    let page = |(address, face): (Address, Html)| {
        html! { <a class="button" href={address.text()} aria-current={(address == *current).then_some("page")}>{ face }</a> }
    };
    let pages = [
        (Address::Statistics, labelled(icons::PROGRESS, say!("statistics.name"))),
        (Address::MyGames, labelled(icons::LIST, say!("games.name"))),
    ];
    html! {
        <>
            { top(say!("places.progress"), Place::Progress, friends) }
            <div class="pages">{ for pages.map(page) }</div>
        </>
    }
}
