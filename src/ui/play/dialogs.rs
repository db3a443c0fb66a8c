//! The game screen's dialogs.

use noughts_app::round::Seating;
use noughts_app::screens::play::{Act, Leaving, Overlay, Play};
use noughts_app::{say, words};
use noughts_game::live::{Phrase, Word};
use noughts_game::referee::Player;
use yew::prelude::*;

use super::buttons::{button, on, tile};
use super::result::result;
use super::room_dialogs;
use crate::ui::controls::{Button, NameField, switch};
use crate::ui::dialog::{Kind, ask, how_to_play, panel, thinker_failed, unsent_link};
use crate::ui::settings::SettingsPanel;
use crate::ui::{icons, move_list};

pub(in crate::ui) fn dialog(play: &Play, send: &Callback<Act>) -> Option<Html> {
    let (record, close) = (play.round.record(), on(send, Act::Close));
    if play.round.is_time_up && play.overlay.is_none() {
        return time_up(play, send);
    }
    if play.thinking.has_failed() {
        return Some(thinker_failed(on(send, Act::RetryThinking), on(send, Act::GiveUpThinking)));
    }
    let confirm = |title, why, stay, (label, act)| {
        let answers = html! {
            <>
                <Button icon={icons::PLAY} label={stay} on_press={close.clone()} />
                { button("primary", label, act, send) }
            </>
        };
        ask(Kind::Question, title, why, close.clone(), answers)
    };
    let stay = say!("play.keep-playing");
    Some(match play.overlay.as_ref()? {
        Overlay::Menu => panel(say!("common.menu"), close, menu(play, send)),
        Overlay::Help => how_to_play(record.game(), close),
        Overlay::Moves => move_list::whole(record, close),
        Overlay::Names => panel(say!("play.names"), close, names(play, send)),
        Overlay::Settings => panel(say!("settings.name"), close, html! { <SettingsPanel /> }),
        Overlay::ConfirmRestart => {
            let restart = (say!("play.restart-game"), Act::Restart);
            confirm(say!("play.confirm-restart"), say!("play.confirm-restart-why"), stay, restart)
        }
        Overlay::Phrases => panel(say!("live.say-name"), close, phrases(play, send)),
        Overlay::ConfirmResign => {
            let resign = (say!("live.resign-yes"), Act::Resign);
            confirm(say!("live.confirm-resign"), say!("live.confirm-resign-why"), stay, resign)
        }
        Overlay::ConfirmExit(leaving) => {
            let (fate, stay) = match leaving {
                Leaving::SavedGame => (say!("play.kept"), stay),
                Leaving::UnsavedGame => (say!("play.not-kept"), stay),
                Leaving::LiveGame if play.round.referee.is_timed() => (say!("live.exit-timed"), stay),
                Leaving::LiveGame => (say!("live.exit-why"), stay),
                Leaving::UnsentLink => (say!("play.link-unsent"), say!("common.cancel")),
            };
            confirm(say!("play.confirm-exit"), fate, stay, (say!("play.exit-game"), Act::Exit))
        }
        Overlay::Link(unsent) => unsent_link(unsent, close),
        Overlay::Result => result(play, play.outcome()?, send),
        of_room => return room_dialogs::dialog(of_room, play, send),
    })
}

fn time_up(play: &Play, send: &Callback<Act>) -> Option<Html> {
    let (before, _) = play.round.record().last()?;
    let buttons = html! {
        <>
            { button("primary wide", say!("play.continue"), Act::Continue, send) }
            { button("", say!("play.restart-game"), Act::AskToRestart, send) }
            { button("", say!("play.exit-game"), Act::Exit, send) }
        </>
    };
    let penalty = words::time_out(&play.round, before);
    Some(ask(Kind::Alarm, say!("play.time-up"), penalty, on(send, Act::Continue), buttons))
}

fn menu(play: &Play, send: &Callback<Act>) -> Html {
    let values = if play.round.game().is_solved() { say!("play.values") } else { say!("play.estimates") };
    html! {
        <div class="stack">
            <div class="tiles">{ for play.menu().into_iter().map(|act| tile(act, play, send)) }</div>
            if play.remote.is_none() { { switch(values, play.round.shows_values, send.reform(Act::ShowValues)) } }
            { switch(say!("settings.sound"), play.settings.sound, send.reform(Act::Sound)) }
            { for mute(play, send) }
        </div>
    }
}

fn phrases(play: &Play, send: &Callback<Act>) -> Html {
    let say = |&(phrase, _): &(Phrase, &str)| button("", words::live::phrase(phrase), Act::Say(phrase), send);
    html! {
        <div class="stack">
            <div class="tiles">{ for Phrase::WORDS.iter().map(say) }</div>
            { for mute(play, send) }
        </div>
    }
}

fn mute(play: &Play, send: &Callback<Act>) -> Option<Html> {
    Some(switch(say!("live.mute"), play.remote.as_ref()?.is_muted, send.reform(Act::Mute)))
}

fn names(play: &Play, send: &Callback<Act>) -> Html {
    let people = if play.round.seating == Seating::SameDevice { 2 } else { 1 };
    let on_change = send.reform(|(player, name)| Act::Name(player, name));
    html! {
        <div class="stack">
            for &player in &Player::BOTH[..people] {
                <NameField {player} name={play.round.names[player as usize].clone()} on_change={on_change.clone()}
                    on_done={(player as usize + 1 == people).then(|| on(send, Act::Close))} />
            }
            { button("primary", say!("share.done"), Act::Close, send) }
        </div>
    }
}
