//! The game screen's buttons. The reducer says which there are, and which of them may be pressed.

use noughts_app::say;
use noughts_app::screens::play::{Act, Overlay, Play};
use yew::prelude::*;

use crate::ui::controls::Button;
use crate::ui::icons;

/// A callback for a control that always does the same.
pub(in crate::ui) fn on(send: &Callback<Act>, act: Act) -> Callback<()> {
    send.reform(move |()| act.clone())
}

/// A button with words alone.
pub(in crate::ui) fn button(class: &'static str, label: String, act: Act, send: &Callback<Act>) -> Html {
    html! { <Button {class} {label} on_press={on(send, act)} /> }
}

pub(in crate::ui) fn menu_button(send: &Callback<Act>) -> Html {
    html! { <Button class="round" icon={icons::MORE} label={say!("common.menu")} on_press={on(send, Act::Open(Overlay::Menu))} /> }
}

/// A button with an icon and a word, under the board or behind Menu.
pub(super) fn tile(act: Act, play: &Play, send: &Callback<Act>) -> Html {
    let (icon, label) = match act {
        Act::Undo if play.remote.is_some() => (icons::UNDO, say!("live.take-back")),
        Act::Undo => (icons::UNDO, say!("play.undo")),
        Act::Redo => (icons::REDO, say!("play.redo")),
        Act::Hint => (icons::HINT, say!("play.hint")),
        Act::Review => (icons::REVIEW, say!("review.name")),
        Act::AskToRestart => (icons::RESTART, say!("play.restart")),
        Act::NextRound => (icons::RESTART, say!("result.next-round")),
        Act::AskToExit => (icons::EXIT, say!("play.exit")),
        Act::Share => (icons::SHARE, say!("common.share")),
        Act::Claim => (icons::FLAG, say!("live.claim")),
        Act::CallOff => (icons::CLOSE, say!("room.call-off")),
        Act::ShowRoom => (icons::FRIENDS, say!("room.score")),
        Act::AnotherGame => (icons::GRID, say!("room.another-game")),
        Act::InviteAgain => (icons::SHARE, say!("room.invite-again")),
        Act::TurnAway => (icons::EXIT, say!("room.turn-away")),
        Act::Remove => (icons::BIN, say!("room.remove")),
        Act::Open(Overlay::RoomLink) => (icons::LINK, say!("room.link")),
        Act::Open(Overlay::Nickname) => (icons::PERSON, say!("room.nickname")),
        Act::Open(Overlay::ConfirmResign) => (icons::FLAG, say!("live.resign")),
        Act::Open(Overlay::Phrases) => (icons::SAY, say!("live.say")),
        Act::Open(Overlay::Help) => (icons::HELP, say!("choices.how")),
        Act::Open(Overlay::Moves) => (icons::LIST, say!("move.list")),
        Act::Open(Overlay::Names) => (icons::PERSON, say!("play.names")),
        Act::Open(Overlay::Settings) => (icons::SETTINGS, say!("settings.name")),
        _ => return Html::default(),
    };
    let repeats = matches!(act, Act::Undo) && play.remote.is_none();
    html! { <Button {icon} {label} {repeats} is_unavailable={!play.allows(&act)} on_press={on(send, act.clone())} /> }
}

/// What the keys for Undo and Redo press, since Redo's own button is behind Menu.
pub(super) fn shortcuts(send: &Callback<Act>) -> Html {
    html! {
        <>
            <button hidden=true aria-keyshortcuts="Control+Z" onclick={send.reform(|_| Act::Undo)} />
            <button hidden=true aria-keyshortcuts="Control+Y Control+Shift+Z" onclick={send.reform(|_| Act::Redo)} />
        </>
    }
}
