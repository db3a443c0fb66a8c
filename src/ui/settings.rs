//! The settings form, with export and import. It appears as a screen and as a dialog.

use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::widgets::{alert, button, group, options, switch, text};
use crate::platform::storage::{report_trouble, saves, settings};
use crate::platform::{files, page, sound};
use crate::saves::backup::{self, BadBackup, Members};
use crate::saves::settings::{Settings, THEMES};

pub(super) fn apply_theme() {
    page::set_flag("data-theme", THEMES[settings().theme]);
}

pub(super) fn toggle_sound() {
    saves().update(|settings: &mut Settings| settings.sound ^= true);
    sound::stop();
    sound::note_gesture();
}

#[derive(Clone, Copy)]
pub(super) enum Command {
    ToggleSound,
    ToggleVibration,
    Theme(usize),
    Export,
    ConfirmImport,
    CancelImport,
}

pub(super) enum Message {
    Do(Command),
    Read(Result<Members, BadBackup>),
}

/// How far an import has got.
#[derive(Default)]
pub(super) enum SettingsForm {
    #[default]
    Idle,
    /// The file is sound, but would replace what is saved here.
    Confirming(Members),
    Finished(Result<(), BadBackup>),
}

const IMPORTED: &str = "Imported. Your games, results and settings are back.";

impl Component for SettingsForm {
    type Message = Message;
    type Properties = ();

    fn create(_context: &Context<Self>) -> Self {
        Self::Idle
    }

    fn update(&mut self, _context: &Context<Self>, message: Message) -> bool {
        match message {
            Message::Do(Command::ToggleSound) => toggle_sound(),
            Message::Do(Command::ToggleVibration) => {
                saves().update(|settings: &mut Settings| settings.vibration ^= true)
            }
            Message::Do(Command::Theme(theme)) => {
                saves().update(|settings: &mut Settings| settings.theme = theme)
            }
            Message::Do(Command::Export) => {
                if files::download(&saves().export()).is_err() {
                    page::show_notice("This browser would not save the file.");
                }
            }
            Message::Do(Command::CancelImport) => *self = Self::Idle,
            Message::Do(Command::ConfirmImport) => {
                if let Self::Confirming(members) = std::mem::take(self) {
                    self.import(&members);
                }
            }
            Message::Read(file) => match file.and_then(|members| backup::check(&members).map(|()| members)) {
                Ok(members) if saves().would_lose_progress(&members) => *self = Self::Confirming(members),
                Ok(members) => self.import(&members),
                Err(why) => *self = Self::Finished(Err(why)),
            },
        }
        apply_theme();
        report_trouble();
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (link, settings) = (context.link(), settings());
        let on = |command: Command| link.callback(move |_| Message::Do(command));
        let on_read = link.callback(Message::Read);
        let onchange = move |event: Event| {
            let input: HtmlInputElement = event.target_unchecked_into();
            if let Some(file) = input.files().and_then(|files| files.get(0)) {
                files::read(&file, on_read.clone());
            }
            // So that picking the same file again is a change too.
            input.set_value("");
        };
        let import = html! { <label class="button"><input type="file" accept=".json,application/json" {onchange} />{ "Import" }</label> };
        let progress = match self {
            Self::Idle => vec![],
            Self::Confirming(_) => {
                let replace = button("primary", "Replace them", on(Command::ConfirmImport));
                let choices =
                    group("div", "actions", vec![replace, button("", "Cancel", on(Command::CancelImport))]);
                vec![alert("Importing will replace games or results that are saved here."), choices]
            }
            Self::Finished(Ok(())) => vec![text("p", "", IMPORTED)],
            Self::Finished(Err(why)) => vec![alert(&why.to_string())],
        };
        let vibration = sound::can_vibrate()
            .then(|| switch("Vibration", settings.vibration, on(Command::ToggleVibration)));
        let pick_theme = link.callback(|theme| Message::Do(Command::Theme(theme)));
        let parts = vec![
            switch("Sound", settings.sound, on(Command::ToggleSound)),
            vibration.unwrap_or_default(),
            options("Theme", &["System", "Light", "Dark"], settings.theme, &pick_theme),
            text(
                "p",
                "muted",
                "Games and results stay in this browser, which may clear them. Export a file to keep them.",
            ),
            group("div", "actions", vec![button("", "Export", on(Command::Export)), import]),
            group("div", "stack", progress),
        ];
        group("div", "stack", parts)
    }
}

impl SettingsForm {
    fn import(&mut self, members: &Members) {
        let result = saves().import(members);
        if result.is_ok() {
            page::announce(IMPORTED);
        }
        *self = Self::Finished(result);
    }
}
