//! The player's preferences.

use super::preferences::Preference;
use noughts_game::fields::{FieldWriter, Fields};

/// The script that runs before the first paint reads the theme by these names too.
pub const THEMES: [&str; 3] = ["system", "light", "dark"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    pub sound: bool,
    pub vibration: bool,
    /// An index into [`THEMES`].
    pub theme: usize,
}

impl Default for Settings {
    fn default() -> Self {
        Self { sound: true, vibration: true, theme: 0 }
    }
}

impl Preference for Settings {
    const NAME: &str = "settings";

    fn read(fields: Fields<'_>) -> Option<Self> {
        Some(Self {
            sound: fields.switch("sound")?,
            vibration: fields.switch("vibration")?,
            theme: THEMES.iter().position(|&theme| Some(theme) == fields.get("theme"))?,
        })
    }

    fn write(&self) -> String {
        FieldWriter::default()
            .switch("sound", self.sound)
            .switch("vibration", self.vibration)
            .add("theme", THEMES[self.theme])
            .finish()
    }
}
