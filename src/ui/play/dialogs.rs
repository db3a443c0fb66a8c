//! The playing screen's dialogs.

use noughts_app::round::Seating;
use noughts_app::screens::Remark;
use noughts_app::screens::play::{Act, Overlay, Play};
use noughts_app::{say, words};
use noughts_game::referee::Player;
use yew::prelude::*;

use super::result::result;
use crate::ui::controls::{Button, NameField, switch};
use crate::ui::dialog::{Kind, ask, confirm, how_to_play, panel, thinker_failed, unsent_link};
use crate::ui::host::Host;
use crate::ui::settings::SettingsPanel;
use crate::ui::{icons, move_list};

pub(super) fn dialog(play: &Play, host: &Host<Play>) -> Option<Html> {
    let (record, close) = (play.round.record(), host.on(Act::Close));
    if play.round.is_time_up {
        return time_up(play, host);
    }
    if play.thinking.has_failed() {
        return Some(thinker_failed(host.on(Act::RetryThinking), host.on(Act::GiveUpThinking)));
    }
    let stay = (say!("play.keep-playing"), close.clone());
    Some(match play.overlay.as_ref()? {
        Overlay::Menu => panel(say!("common.menu"), close, menu(play, host)),
        Overlay::Help => how_to_play(record.game(), close),
        Overlay::Moves => move_list::whole(record, close),
        Overlay::Names => panel(say!("play.names"), close, names(play, host)),
        Overlay::Settings => panel(say!("settings.name"), close, html! { <SettingsPanel /> }),
        Overlay::ConfirmRestart => {
            let restart = (say!("play.restart-game"), host.on(Act::Restart));
            confirm(say!("play.confirm-restart"), say!("play.confirm-restart-why"), stay, restart)
        }
        Overlay::ConfirmExit(is_kept) => {
            let fate = if *is_kept { say!("play.kept") } else { say!("play.not-kept") };
            confirm(say!("play.confirm-exit"), fate, stay, (say!("play.exit-game"), host.on(Act::Exit)))
        }
        Overlay::Link(unsent) => unsent_link(unsent, close),
        Overlay::Result => result(play, record.outcome()?, host),
    })
}

fn time_up(play: &Play, host: &Host<Play>) -> Option<Html> {
    let (&before, action) = play.round.record().last()?;
    let buttons = html! {
        <>
            <Button class="primary wide" label={say!("play.continue")} on_press={host.on(Act::Continue)} />
            <Button label={say!("play.restart-game")} on_press={host.on(Act::Restart)} />
            <Button label={say!("play.exit-game")} on_press={host.on(Act::Exit)} />
        </>
    };
    let penalty = words::remark(&Remark::Played(before, action));
    Some(ask(Kind::Alarm, say!("play.time-up"), penalty, host.on(Act::Continue), buttons))
}

fn menu(play: &Play, host: &Host<Play>) -> Html {
    let values = if play.round.game().is_solved() { say!("play.values") } else { say!("play.estimates") };
    let open = |overlay| host.on(Act::Open(overlay));
    html! {
        <div class="stack">
            <div class="tiles">
                <Button icon={icons::HELP} label={say!("choices.how")} on_press={open(Overlay::Help)} />
                <Button icon={icons::REDO} label={say!("play.redo")} on_press={host.on(Act::Redo)} is_unavailable={play.round.undone.is_empty()} />
                <Button icon={icons::LIST} label={say!("move.list")} on_press={open(Overlay::Moves)} />
                <Button icon={icons::SHARE} label={say!("common.share")} on_press={host.on(Act::Share)} is_unavailable={!play.may_share()} />
                <Button icon={icons::PERSON} label={say!("play.names")} on_press={open(Overlay::Names)} />
                <Button icon={icons::SETTINGS} label={say!("settings.name")} on_press={open(Overlay::Settings)} />
            </div>
            { switch(values, play.settings.values, host.act.reform(Act::ShowValues)) }
            { switch(say!("settings.sound"), play.settings.sound, host.act.reform(Act::Sound)) }
        </div>
    }
}

fn names(play: &Play, host: &Host<Play>) -> Html {
    let people = if play.round.seating == Seating::SameDevice { 2 } else { 1 };
    let on_change = host.act.reform(|(player, name)| Act::Name(player, name));
    html! {
        <div class="stack">
            for &player in &Player::BOTH[..people] {
                <NameField {player} name={play.round.names[player as usize].clone()} on_change={on_change.clone()} />
            }
            <Button class="primary" label={say!("share.done")} on_press={host.on(Act::Close)} />
        </div>
    }
}
