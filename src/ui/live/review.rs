//! A finished round's review, shown inside the room so that the players can still agree on the next.

use noughts_app::round::Round;
use noughts_app::screens::live::{Act, Live, Note};
use noughts_app::words;
use noughts_game::referee::Offer;
use yew::prelude::*;

use crate::ui::host::Host;
use crate::ui::review::{InRoom, ReviewScreen};

pub(super) fn review(live: &Live, round: &Round, host: &Host<Live>) -> Html {
    let news = match live.note() {
        Some(offered @ Note::Offered(..)) => Some(words::live::note(&offered)),
        _ => round.referee.conceded().map(|_| words::live::result(round)),
    };
    let on_next_round = round.my_mark().map(|_| host.on(Act::Offer(Offer::NextRound)));
    let room = InRoom { own: round.my_mark(), news, on_next_round, on_back: host.on(Act::Close) };
    html! { <ReviewScreen played={round.played()} {room} /> }
}
