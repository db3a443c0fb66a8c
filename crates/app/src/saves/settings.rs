//! The player's preferences.

use super::Entry;
use noughts_game::fields::{FieldWriter, Fields};

/// The script that runs before the first paint reads the theme by these names too.
pub const THEMES: [&str; 3] = ["system", "light", "dark"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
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
            sound: fields.switch("sound")?,
            vibration: fields.switch("vibration")?,
            values: fields.switch("values")?,
            theme: THEMES.iter().position(|&theme| Some(theme) == fields.get("theme"))?,
        })
    }

    fn write(&self) -> String {
        FieldWriter::default()
            .switch("sound", self.sound)
            .switch("vibration", self.vibration)
            .switch("values", self.values)
            .add("theme", THEMES[self.theme])
            .finish()
    }
}
