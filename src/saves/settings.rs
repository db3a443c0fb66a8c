//! The player's preferences.

use super::Entry;
use crate::record::fields::Fields;

/// The script that runs before the first paint reads the theme by these names too.
pub(crate) const THEMES: [&str; 3] = ["system", "light", "dark"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Settings {
    pub sound: bool,
    pub vibration: bool,
    /// Whether the board shows where every move leads.
    pub values: bool,
    /// An index into [`THEMES`].
    pub theme: usize,
}

impl Default for Settings {
    fn default() -> Self {
        Self { sound: true, vibration: true, values: false, theme: 0 }
    }
}

impl Entry for Settings {
    const NAME: &str = "settings";

    fn read(fields: Fields<'_>) -> Option<Self> {
        Some(Self {
            sound: fields.number("sound")? == 1,
            vibration: fields.number("vibration")? == 1,
            values: fields.number("values")? == 1,
            theme: THEMES.iter().position(|&theme| Some(theme) == fields.get("theme"))?,
        })
    }

    fn write(&self) -> String {
        let [sound, vibration, values] = [self.sound, self.vibration, self.values].map(u8::from);
        format!("sound={sound}&vibration={vibration}&values={values}&theme={}", THEMES[self.theme])
    }
}
