//! All that comes before a live board: connecting, inviting, being invited, and being turned away.

use noughts_app::round::{Round, Who};
use noughts_app::screens::live::{Act, Live, Note, Overlay, Stage};
use noughts_app::{art, say, words};
use noughts_game::address::Address;
use noughts_game::live::{Destination, Refusal};
use noughts_game::referee::Player;
use noughts_game::rules::OptionKind;
use yew::prelude::*;

use super::dialogs::dialog;
use crate::ui::controls::{Button, NameField, artwork, back_to_menu, header, text};
use crate::ui::host::Host;
use crate::ui::menu::emblem;

pub(super) fn lobby(live: &Live, host: &Host<Live>) -> Html {
    let content = match (live.stage(), &live.round) {
        (Stage::Inviting, Some(_)) => inviting(live, host),
        (Stage::Invited, Some(round)) => invited(live, round, host),
        (Stage::Unreachable, _) => {
            turned_away((say!("live.unreachable"), say!("live.unreachable-why")), live, host)
        }
        (Stage::Refused(why), _) => turned_away(words::live::refusal(why), live, host),
        _ => {
            html! { <div class="empty"><p class="muted late" role="status">{ text(say!("live.connecting")) }</p></div> }
        }
    };
    html! {
        <main class="page lobby">
            { header(super::title(live), back_to_menu(), Html::default()) }
            { content }
            { dialog(live, host).unwrap_or_default() }
        </main>
    }
}

fn inviting(live: &Live, host: &Host<Live>) -> Html {
    let code = live.room().map(|room| room.code.to_string()).unwrap_or_default();
    let is_connected = live.client.is_connected();
    let waiting = if is_connected { say!("invite.waiting") } else { say!("live.reconnecting") };
    html! {
        <div class="empty invitation">
            <h2>{ text(say!("invite.name")) }</h2>
            if let Some(qr) = live.client.invitation() {
                <svg class="qr" viewBox={format!("0 0 {0} {0}", qr.size)} role="img" aria-label={say!("invite.qr")}>
                    <path d={qr.path.clone()} />
                </svg>
            }
            <p class="code" dir="ltr" translate="no" data-code={code.clone()} data-link={live.link()}>
                { format!("{} {}", &code[..3], &code[3..]) }
            </p>
            <p class="muted">{ text(say!("invite.how")) }</p>
            <p class="muted" data-presence="away">{ text(waiting) }</p>
            <Button class="primary" label={say!("invite.send")} on_press={host.on(Act::Share)} />
        </div>
    }
}

fn invited(live: &Live, round: &Round, host: &Host<Live>) -> Html {
    let (game, options) = (round.game(), round.record().options());
    let maker = match round.who(Player::One) {
        Who::Numbered(_) => words::live::subject(&Who::Friend),
        named => words::live::subject(&named),
    };
    let side = round.referee.series().mark(Player::Two);
    let option = |&kind: &OptionKind| {
        let value = words::option_value(kind, options.value(kind));
        html! { <li>{ text(say!("invited.option", option = words::option_name(kind), value = value)) }</li> }
    };
    let trouble = live.note().filter(|note| matches!(note, Note::Refused(_)));
    let trouble = trouble.or((!live.client.is_connected()).then_some(Note::Reconnecting));
    html! {
        <div class="empty invitation">
            <h2>{ text(say!("invited.by", name = maker, game = words::game_name(game))) }</h2>
            { artwork(art::picture_of(game)) }
            <ul class="muted">
                <li>{ text(words::paragraph(&[Some(words::tagline(game)), Some(say!("invited.side", mark = side))])) }</li>
                { for game.about().options.iter().map(option) }
            </ul>
            <Button class="quiet" label={say!("choices.how")} on_press={host.on(Act::Open(Overlay::Help))} />
            <NameField player={Player::One} label={say!("live.your-name")} name={live.name.clone()} on_change={host.act.reform(|(_, name)| Act::Name(name))} />
            if let Some(note) = trouble { <p>{ text(words::live::note(&note)) }</p> }
            <Button class="primary" label={say!("join.join")} on_press={host.on(Act::Join)} is_unavailable={live.client.pending().is_some()} />
        </div>
    }
}

fn turned_away((heading, why): (String, String), live: &Live, host: &Host<Live>) -> Html {
    let is_outdated = live.stage() == Stage::Refused(Refusal::Outdated);
    html! {
        <div class="empty">
            { emblem() }
            <h2>{ text(heading) }</h2>
            <p class="muted" role="alert">{ text(why) }</p>
            if is_outdated {
                <Button class="primary" label={say!("app.update")} on_press={|()| crate::platform::live::update()} />
            } else if matches!(live.client.hello().destination, Destination::New(..)) {
                <Button class="primary" label={say!("live.by-link")} on_press={host.on(Act::PlayByLink)} />
            } else {
                <a class="button primary" href={Address::Join.text()}>{ text(say!("join.another")) }</a>
            }
            <Button class="quiet" label={say!("games.pick")} on_press={back_to_menu()} />
        </div>
    }
}
