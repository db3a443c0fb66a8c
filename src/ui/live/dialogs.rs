//! A live room's dialogs. None of them stops the clock.

use noughts_app::round::{Round, Who};
use noughts_app::screens::live::{Act, Live, Note, Overlay};
use noughts_app::screens::play::Mood;
use noughts_app::{say, words};
use noughts_game::live::{Phrase, Request, Word};
use noughts_game::referee::{Concession, Offer};
use noughts_game::rules::Mark;
use yew::prelude::*;

use crate::ui::controls::{Button, switch, text};
use crate::ui::dialog::{self, Kind, close_button, confirm, how_to_play, panel, unsent_link};
use crate::ui::host::Host;
use crate::ui::play::score;
use crate::ui::{icons, move_list};

pub(super) fn dialog(live: &Live, host: &Host<Live>) -> Option<Html> {
    let (round, close) = (live.round.as_ref()?, host.on(Act::Close));
    let stay = (say!("play.keep-playing"), close.clone());
    Some(match live.overlay.as_ref()? {
        Overlay::Menu => panel(say!("common.menu"), close, menu(live, host)),
        Overlay::Help => how_to_play(round.game(), close),
        Overlay::Moves => move_list::whole(round.record(), close),
        Overlay::Phrases => panel(say!("live.say-name"), close, phrases(live, host)),
        Overlay::ConfirmResign => {
            let resign = (say!("live.resign-yes"), host.on(Act::Ask(Request::Resign)));
            confirm(say!("live.confirm-resign"), say!("live.confirm-resign-why"), stay, resign)
        }
        Overlay::ConfirmExit => confirm(
            say!("play.confirm-exit"),
            say!("live.exit-why"),
            stay,
            (say!("play.exit-game"), host.on(Act::Exit)),
        ),
        Overlay::Link(unsent) => unsent_link(unsent, close),
        Overlay::Review => return None,
        Overlay::Result => result(live, round, host)?,
    })
}

fn menu(live: &Live, host: &Host<Live>) -> Html {
    let button = |icon, label, act| html! { <Button {icon} {label} on_press={host.on(act)} /> };
    html! {
        <div class="stack">
            <div class="tiles">
                { button(icons::HELP, say!("choices.how"), Act::Open(Overlay::Help)) }
                { button(icons::LIST, say!("move.list"), Act::Open(Overlay::Moves)) }
                { button(icons::SHARE, say!("common.share"), Act::Share) }
                if live.may_offer(Offer::Restart) { { button(icons::RESTART, say!("play.restart"), Act::Offer(Offer::Restart)) } }
                if live.may_claim { { button(icons::FLAG, say!("live.claim"), Act::Ask(Request::Claim)) } }
            </div>
            { switch(say!("settings.sound"), live.has_sound, host.act.reform(Act::Sound)) }
            { mute(live, host) }
        </div>
    }
}

fn phrases(live: &Live, host: &Host<Live>) -> Html {
    html! {
        <div class="stack">
            <div class="tiles">
                for &(phrase, _) in Phrase::WORDS {
                    <Button label={words::live::phrase(phrase)} on_press={host.on(Act::Ask(Request::Say(phrase)))} />
                }
            </div>
            { mute(live, host) }
        </div>
    }
}

fn mute(live: &Live, host: &Host<Live>) -> Html {
    switch(say!("live.mute"), live.is_muted, host.act.reform(Act::Mute))
}

fn result(live: &Live, round: &Round, host: &Host<Live>) -> Option<Html> {
    let title = words::live::note(&Note::Ended(live.outcome()?, live.winner()));
    let is_seated = live.client.you().is_some();
    let is_loss = is_seated && live.winner().is_some_and(|who| !matches!(who, Who::You(_)));
    // The sheet covers the status line, so it carries any offer.
    let detail = match live.note() {
        Some(Note::Ended(..)) | None => {
            let then = words::who_starts_next(&round.who_plays(Mark::O));
            let has_left = matches!(round.referee.conceded(), Some((_, Concession::Left)));
            html! { <p>{ text(words::paragraph(&[Some(words::live::result(round)), (!has_left).then_some(then)])) }</p> }
        }
        Some(note) => html! { <p class="news">{ text(words::live::note(&note)) }</p> },
    };
    let button = |class, label, act| html! { <Button {class} {label} on_press={host.on(act)} /> };
    let content = html! {
        <>
            { score(round, Mood::Calm) }
            <h2>{ text(title) }</h2>
            { detail }
            <div class="actions">
                if is_seated {
                    { button("primary wide", say!("result.next-round"), Act::Offer(Offer::NextRound)) }
                    { button("", say!("play.restart-game"), Act::Offer(Offer::Restart)) }
                }
                { button(if !is_seated { "half" } else if is_loss { "pointed" } else { "" }, say!("review.name"), Act::Open(Overlay::Review)) }
                { button(if is_seated { "" } else { "half" }, say!("play.exit-game"), Act::Exit) }
            </div>
            { close_button(host.on(Act::Close)) }
        </>
    };
    Some(dialog::dialog(Kind::Result, say!("result.name"), host.on(Act::Close), content))
}
