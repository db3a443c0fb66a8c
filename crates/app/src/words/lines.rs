//! The lines of a catalogue's file: `key = message`, or `key.FORM = message` for one plural form. `#` begins a comment.

/// The names that `Intl.PluralRules` gives.
pub const FORMS: [&str; 6] = ["zero", "one", "two", "few", "many", "other"];

// The build script reads only the keys.
#[allow(dead_code)]
pub struct Line<'a> {
    /// From 1.
    pub number: usize,
    pub key: &'a str,
    pub form: Option<&'a str>,
    pub message: &'a str,
}

/// A line that cannot be read is given as its number.
pub fn read(source: &str) -> impl Iterator<Item = Result<Line<'_>, usize>> {
    let numbered = (1..).zip(source.trim_start_matches('\u{feff}').lines().map(str::trim));
    numbered.filter(|(_, line)| !line.is_empty() && !line.starts_with('#')).map(|(number, line)| {
        let (name, message) = line.split_once('=').ok_or(number)?;
        let (key, form) = match name.trim_end().rsplit_once('.') {
            Some((key, form)) if FORMS.contains(&form) => (key, Some(form)),
            _ => (name.trim_end(), None),
        };
        Ok(Line { number, key, form, message: message.trim_start() })
    })
}
