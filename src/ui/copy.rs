//! The copy on the server: its part of Settings, and the screen that joins one more device to it.

use noughts_app::screens::copy::{Act, CopyForm, CopyStatus, Invitation, Task};
use noughts_app::screens::join_device::{self, JoinDevice, Stage};
use noughts_app::{say, words};
use noughts_game::address::DeviceLink;
use yew::prelude::*;

use super::controls::{Button, back_to_menu, header, link_field, qr_code, segments, text};
use super::dialog::panel;
use super::host::{Host, use_screen};
use super::icons;
use super::menu::emblem;
use crate::platform::live::page_address;
use crate::platform::{self, persistence};

#[function_component]
pub(super) fn CopyPanel() -> Html {
    let host = use_screen(|_| CopyForm::new(page_address()));
    let form = host.screen();
    let question = |message: String, label: String, act: Act| {
        html! {
            <>
                <p class="problem" role="alert">{ text(message) }</p>
                <div class="actions">
                    <Button icon={icons::CLOSE} label={say!("common.cancel")} on_press={host.on(Act::Cancel)} />
                    <Button class="primary" icon={icons::BIN} {label} on_press={host.on(act)} />
                </div>
            </>
        }
    };
    let is_shared = matches!(form.status, CopyStatus::Kept(_, 2..));
    html! {
        <section class="box stack">
            <h2>{ text(say!("copy.name")) }</h2>
            <p class="muted" data-copy={state(form.status)}>{ text(status(form.status)) }</p>
            {match &form.task {
                Task::ConfirmErase => question(say!("copy.confirm-erase"), say!("copy.erase"), Act::Erase),
                Task::ConfirmForget if is_shared => question(say!("copy.confirm-forget"), say!("copy.forget"), Act::Forget),
                Task::ConfirmForget => question(say!("copy.confirm-forget-all"), say!("copy.forget"), Act::Forget),
                _ => buttons(&form, &host),
            }}
            if let Task::Inviting(shown) = &form.task { { invitation(shown, &host) } }
        </section>
    }
}

fn state(status: CopyStatus) -> &'static str {
    match status {
        CopyStatus::Kept(..) => "kept",
        CopyStatus::Behind(_) | CopyStatus::NoCookie => "behind",
        CopyStatus::NothingYet => "waiting",
        CopyStatus::NoServer | CopyStatus::Declined => "none",
    }
}

fn status(status: CopyStatus) -> String {
    match status {
        CopyStatus::NoServer if persistence::is_safari_tab() => say!("copy.home-screen-how"),
        CopyStatus::NoServer => say!("settings.data-why"),
        CopyStatus::Declined => say!("copy.declined"),
        CopyStatus::NothingYet => say!("copy.nothing-yet"),
        CopyStatus::NoCookie => say!("copy.no-cookie"),
        CopyStatus::Behind(why) => {
            words::paragraph(&[Some(say!("copy.behind")), Some(words::copy_failure(why))])
        }
        CopyStatus::Kept(date, devices) => words::paragraph(&[
            Some(say!("copy.kept")),
            (date > 0).then(|| say!("copy.kept-at", date = platform::words::moment(date))),
            (devices > 1).then(|| say!("copy.devices", devices = devices)),
        ]),
    }
}

fn buttons(form: &CopyForm, host: &Host<CopyForm>) -> Html {
    let is_unavailable = form.task == Task::Waiting;
    let button =
        |icon, label, act| html! { <Button {icon} {label} on_press={host.on(act)} {is_unavailable} /> };
    html! {
        <>
            if let Task::Failed(why) = form.task { <p class="problem" role="alert">{ text(words::copy_failure(why)) }</p> }
            if form.task == Task::Joined { <p>{ text(say!("copy.device-joined")) }</p> }
            if form.status == CopyStatus::Declined {
                { button(icons::UPLOAD, say!("copy.keep"), Act::KeepOne) }
            } else if form.status != CopyStatus::NoServer {
                { button(icons::LINK, say!("copy.invite"), Act::Invite) }
                { button(icons::BIN, say!("copy.erase"), Act::Erase) }
            }
            { button(icons::EXIT, say!("copy.forget"), Act::Forget) }
        </>
    }
}

fn invitation(
    Invitation { link, qr: (path, size), is_copied, .. }: &Invitation,
    host: &Host<CopyForm>,
) -> Html {
    let content = html! {
        <div class="stack device-link" data-link={link.clone()}>
            { qr_code(path, *size) }
            <p class="muted">{ text(say!("copy.invite-how")) }</p>
            { link_field(link) }
            <Button class="primary link" icon={icons::SHARE} label={say!("share.send")} on_press={host.on(Act::Share)} />
            if let Some(is_copied) = *is_copied {
                <p role="alert">{ text(if is_copied { say!("share.copied") } else { say!("share.copy") }) }</p>
            }
        </div>
    };
    panel(say!("copy.invite"), host.on(Act::Cancel), content)
}

#[derive(PartialEq, Properties)]
pub(super) struct Props {
    pub link: DeviceLink,
}

#[function_component]
pub(super) fn JoinDeviceScreen(props: &Props) -> Html {
    let host = use_screen(|_| JoinDevice::new(props.link.clone()));
    let join = host.screen();
    let (answers, pick) = (
        vec![say!("device.same"), say!("device.someone-else")],
        host.act.reform(|index| join_device::Act::SamePerson(index == 0)),
    );
    html! {
        <main class="page lobby">
            { header(say!("copy.invite"), back_to_menu(), Html::default()) }
            <div class="empty">
                { emblem() }
                if join.stage == Stage::Joined {
                    <div role="alert"><h2>{ text(say!("device.joined")) }</h2></div>
                    <p class="muted">{ text(say!("device.joined-why")) }</p>
                    <Button class="primary" icon={icons::PLAY} label={say!("games.pick")} on_press={back_to_menu()} />
                } else {
                    <h2>{ text(say!("device.ask")) }</h2>
                    <p class="muted">{ text(say!("device.why")) }</p>
                    { segments("person", say!("device.who"), answers, usize::from(!join.is_same_person), pick) }
                    if let Stage::Failed(why) = join.stage { <p class="problem" role="alert">{ text(words::copy_failure(why)) }</p> }
                    <Button class="primary" icon={icons::ENTER} label={say!("join.join")} on_press={host.on(join_device::Act::Join)} is_unavailable={join.stage == Stage::Waiting} />
                }
            </div>
        </main>
    }
}
