//! The settings, as a screen and as the content of a dialog.

use noughts_app::screens::Remark;
use noughts_app::screens::settings::{Act, SettingsForm};
use noughts_app::{say, words};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::aids::AidsPanel;
use super::controls::{Button, back_to_menu, header, segments, switch, text};
use super::copy::CopyPanel;
use super::host::use_screen;
use super::icons::{self, icon};
use super::languages::Languages;
use super::notifications;
use super::players::PlayersPanel;
use crate::platform::{files, sound};

pub(super) fn settings_screen() -> Html {
    html! {
        <main class="page broad">
            { header(say!("settings.name"), back_to_menu(), Html::default()) }
            <SettingsPanel />
        </main>
    }
}

#[function_component]
pub(super) fn SettingsPanel() -> Html {
    let host = use_screen(|_| SettingsForm::default());
    let form = host.screen();
    let themes = vec![say!("settings.system"), say!("settings.light"), say!("settings.dark")];
    let on_read = host.act.reform(Act::Import);
    // It holds the host, so that a language that comes after the panel has closed is still saved.
    let on_choose = {
        let host = host.clone();
        move |code| host.act.emit(Act::Language(code))
    };
    let onchange = move |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        if let Some(file) = input.files().and_then(|files| files.get(0)) {
            files::read(&file, on_read.clone());
        }
        // So that picking the same file again is a change too.
        input.set_value("");
    };
    html! {
        <div class="columns settings">
            <section class="box stack">
                <h2>{ text(say!("settings.play")) }</h2>
                { switch(say!("settings.sound"), form.settings.sound, host.act.reform(Act::Sound)) }
                if sound::can_vibrate() {
                    { switch(say!("settings.vibration"), form.settings.vibration, host.act.reform(Act::Vibration)) }
                }
                { segments("theme", say!("settings.theme"), themes, form.settings.theme, host.act.reform(Act::Theme)) }
            </section>
            <section class="box stack">
                <h2>{ text(say!("places.friends")) }</h2>
                { notifications::setting() }
            </section>
            <PlayersPanel />
            <AidsPanel />
            <CopyPanel />
            <section class="box stack">
                <h2>{ text(say!("settings.data")) }</h2>
                <p class="muted">{ text(say!("settings.file-why")) }</p>
                <div class="actions">
                    <Button icon={icons::DOWNLOAD} label={say!("settings.export")} on_press={host.on(Act::Export)} />
                    <label class="button">
                        <input type="file" accept=".json,application/json" {onchange} />
                        { icon(icons::UPLOAD) }{ text(say!("settings.import")) }
                    </label>
                </div>
                if let Some(Ok(added)) = form.import { <p>{ text(words::remark(&Remark::Imported(added))) }</p> }
                if let Some(Err(why)) = &form.import { <p class="problem" role="alert">{ text(words::bad_backup(why)) }</p> }
            </section>
            <Languages chosen={form.language.0.clone()} {on_choose} />
        </div>
    }
}
