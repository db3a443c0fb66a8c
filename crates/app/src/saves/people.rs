//! The names that this device suggests for a new series.

use noughts_game::fields::{FieldWriter, Fields};
use noughts_game::live::disrupts_text;
use noughts_game::typed::is_invisible;

use super::preferences::Preference;

/// In Unicode code points.
pub const LONGEST_NAME: usize = 20;

/// Player 1's name and Player 2's. An empty one has not been given.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct People(pub [String; 2]);

/// A name as it is typed: within the limit, and with nothing that could reorder or break the text around it.
/// What is too much is taken from just before the caret, which has `after_caret` characters after it.
pub fn edited_name(typed: &str, after_caret: usize) -> String {
    let kept = typed.chars().map(|c| if c == '\t' { ' ' } else { c }).filter(|&c| !disrupts_text(c));
    // Further in, what is invisible may join an emoji or shape a word.
    let mut name: Vec<char> = kept.skip_while(|&c| c.is_whitespace() || is_invisible(c)).collect();
    let (excess, after_caret) = (name.len().saturating_sub(LONGEST_NAME), after_caret.min(LONGEST_NAME));
    let caret = name.len().saturating_sub(after_caret);
    name.drain(caret - excess..caret);
    name.into_iter().collect()
}

/// A name as it is kept. One with nothing to see is empty.
pub fn kept_name(typed: &str) -> String {
    edited_name(typed, 0).trim_end().to_owned()
}

impl Preference for People {
    const NAME: &str = "people";

    fn read(fields: Fields<'_>) -> Option<Self> {
        Some(Self([kept_name(&fields.text("name1")?), kept_name(&fields.text("name2")?)]))
    }

    fn write(&self) -> String {
        FieldWriter::default().text("name1", &self.0[0]).text("name2", &self.0[1]).finish()
    }
}
