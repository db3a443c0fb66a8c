//! Splits a line into fields, as people type them and as spreadsheets save them.

const DELIMITERS: [char; 4] = [',', ';', '|', '\t'];

pub struct Field<'a> {
    /// Without its quotes.
    pub text: &'a str,
    pub is_quoted: bool,
    /// What stands between this field and the next, spaces included.
    pub gap: &'a str,
}

impl Field<'_> {
    /// The delimiter that follows the field. `None` if only spaces do, or nothing.
    pub fn delimiter(&self) -> Option<char> {
        self.gap.chars().find(|c| DELIMITERS.contains(c))
    }
}

/// Spaces and every delimiter divide fields, since a line does not say which it uses. A cell may be empty.
pub fn split(line: &str) -> Vec<Field<'_>> {
    let (mut fields, mut rest) = (Vec::new(), line.trim_start_matches(is_space).trim_end());
    while !rest.is_empty() {
        let quoted = rest.strip_prefix('"').and_then(|inside| inside.split_once('"'));
        let (text, after) = quoted.unwrap_or_else(|| {
            rest.split_at(rest.find(|c| is_space(c) || DELIMITERS.contains(&c)).unwrap_or(rest.len()))
        });
        rest = after.trim_start_matches(is_space);
        rest = rest.strip_prefix(DELIMITERS).unwrap_or(rest).trim_start_matches(is_space);
        let gap = &after[..after.len() - rest.len()];
        fields.push(Field { text: text.trim(), is_quoted: quoted.is_some(), gap });
    }
    fields
}

fn is_space(c: char) -> bool {
    c.is_whitespace() && c != '\t'
}
