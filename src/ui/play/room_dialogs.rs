//! The dialogs that only a live room has.

use noughts_app::screens::choices::options_in_force;
use noughts_app::screens::play::{Act, Overlay, Play, Remote};
use noughts_app::{art, say, words};
use noughts_game::live::{Code, Invitation};
use noughts_game::referee::{Offer, Player};
use noughts_game::rules::{Game, Options};
use yew::prelude::*;

use super::buttons::{button, on};
use crate::ui::choices::option;
use crate::ui::controls::{Button, NameField, artwork, link_field, qr_code, spaced_code, text};
use crate::ui::dialog::{confirm, panel};
use crate::ui::friends::game_picker;
use crate::ui::icons;

pub(super) fn dialog(overlay: &Overlay, play: &Play, send: &Callback<Act>) -> Option<Html> {
    let (remote, close) = (play.remote.as_ref()?, on(send, Act::Close));
    let friend = play.round.who(play.round.seating.me().unwrap_or(Player::One).other());
    let name = words::live::subject(&friend);
    let ask = |title, why, label, act| {
        confirm(title, why, (say!("common.cancel"), close.clone()), (label, on(send, act)))
    };
    Some(match *overlay {
        Overlay::ConfirmClaim => ask(
            say!("room.confirm-claim"),
            say!("room.confirm-claim-why", name = name),
            say!("live.claim"),
            Act::Claim,
        ),
        Overlay::ConfirmCallOff => ask(
            say!("room.confirm-call-off"),
            say!("room.confirm-call-off-why"),
            say!("room.call-off"),
            Act::CallOff,
        ),
        Overlay::ConfirmTurnAway => ask(
            say!("room.confirm-turn-away"),
            say!("room.confirm-turn-away-why", name = name),
            say!("room.turn-away"),
            Act::TurnAway,
        ),
        Overlay::ConfirmRemove => ask(
            say!("room.confirm-remove"),
            say!("room.confirm-remove-why", name = name),
            say!("room.remove"),
            Act::Remove,
        ),
        Overlay::Nickname => panel(say!("room.nickname"), close, nickname(remote, send)),
        Overlay::RoomLink => {
            let code = Some(remote.room.code);
            panel(
                say!("room.link"),
                close,
                link(remote.invitation.as_ref(), code, say!("room.link-why"), send),
            )
        }
        Overlay::SeatLink => {
            let why = say!("room.invite-again-why", name = name);
            panel(say!("room.invite-again"), close, link(remote.invitation.as_ref(), None, why, send))
        }
        Overlay::AnotherGame(game, options) => {
            panel(say!("room.another-game"), close, another_game(game, options, play, send)?)
        }
        _ => return None,
    })
}

fn nickname(remote: &Remote, send: &Callback<Act>) -> Html {
    html! {
        <div class="stack">
            <NameField player={Player::Two} label={say!("room.nickname")} name={remote.nickname.clone()}
                on_change={send.reform(|(_, name)| Act::Nickname(name))} on_done={on(send, Act::Close)} />
            <p class="muted">{ text(say!("room.nickname-why")) }</p>
            { button("primary", say!("share.done"), Act::Close, send) }
        </div>
    }
}

/// The invitation is `None` until the server has sent it.
fn link(invitation: Option<&Invitation>, code: Option<Code>, why: String, send: &Callback<Act>) -> Html {
    let Some(invitation) = invitation else {
        return html! { <p class="muted late" role="status">{ text(say!("live.connecting")) }</p> };
    };
    html! {
        <div class="stack device-link" data-link={invitation.link.clone()} data-code={code.map(|code| code.to_string())}>
            { qr_code(&invitation.path, invitation.size) }
            if let Some(code) = code { <p class="code" dir="ltr" translate="no">{ spaced_code(code) }</p> }
            <p class="muted">{ text(why) }</p>
            { link_field(&invitation.link) }
            { button("primary link", say!("share.send"), Act::Share, send) }
        </div>
    }
}

fn another_game(game: Game, options: Options, play: &Play, send: &Callback<Act>) -> Option<Html> {
    let (round, offered) = (&play.round, options.offered_by(game));
    let terms = round.referee.terms(round.my_mark()?, Offer::Game(game, offered));
    let friend = round.who(round.seating.me()?.other());
    let on_game = send.reform(move |game| Act::Open(Overlay::AnotherGame(game, options)));
    let on_option =
        send.reform(move |(kind, choice)| Act::Open(Overlay::AnotherGame(game, options.with(kind, choice))));
    let offer = Act::Offer(game, offered);
    Some(html! {
        <div class="stack chooser">
            { game_picker(Some(game), &on_game) }
            <div class="stack terms">
                if game.about().options.is_empty() {
                    { artwork(art::picture_of(game)) }
                    <p class="note">{ text(words::tagline(game)) }</p>
                }
                <>{ for options_in_force(game, options).map(|kind| option(kind, options, &on_option)) }</>
                <p class="muted note" aria-live="polite">{ text(words::live::new_round(terms, &friend, true)) }</p>
            </div>
            <div class="actions">
                <Button class="primary" icon={icons::PLAY} label={say!("friends.offer")} is_unavailable={!play.allows(&offer)} on_press={on(send, offer.clone())} />
            </div>
        </div>
    })
}
