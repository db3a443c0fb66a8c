//! A review inside a room, where the friend's offers and phrases are still seen.

use noughts_app::round::Round;
use noughts_app::saves::rounds;
use noughts_app::screens::play::{Act, Overlay, Play};
use noughts_app::screens::{LiveRemark, Remark};
use noughts_app::{say, words};
use noughts_game::referee::Player;
use yew::prelude::*;

use crate::platform::storage;
use crate::ui::play::on;
use crate::ui::review::{InRoom, ReviewScreen};

/// The round that is being reviewed, if one is.
pub(super) fn reviewed(play: &Play) -> Option<Round> {
    match play.overlay.as_ref()? {
        Overlay::Review => Some(play.round.clone()),
        &Overlay::PastReview(key) => rounds::ending(&storage::saves(), key)?.replayed(),
        _ => None,
    }
}

pub(super) fn review(round: &Round, play: &Play, send: &Callback<Act>) -> Html {
    let remark = play.remark();
    let said = |player: Player| {
        let (phrase, _) = play.remote.as_ref()?.bubbles[player as usize]?;
        Some(words::remark(&LiveRemark::Said(play.round.who(player), phrase).into()))
    };
    let offer = matches!(remark, Remark::Live(LiveRemark::Offered(..) | LiveRemark::Asked(..)));
    let news = Player::BOTH.into_iter().find_map(said).or_else(|| offer.then(|| words::remark(&remark)));
    let main = match remark {
        Remark::Live(LiveRemark::Offered(_, terms)) => (say!("live.accept"), Act::Accept(terms.offer)),
        Remark::Live(LiveRemark::Asked(..)) => (say!("live.withdraw"), Act::Withdraw),
        _ => (say!("result.next-round"), Act::NextRound),
    };
    let room = InRoom {
        own: round.my_mark(),
        news: news.or_else(|| round.referee.conceded().map(|_| words::result_detail(round))),
        main_button: round.my_mark().map(|_| (main.0, on(send, main.1))),
        on_back: on(send, Act::Close),
    };
    html! { <ReviewScreen played={round.played()} {room} /> }
}
