//! Undoes what forms, mail and chat programs do to a link.

use percent_encoding::percent_decode_str;

/// In lower case, decoded, and without the punctuation of the sentence around it.
pub(super) fn tidied(fragment: &str) -> String {
    let spaced = fragment.replace('+', " ").replace("&amp;", "&");
    let mut text = percent_decode_str(&spaced).decode_utf8_lossy().to_ascii_lowercase();
    text.retain(|c| !is_invisible(c));
    text.truncate(text.trim_end_matches(is_punctuation).len());
    text
}

/// The part of a query before the first character that our links never hold.
pub(super) fn before_foreign_text(query: &str) -> &str {
    query.split(|c: char| !c.is_ascii_alphanumeric() && !"=&-".contains(c)).next().unwrap_or(query)
}

/// Soft hyphens, zero-width spaces and joiners, and marks of writing direction.
fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
}

/// Listed by block, since the standard library's Unicode tables would cost the page kilobytes.
fn is_punctuation(c: char) -> bool {
    let is_latin = matches!(c, '\u{a0}'..='\u{bf}' | '\u{2000}'..='\u{206f}');
    let is_east_asian =
        matches!(c, '\u{3000}'..='\u{303f}' | '\u{ff01}'..='\u{ff0f}' | '\u{ff1a}'..='\u{ff20}');
    c.is_ascii_whitespace() || ".,;:!)]}>\"'*_`،؛؟।".contains(c) || is_latin || is_east_asian
}
