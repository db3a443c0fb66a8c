//! Text as keyboards and chat programs write it. Codes, addresses and names are all read through [`plain`].
//!
//! The ranges are listed here, since Unicode's own tables would cost the page tens of kilobytes.

/// The zero of each living script's digits, which the other nine follow: Arabic, Persian, N'Ko, ten of India and
/// Sri Lanka, Thai, Lao, Tibetan, Burmese, Khmer and Mongolian.
const ZEROS: [u16; 19] = [
    0x660, 0x6f0, 0x7c0, 0x966, 0x9e6, 0xa66, 0xae6, 0xb66, 0xbe6, 0xc66, 0xce6, 0xd66, 0xde6, 0xe50, 0xed0,
    0xf20, 0x1040, 0x17e0, 0x1810,
];

/// From a full-width character down to the same one in ASCII.
const FULL_WIDTH_SHIFT: u32 = 0xfee0;

/// The text with nothing invisible, and with ASCII for every digit, space, dash, comma and full-width character.
pub fn plain(typed: &str) -> String {
    typed.chars().filter(|&c| !is_invisible(c)).map(plain_character).collect()
}

fn plain_character(c: char) -> char {
    let digit = |&zero: &u16| char::from_digit(u32::from(c).checked_sub(zero.into())?, 10);
    match c {
        _ if c.is_whitespace() => ' ',
        _ if c.is_ascii() => c,
        '\u{ff01}'..='\u{ff5e}' => char::from((u32::from(c) - FULL_WIDTH_SHIFT) as u8),
        // The last two are what the hyphen's key gives on a Japanese keyboard.
        '\u{2010}'..='\u{2015}' | '\u{2212}' | 'ー' | 'ｰ' => '-',
        '،' | '、' => ',',
        _ => ZEROS.iter().find_map(digit).unwrap_or(c),
    }
}

/// Whether a character leaves no ink: joiners, marks of direction, variation selectors, tags and blank fillers.
pub fn is_invisible(c: char) -> bool {
    let is_joiner =
        matches!(c, '\u{ad}' | '\u{34f}' | '\u{200b}'..='\u{200d}' | '\u{2060}'..='\u{2065}' | '\u{feff}');
    let is_direction =
        matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{206f}');
    let is_variant =
        matches!(c, '\u{180b}'..='\u{180f}' | '\u{fe00}'..='\u{fe0f}' | '\u{e0000}'..='\u{e0fff}');
    let is_filler =
        matches!(c, '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}' | '\u{2800}' | '\u{3164}' | '\u{ffa0}');
    is_joiner || is_direction || is_variant || is_filler
}

/// Whether a reader would take two names for one.
pub fn look_alike(first: &str, second: &str) -> bool {
    let [first, second] = [first, second].map(|name| plain(name).to_lowercase());
    first.split_ascii_whitespace().eq(second.split_ascii_whitespace())
}
