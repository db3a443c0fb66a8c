//! A finished round's review, shown inside the room so that the players can still agree on the next.

use noughts_app::round::Round;
use noughts_app::screens::live::{Act, Live, Note};
use noughts_app::{say, words};
use yew::prelude::*;

use crate::ui::controls::{Button, text};
use crate::ui::deferred::{Deferred, Part};
use crate::ui::host::Host;
use crate::ui::review::InRoom;

pub(super) fn review(live: &Live, round: &Round, host: &Host<Live>) -> Html {
    let ending = round.referee.conceded().map(|_| words::live::result(round));
    let room = InRoom { own: round.my_mark(), ending, on_back: host.on(Act::Close) };
    html! {
        <>
            <Deferred part={Part::Review(round.played(), Some(room))} />
            if let Some(note @ Note::Offered(_, offer)) = live.note() {
                <aside class="toast" aria-label={say!("live.name")}>
                    { text(words::live::note(&note)) }
                    <Button label={say!("live.accept")} on_press={host.on(Act::Offer(offer))} />
                </aside>
            }
        </>
    }
}
