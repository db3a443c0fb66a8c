//! The menu and the farewell.

use noughts_app::art::Place;
use noughts_app::saves::players::Profile;
use noughts_app::screens::menu::{Act, Menu};
use noughts_app::{art, say, words};
use noughts_game::address::BadAddress;
use noughts_game::rules::Mark;
use yew::prelude::*;

use super::controls::{Button, artwork, back_to_menu, text};
use super::friends;
use super::host::use_screen;
use super::icons::{self, mark};
use super::places::top;
use super::players::badge;

#[derive(PartialEq, Properties)]
pub(super) struct Props {
    /// What was wrong with the address, if it led here instead.
    pub problem: Option<BadAddress>,
}

#[function_component]
pub(super) fn MenuScreen(props: &Props) -> Html {
    let host = use_screen(|_| Menu::default());
    let menu = host.screen();
    let player = |player: &Profile| {
        html! {
            <button aria-pressed={(player.id == menu.player).to_string()} onclick={host.on(Act::SwitchTo(player.id)).reform(|_| ())}>
                { badge(player, &menu.players) }
            </button>
        }
    };
    html! {
        <main class="menu place">
            { top(say!("app.name"), Place::Play, &menu.friends) }
            if let Some(why) = &props.problem {
                <div class="problem">
                    <b>{ text(say!("menu.problem")) }</b>
                    <p role="alert">{ text(words::bad_address(why)) }</p>
                </div>
            }
            if !menu.players.is_empty() {
                <div class="profiles strip" role="group" aria-label={say!("players.playing")}>{ for menu.players.iter().map(player) }</div>
            }
            { friends::on_menu(&menu.friends, &host.act.reform(Act::Friends)) }
            { artwork(art::cards(&menu)) }
        </main>
    }
}

pub(super) fn emblem() -> Html {
    html! { <div class="emblem">{ mark("mark", Mark::X) }{ mark("mark", Mark::O) }</div> }
}

pub(super) fn farewell() -> Html {
    html! {
        <main class="farewell">
            { emblem() }
            <h1 tabindex="-1">{ text(say!("farewell.title")) }</h1>
            <p class="muted">{ text(say!("farewell.note")) }</p>
            <Button class="primary" icon={icons::GRID} label={say!("farewell.back")} on_press={back_to_menu()} />
        </main>
    }
}
