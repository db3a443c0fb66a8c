//! The menu and the farewell.

use noughts_app::screens::menu::{Act, Menu};
use noughts_app::screens::route::{Conflict, Interruption};
use noughts_app::{art, say, words};
use noughts_game::rules::Mark;
use yew::prelude::*;

use super::controls::{Button, artwork, back_to_menu, text};
use super::dialog::{Kind, ask};
use super::host::{Host, use_screen};
use super::icons::mark;

#[derive(PartialEq, Properties)]
pub(super) struct Props {
    pub interruption: Option<Interruption>,
}

#[function_component]
pub(super) fn MenuScreen(props: &Props) -> Html {
    let host = use_screen(|_| Menu::new(props.interruption.clone()));
    let menu = host.screen();
    html! {
        <main class="menu">
            if let Some(Interruption::Problem(why)) = &menu.interruption {
                <div class="problem">
                    <b>{ text(say!("menu.problem")) }</b>
                    <p role="alert">{ text(words::bad_address(why)) }</p>
                </div>
            }
            { artwork(art::menu(&menu)) }
            if let Some(Interruption::Conflict(conflict)) = &menu.interruption {
                { ask_which(conflict, &host) }
            }
        </main>
    }
}

/// Asks before a link takes the place of an unfinished game.
fn ask_which(Conflict { saved, .. }: &Conflict, host: &Host<Menu>) -> Html {
    let message =
        say!("menu.conflict-why", game = words::game_name(saved.game()), count = saved.record().len());
    let buttons = html! {
        <>
            <Button class="primary" label={say!("menu.keep")} on_press={host.on(Act::KeepMyGame)} />
            <Button label={say!("menu.open-link")} on_press={host.on(Act::OpenTheLink)} />
        </>
    };
    ask(Kind::Alarm, say!("menu.conflict"), message, host.on(Act::KeepMyGame), buttons)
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
            <Button class="primary" label={say!("farewell.back")} on_press={back_to_menu()} />
        </main>
    }
}
