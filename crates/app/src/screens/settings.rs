//! The settings form, with export and import. It appears as a screen and as a dialog.

use super::{Command, Input, Remark, Screen, World};
use crate::saves::backup::{Backup, BadBackup, Loss, Members};
use crate::saves::language::Language;
use crate::saves::settings::Settings;

#[derive(Default)]
pub struct SettingsForm {
    pub settings: Settings,
    pub language: Language,
    pub import: Import,
}

/// How far an import has got.
#[derive(Debug, Default, PartialEq)]
pub enum Import {
    #[default]
    Idle,
    /// The file is sound, but would replace these.
    Confirming(Backup, Vec<Loss>),
    Finished(Result<(), BadBackup>),
}

#[derive(Clone)]
pub enum Act {
    Sound(bool),
    Vibration(bool),
    Theme(usize),
    /// Its code, or nothing for the browser's.
    Language(String),
    Export,
    Read(Result<Members, BadBackup>),
    ConfirmImport,
    CancelImport,
}

impl Screen for SettingsForm {
    type Act = Act;

    fn update(&mut self, input: Input<Act>, world: &World<'_>) -> Vec<Command> {
        let commands = match input {
            Input::Act(act) => self.act(act, world).into_iter().collect(),
            Input::Signal(_) => Vec::new(),
        };
        (self.settings, self.language) = (world.saves.load(), world.saves.load());
        commands
    }
}

impl SettingsForm {
    fn act(&mut self, act: Act, world: &World<'_>) -> Option<Command> {
        let saves = world.saves;
        match act {
            Act::Sound(is_on) => saves.update(move |settings: &mut Settings| settings.sound = is_on),
            Act::Vibration(is_on) => saves.update(move |settings: &mut Settings| settings.vibration = is_on),
            Act::Theme(theme) => saves.update(move |settings: &mut Settings| settings.theme = theme),
            Act::Language(code) => saves.update(move |language: &mut Language| language.0.clone_from(&code)),
            Act::Export => return Some(Command::Download(saves.export())),
            Act::Read(file) => {
                match file.and_then(Backup::check).map(|backup| (saves.losses(&backup), backup)) {
                    Ok((losses, backup)) if losses.is_empty() => return self.finish(&backup, world),
                    Ok((losses, backup)) => self.import = Import::Confirming(backup, losses),
                    Err(why) => self.import = Import::Finished(Err(why)),
                }
            }
            Act::ConfirmImport => {
                if let Import::Confirming(backup, _) = std::mem::take(&mut self.import) {
                    return self.finish(&backup, world);
                }
            }
            Act::CancelImport => self.import = Import::Idle,
        }
        None
    }

    fn finish(&mut self, backup: &Backup, world: &World<'_>) -> Option<Command> {
        let result = world.saves.import(backup);
        let announcement = result.is_ok().then_some(Command::Announce(Remark::Imported));
        self.import = Import::Finished(result);
        announcement
    }
}
