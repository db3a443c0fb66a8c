//! Undoes what forms, mail and chat programs do to a link.

use percent_encoding::percent_decode_str;

use crate::typed;

/// In lower case, decoded, and without the punctuation of the sentence around it.
pub(super) fn tidied(fragment: &str) -> String {
    let spaced = fragment.replace('+', " ").replace("&amp;", "&");
    let mut text = typed::plain(&percent_decode_str(&spaced).decode_utf8_lossy()).to_ascii_lowercase();
    text.truncate(text.trim_end_matches(is_punctuation).len());
    text
}

/// Where a path or a query may end, if a sentence runs straight on from it: at the first character that is not a
/// letter, a digit or one of `signs`, or else at a dash and a word just before that.
pub(super) fn before_foreign_text<'a>(text: &'a str, signs: &str) -> [&'a str; 2] {
    let ours = text.split(|c: char| !c.is_ascii_alphanumeric() && !signs.contains(c)).next().unwrap_or(text);
    let before_word = ours.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    [ours, if before_word.ends_with('-') { before_word.trim_end_matches('-') } else { ours }]
}

/// Listed by block, since the standard library's Unicode tables would cost the page kilobytes.
fn is_punctuation(c: char) -> bool {
    let is_latin = matches!(c, '\u{a0}'..='\u{bf}' | '\u{2000}'..='\u{206f}');
    let is_east_asian = matches!(c, '\u{3001}'..='\u{303f}' | '\u{ff5f}'..='\u{ff65}');
    " .,;:!()]}>\"'*_~|`؛؟۔।".contains(c) || is_latin || is_east_asian
}
