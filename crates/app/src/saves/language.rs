//! The language chosen in Settings.

use noughts_game::fields::{FieldWriter, Fields};

use super::preferences::Preference;

/// Its code, or nothing to follow the browser. The script that runs before the first paint reads it too.
#[derive(Default)]
pub struct Language(pub String);

impl Preference for Language {
    const NAME: &str = "language";

    fn read(fields: Fields<'_>) -> Option<Self> {
        let is_code = |code: &&str| code.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
        Some(Self(fields.get("code").filter(is_code)?.to_owned()))
    }

    fn write(&self) -> String {
        FieldWriter::default().add("code", &self.0).finish()
    }
}
