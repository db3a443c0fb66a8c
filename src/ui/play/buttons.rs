//! The game screen's buttons. The reducer says which there are, and which of them may be pressed.

use noughts_app::screens::play::{Act, Overlay, Play};
use noughts_app::{say, words};
use yew::prelude::*;

use super::pictures;
use crate::ui::controls::Button;
use crate::ui::icons::{self, Icon};

/// A callback for a control that always does the same.
pub(in crate::ui) fn on(send: &Callback<Act>, act: Act) -> Callback<()> {
    send.reform(move |()| act.clone())
}

pub(in crate::ui) fn button(class: &'static str, label: String, act: Act, send: &Callback<Act>) -> Html {
    html! { <Button {class} icon={icon_of(&act)} {label} on_press={on(send, act)} /> }
}

pub(in crate::ui) fn menu_button(send: &Callback<Act>) -> Html {
    html! { <Button class="round" icon={icons::MORE} label={say!("common.menu")} on_press={on(send, Act::Open(Overlay::Menu))} /> }
}

/// An act has the same picture wherever it is offered, for those who cannot read its word.
fn icon_of(act: &Act) -> Icon {
    match act {
        Act::Undo | Act::Withdraw => icons::UNDO,
        Act::Redo => icons::REDO,
        Act::Hint => icons::HINT,
        Act::Review => icons::REVIEW,
        Act::AskToRestart | Act::Restart => icons::RESTART,
        Act::NextRound | Act::Continue => icons::PLAY,
        Act::Challenge(_) => icons::STAR,
        Act::AskToExit | Act::Exit | Act::TurnAway => icons::EXIT,
        Act::Share | Act::InviteAgain => icons::SHARE,
        Act::Accept(_) | Act::Press(_) | Act::Close => icons::TICK,
        Act::Decline | Act::CallOff => icons::CLOSE,
        Act::OfferDraw => pictures::EQUAL,
        Act::Wait => pictures::HOURGLASS,
        Act::Claim => pictures::CUP,
        Act::ShowRoom => icons::FRIENDS,
        Act::AnotherGame => icons::GRID,
        Act::Remove => icons::BIN,
        Act::Say(phrase) => pictures::of_phrase(*phrase),
        Act::Open(Overlay::RoomLink) => icons::LINK,
        Act::Open(Overlay::Nickname | Overlay::Names) => icons::PERSON,
        Act::Resign | Act::Open(Overlay::ConfirmResign) => icons::FLAG,
        Act::Open(Overlay::Phrases) => icons::SAY,
        Act::Open(Overlay::Help) => icons::HELP,
        Act::Open(Overlay::Moves) => icons::LIST,
        Act::Open(Overlay::Settings) => icons::SETTINGS,
        _ => "",
    }
}

/// The word for an act, where its place does not call for another.
pub(super) fn label_of(act: &Act, play: &Play) -> String {
    match act {
        Act::Undo if play.remote.is_some() => say!("live.take-back"),
        Act::Undo => say!("play.undo"),
        Act::Redo => say!("play.redo"),
        Act::Hint => say!("play.hint"),
        Act::Review => say!("review.name"),
        Act::AskToRestart => say!("play.restart"),
        Act::Restart => say!("play.restart-game"),
        Act::NextRound => say!("result.next-round"),
        Act::Challenge(level) => say!("star.next", level = words::level_name(*level, play.round.game())),
        Act::AskToExit => say!("play.exit"),
        Act::Exit => say!("play.exit-game"),
        Act::Share => say!("common.share"),
        Act::Accept(_) => say!("live.accept"),
        Act::Decline => say!("live.decline"),
        Act::Withdraw => say!("live.withdraw"),
        Act::Claim => say!("live.claim"),
        Act::CallOff => say!("room.call-off"),
        Act::ShowRoom => say!("room.score"),
        Act::AnotherGame => say!("room.another-game"),
        Act::InviteAgain => say!("room.invite-again"),
        Act::TurnAway => say!("room.turn-away"),
        Act::Remove => say!("room.remove"),
        Act::Open(Overlay::RoomLink) => say!("room.link"),
        Act::Open(Overlay::Nickname) => say!("room.nickname"),
        Act::Open(Overlay::ConfirmResign) => say!("live.resign"),
        Act::Open(Overlay::Phrases) => say!("live.say"),
        Act::Open(Overlay::Help) => say!("choices.how"),
        Act::Open(Overlay::Moves) => say!("move.list"),
        Act::Open(Overlay::Names) => say!("play.names"),
        Act::Open(Overlay::Settings) => say!("settings.name"),
        _ => String::new(),
    }
}

/// A button under the board or behind Menu.
pub(super) fn tile(act: Act, play: &Play, send: &Callback<Act>) -> Html {
    let (icon, label) = (icon_of(&act), label_of(&act, play));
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
