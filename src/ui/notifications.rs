//! "Tell me when it's my move": the offer in a room, and the switch in Settings.

use noughts_app::saves::copy::ServerState;
use noughts_app::saves::inquiry::Contact;
use noughts_app::saves::preferences::Notify;
use noughts_app::say;
use yew::prelude::*;

use super::controls::{Button, switch, text};
use super::icons;
use crate::platform::push::{self, Status};
use crate::platform::{friends, page, storage};

/// Why there can be none.
fn hindrance(status: Status) -> Option<String> {
    match status {
        Status::On | Status::Off => None,
        Status::Denied => Some(say!("notify.denied")),
        Status::NeedsHomeScreen => Some(say!("notify.home-screen")),
        Status::Unsupported => Some(say!("notify.unsupported")),
        Status::ServerOff => Some(say!("notify.server-off")),
    }
}

/// Whether to make the offer: not to someone who has answered it, nor where nothing that they could do would help.
fn is_worth_offering() -> bool {
    matches!(push::status(), Status::Off | Status::NeedsHomeScreen)
        && !storage::saves().get::<Notify>().is_answered
}

/// The browser may put its question only in answer to a press. `done` is given what went wrong, if anything did.
fn turn(is_on: bool, done: Callback<Option<String>>) {
    let done = Callback::from(move |status| {
        friends::hear_choice();
        done.emit(
            hindrance(status).or_else(|| (is_on && status == Status::Off).then(|| say!("notify.failed"))),
        );
    });
    if is_on { push::turn_on(done) } else { push::turn_off(done) }
}

pub(super) fn offer() -> Html {
    let done = Callback::from(|trouble: Option<String>| match trouble {
        Some(trouble) => page::show_notice(&trouble),
        None => page::show_good_news(&say!("notify.on")),
    });
    html! {
        if is_worth_offering() {
            <Button class="notify" icon={icons::BELL} label={say!("notify.name")} on_press={move |()| turn(true, done.clone())} />
        }
    }
}

#[derive(PartialEq, Properties)]
struct Props {
    status: Status,
    /// Whether the server has failed to answer.
    is_silent: bool,
    may_ask: bool,
}

/// It is read afresh whenever the settings are drawn, since the server's answer can change it.
pub(super) fn setting() -> Html {
    let (saves, status) = (storage::saves(), push::status());
    let may_ask =
        (status, saves.contact, saves.copy.server) == (Status::Off, Contact::Unasked, ServerState::Working);
    html! { <Setting {status} is_silent={saves.contact == Contact::Silent} {may_ask} /> }
}

#[function_component]
fn Setting(&Props { status, is_silent, may_ask }: &Props) -> Html {
    // Only its answer says whether the server sends any. A static host is not asked.
    use_effect_with(may_ask, |&may_ask| {
        if may_ask {
            friends::ask();
        }
    });
    let trouble = use_state(|| None);
    let silence = is_silent.then(|| say!("copy.no-answer"));
    let done = Callback::from({
        let trouble = trouble.clone();
        move |why| trouble.set(why)
    });
    html! {
        <>
            { switch(say!("notify.name"), status == Status::On, Callback::from(move |is_on| turn(is_on, done.clone()))) }
            if let Some(why) = hindrance(status).or_else(|| (*trouble).clone()).or(silence) { <p class="muted" role="status">{ text(why) }</p> }
        </>
    }
}
