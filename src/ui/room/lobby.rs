//! All that comes before a live board: connecting, inviting, being invited, and being turned away.

use noughts_app::round::{Round, Who};
use noughts_app::screens::choices::options_in_force;
use noughts_app::screens::room::{Act, Overlay, Room, Stage};
use noughts_app::{art, say, words};
use noughts_game::address::Address;
use noughts_game::live::{Destination, Refusal};
use noughts_game::referee::Player;
use noughts_game::rules::OptionKind;
use yew::prelude::*;

use crate::ui::controls::{Button, NameField, artwork, back_to_menu, header, qr_code, spaced_code, text};
use crate::ui::dialog::{confirm, how_to_play, panel, unsent_link};
use crate::ui::host::Host;
use crate::ui::menu::emblem;
use crate::ui::settings::SettingsPanel;
use crate::ui::{icons, notifications};

pub(super) fn lobby(room: &Room, host: &Host<Room>) -> Html {
    let round = room.round(0);
    let content = match (room.stage(), &round) {
        (Stage::Inviting, Some(round)) => inviting(room, round, host),
        (Stage::Rejoining, Some(round)) => rejoining(room, round, host),
        (Stage::Invited, Some(round)) => invited(room, round, host),
        (Stage::Unreachable, _) => {
            turned_away((say!("live.unreachable"), say!("live.unreachable-why")), room, host)
        }
        (Stage::Refused(why), _) => turned_away(words::live::refusal(why), room, host),
        _ => {
            html! { <div class="empty"><p class="muted late" role="status">{ text(say!("live.connecting")) }</p></div> }
        }
    };
    let game = match room.client.hello().destination {
        Destination::New(game, ..) => Some(game),
        Destination::Room(_) => round.map(|round| round.game()),
    };
    let title =
        game.map_or_else(|| say!("live.name"), |game| say!("live.title", game = words::game_name(game)));
    let dialog = match &room.overlay {
        Some(Overlay::Help) => game.map(|game| how_to_play(game, host.on(Act::Close))),
        Some(Overlay::Link(unsent)) => Some(unsent_link(unsent, host.on(Act::Close))),
        Some(Overlay::Settings) => {
            Some(panel(say!("settings.name"), host.on(Act::Close), html! { <SettingsPanel /> }))
        }
        Some(Overlay::ConfirmCancel) => {
            let (keep, cancel) =
                ((say!("invite.keep"), host.on(Act::Close)), (say!("invite.cancel"), host.on(Act::Cancel)));
            Some(confirm(say!("invite.confirm-cancel"), say!("invite.confirm-cancel-why"), keep, cancel))
        }
        None => None,
    };
    let settings = html! {
        <Button class="round" icon={icons::SETTINGS} label={say!("settings.name")} on_press={host.on(Act::Open(Overlay::Settings))} />
    };
    html! {
        <main class="page lobby">
            { header(title, back_to_menu(), settings) }
            { content }
            { dialog.unwrap_or_default() }
        </main>
    }
}

fn inviting(room: &Room, round: &Round, host: &Host<Room>) -> Html {
    let code = room.client.room().map(|room| room.code.to_string()).unwrap_or_default();
    let waiting =
        if room.client.failures() == 0 { say!("invite.waiting") } else { say!("live.reconnecting") };
    html! {
        <div class="empty invitation">
            <h2>{ text(say!("friends.invite")) }</h2>
            if let Some(qr) = room.client.invitation() {
                { qr_code(&qr.path, qr.size) }
            }
            <p class="code" dir="ltr" translate="no" data-code={code.clone()} data-link={room.client.link()}>
                { for room.client.room().map(|room| spaced_code(room.code)) }
            </p>
            <p class="muted">{ text(say!("invite.how")) }</p>
            <p class="muted" data-presence="away">{ text(words::parts(&[waiting, words::pace::settings(round.game(), round.record().options())])) }</p>
            <Button class="primary" icon={icons::SHARE} label={say!("share.send")} on_press={host.on(Act::Invite)} />
            <div class="actions">
                { notifications::offer() }
                <Button icon={icons::CLOSE} label={say!("invite.cancel")} on_press={host.on(Act::Cancel)} />
            </div>
        </div>
    }
}

fn invited(room: &Room, round: &Round, host: &Host<Room>) -> Html {
    let (game, options) = (round.game(), round.record().options());
    let maker = match round.who(Player::One) {
        Who::Numbered(_) => words::live::subject(&Who::Friend),
        named => words::live::subject(&named),
    };
    let side = round.referee.series().mark(Player::Two);
    let option = |kind: OptionKind| {
        let value = words::option_value(kind, options.value(kind));
        html! { <li>{ text(say!("invited.option", option = words::option_name(kind), value = value)) }</li> }
    };
    html! {
        <div class="empty invitation">
            <h2>{ text(say!("invited.by", name = maker, game = words::game_name(game))) }</h2>
            { artwork(art::picture_of(game)) }
            <ul class="muted">
                <li>{ text(words::paragraph(&[Some(words::tagline(game)), Some(say!("invited.side", mark = side))])) }</li>
                <li>{ text(words::pace::explained(game, options)) }</li>
                { for options_in_force(game, options).filter(|&kind| kind != OptionKind::Time).map(option) }
            </ul>
            <Button class="quiet" icon={icons::HELP} label={say!("choices.how")} on_press={host.on(Act::Open(Overlay::Help))} />
            <NameField player={Player::One} label={say!("live.your-name")} name={room.name.clone()} on_change={host.act.reform(|(_, name)| Act::Name(name))}
                on_done={host.on(Act::Join)} />
            { join(room, host) }
        </div>
    }
}

fn rejoining(room: &Room, round: &Round, host: &Host<Room>) -> Html {
    html! {
        <div class="empty invitation">
            <h2>{ text(say!("invited.again")) }</h2>
            { artwork(art::miniature(round.record().position())) }
            <p class="muted">{ text(say!("invited.again-why")) }</p>
            { join(room, host) }
        </div>
    }
}

fn join(room: &Room, host: &Host<Room>) -> Html {
    let trouble = room.join_refusal.map(|why| words::live::refusal(why).1);
    let trouble = trouble.or((!room.client.is_connected()).then(|| say!("live.reconnecting")));
    html! {
        <>
            if let Some(trouble) = trouble { <p>{ text(trouble) }</p> }
            <Button class="primary" icon={icons::ENTER} label={say!("join.join")} on_press={host.on(Act::Join)} is_unavailable={room.client.pending().is_some()} />
        </>
    }
}

fn turned_away((heading, why): (String, String), room: &Room, host: &Host<Room>) -> Html {
    let refusal = if let Stage::Refused(why) = room.stage() { Some(why) } else { None };
    let has_ended = matches!(
        refusal,
        Some(Refusal::Cancelled | Refusal::TurnedAway | Refusal::Removed | Refusal::Parted)
    );
    html! {
        <div class="empty">
            { emblem() }
            <h2>{ text(heading) }</h2>
            <p class="muted" role="alert">{ text(why) }</p>
            if refusal == Some(Refusal::Outdated) {
                <Button class="primary" icon={icons::DOWNLOAD} label={say!("app.update")} on_press={|()| crate::platform::live::update()} />
            } else if refusal == Some(Refusal::Displaced) {
                <Button class="primary" icon={icons::ENTER} label={say!("refused.play-here")} on_press={host.on(Act::Reconnect)} />
            } else if has_ended || refusal == Some(Refusal::UsedLink) {
                <a class="button primary" href={Address::Friends.text()}>{ icons::icon(icons::FRIENDS) }{ text(say!("places.friends")) }</a>
            } else if let Destination::Room(code) = room.client.hello().destination {
                <a class="button primary" href={Address::Join(Some(code)).text()}>{ icons::icon(icons::ENTER) }{ text(say!("join.another")) }</a>
            } else {
                <Button class="primary" icon={icons::LINK} label={say!("live.by-link")} on_press={host.on(Act::PlayByLink)} />
            }
            <Button class="quiet" icon={icons::GRID} label={say!("games.pick")} on_press={back_to_menu()} />
        </div>
    }
}
