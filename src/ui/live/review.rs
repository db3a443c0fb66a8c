//! A finished round's review, shown inside the room so that the players can still agree on the next.

use noughts_app::round::Round;
use noughts_app::screens::live::{Act, Live, Note};
use noughts_app::{say, words};
use yew::prelude::*;

use crate::ui::controls::{Button, text};
use crate::ui::host::Host;
use crate::ui::review::ReviewScreen;

pub(super) fn review(live: &Live, round: &Round, host: &Host<Live>) -> Html {
    let conceded = round.referee.conceded().map(|_| words::live::result(round));
    html! {
        <>
            <ReviewScreen played={round.played()} own={round.my_mark()} ending={conceded} on_back={host.on(Act::Close)} />
            if let Some(note @ Note::Offered(_, offer)) = live.note() {
                <aside class="toast" aria-label={say!("live.name")}>
                    { text(words::live::note(&note)) }
                    <Button label={say!("live.accept")} on_press={host.on(Act::Offer(offer))} />
                </aside>
            }
        </>
    }
}
