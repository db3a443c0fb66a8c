//! The settings form, with export and import. It appears as a screen and as a dialog.

use super::{Command, Input, Remark, Screen, Step, World};
use crate::saves::backup::{self, Added, BadBackup, Members};
use crate::saves::language::Language;
use crate::saves::settings::Settings;

#[derive(Default)]
pub struct SettingsForm {
    pub settings: Settings,
    pub language: Language,
    /// What came of the last import.
    pub import: Option<Result<Added, BadBackup>>,
}

#[derive(Clone)]
pub enum Act {
    Sound(bool),
    Vibration(bool),
    Theme(usize),
    /// Its code, or nothing for the browser's.
    Language(String),
    Export,
    Import(Result<Members, BadBackup>),
}

impl Screen for SettingsForm {
    type Act = Act;

    fn update(&mut self, input: Input<Act>, world: &World<'_>) -> Vec<Command> {
        let mut step = Step::new(world);
        match input {
            Input::Act(Act::Sound(is_on)) => step.edit(|settings: &mut Settings| settings.sound = is_on),
            Input::Act(Act::Vibration(is_on)) => {
                step.edit(|settings: &mut Settings| settings.vibration = is_on)
            }
            Input::Act(Act::Theme(theme)) => step.edit(|settings: &mut Settings| settings.theme = theme),
            Input::Act(Act::Language(code)) => step.edit(|language: &mut Language| language.0 = code),
            Input::Act(Act::Export) => step.commands.push(Command::Download(backup::export(world.saves))),
            Input::Act(Act::Import(file)) => {
                let imported = file.and_then(|members| backup::import(world.saves, members));
                self.import = Some(imported.map(|(changes, added)| {
                    step.commands.extend(changes.into_iter().map(Command::Save));
                    step.announce(Remark::Imported(added));
                    added
                }));
            }
            Input::Signal(_) => {}
        }
        (self.settings, self.language) = (world.saves.get(), world.saves.get());
        step.commands
    }
}
