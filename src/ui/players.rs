//! The players of this device: who is playing, on the menu, and adding and editing them, in Settings.

use noughts_app::saves::players::Profile;
use noughts_app::screens::players::{Act, Players};
use noughts_app::{art, say, words};
use noughts_game::referee::Player;
use yew::prelude::*;

use super::controls::{Button, NameField, artwork, radio, text};
use super::host::{Host, use_screen};
use super::icons;

/// A player's picture and name.
pub(super) fn badge(player: &Profile, all: &[Profile]) -> Html {
    html! { <>{ artwork(art::player_picture(player.picture)) }<bdi translate="no">{ text(words::player_label(player, all)) }</bdi></> }
}

#[function_component]
pub(super) fn PlayersPanel() -> Html {
    let host = use_screen(|_| Players::default());
    let players = host.screen();
    let edit = |player: &Profile| {
        let label = say!("players.edit", name = words::player_label(player, &players.all));
        html! { <button aria-label={label} onclick={host.on(Act::Edit(player.id)).reform(|_| ())}>{ badge(player, &players.all) }</button> }
    };
    html! {
        <section class="box stack">
            <h2>{ text(say!("players.name")) }</h2>
            if let Some(draft) = &players.draft {
                { editor(&players, draft, &host) }
            } else {
                <p class="muted">{ text(say!("players.why")) }</p>
                if players.all.len() > 1 { <div class="profiles">{ for players.all.iter().map(edit) }</div> }
                <Button icon={icons::PERSON} label={say!("players.add")} on_press={host.on(Act::Add)} is_unavailable={!players.may_add()} />
            }
        </section>
    }
}

fn editor(players: &Players, draft: &Profile, host: &Host<Players>) -> Html {
    let picture = |picture: u32| {
        let face = html! { <>{ artwork(art::player_picture(picture)) }<span class="unseen">{ text(words::picture_name(picture)) }</span></> };
        radio("picture", picture == draft.picture, host.on(Act::Picture(picture)), face)
    };
    html! {
        if players.is_confirming_removal {
            <p class="problem" role="alert">{ text(say!("players.confirm", name = words::player_label(draft, &players.all))) }</p>
            <div class="actions">
                <Button icon={icons::CLOSE} label={say!("common.cancel")} on_press={host.on(Act::Cancel)} />
                <Button class="primary" icon={icons::BIN} label={say!("players.remove")} on_press={host.on(Act::Remove)} />
            </div>
        } else {
            <fieldset>
                <legend>{ text(say!("players.picture")) }</legend>
                <div class="pictures">{ for players.free_pictures().map(picture) }</div>
            </fieldset>
            <NameField player={Player::One} label={say!("players.own-name")} name={draft.name.clone()} on_change={host.act.reform(|(_, name)| Act::Name(name))}
                on_done={host.on(Act::Save)} />
            <div class="actions">
                <Button icon={icons::CLOSE} label={say!("common.cancel")} on_press={host.on(Act::Cancel)} />
                <Button class="primary" icon={icons::TICK} label={say!("share.done")} on_press={host.on(Act::Save)} />
                if players.may_remove() { <Button class="quiet wide" icon={icons::BIN} label={say!("players.remove")} on_press={host.on(Act::Remove)} /> }
            </div>
        }
    }
}
