//! Looks messages up in the language being spoken, and fills their slots.

use std::cell::RefCell;
use std::fmt::Display;

use super::keys::number_of;
use super::source::{self, english};

/// How a language treats a whole number, which is given in plain digits. In the page this is `Intl`.
#[derive(Clone, Copy)]
pub struct Numbers {
    pub plural_form: fn(&str) -> String,
    pub written: fn(&str) -> String,
}

impl Numbers {
    /// Enough for the build and the tests, which have no `Intl`.
    pub const PLAIN: Self = Self {
        plural_form: |count| if count == "1" { "one" } else { "other" }.into(),
        written: str::to_owned,
    };
}

/// FIRST STRONG ISOLATE and POP DIRECTIONAL ISOLATE: what stands between them keeps a direction of its own.
const ISOLATE: [char; 2] = ['\u{2068}', '\u{2069}'];

struct Language {
    /// By number.
    messages: Vec<String>,
    numbers: Numbers,
}

thread_local! {
    static SPOKEN: RefCell<Language> = RefCell::new(Language::new(&packed_for_tests(), Numbers::PLAIN));
}

/// The page downloads its own language, and so has none built in.
fn packed_for_tests() -> String {
    if cfg!(test) { source::pack(&english(), &english()).unwrap_or_default() } else { String::new() }
}

impl Language {
    fn new(packed: &str, numbers: Numbers) -> Self {
        let messages = packed.split('\n').map(String::from).collect();
        #[cfg(feature = "test-game")]
        let messages = with_test_games(messages);
        Self { messages, numbers }
    }
}

#[cfg(feature = "test-game")]
fn with_test_games(mut messages: Vec<String>) -> Vec<String> {
    let lines = super::lines::read(include_str!("../../../../tests/fixtures/test-games.txt"));
    messages.extend(lines.flatten().map(|line| line.message.to_owned()));
    messages
}

/// From now on, messages come from this catalogue, as [`source::pack`] gives it.
pub fn speak(packed: &str, numbers: Numbers) {
    SPOKEN.set(Language::new(packed, numbers));
}

/// A number as the language writes it.
pub fn number(value: u32) -> String {
    SPOKEN.with_borrow(|language| language.numbers.written)(&value.to_string())
}

/// For [`crate::say`].
pub fn plain_message(number: usize) -> String {
    message(number, "", &[])
}

/// For [`crate::say`]. Each of the values has its name in `names`, followed by a space.
pub fn message(number: usize, names: &str, values: &[&dyn Display]) -> String {
    let slot = |name: &str| values.get(names.split(' ').position(|known| known == name)?);
    let count = slot("count").map(ToString::to_string);
    SPOKEN.with_borrow(|Language { messages, numbers }| {
        let forms = messages.get(number).map_or("", String::as_str);
        let wanted = count.as_deref().map(numbers.plural_form);
        fill(pattern(forms, wanted.as_deref()), &|braced, text| {
            let (name, wordings) = braced.split_once('|').unwrap_or((braced, ""));
            let value = slot(name).map_or(name.into(), ToString::to_string);
            let written = || isolated(&(numbers.written)(&value));
            *text += &match (name, wordings) {
                ("count", "") => written(),
                (_, "") => isolated(&value),
                _ => wording(wordings, &(numbers.plural_form)(&value)).replace('#', &written()),
            };
        })
    })
}

/// From `one=# move|# moves`: the wording for a plural form, or else the last.
fn wording<'a>(wordings: &'a str, form: &str) -> &'a str {
    let special = wordings.split('|').find_map(|wording| wording.strip_prefix(form)?.strip_prefix('='));
    special.or(wordings.rsplit('|').next()).unwrap_or(wordings)
}

/// Text that neither moves what stands around it nor is moved by it. Where all runs from left to right, it needs nothing.
pub(super) fn isolated(text: &str) -> String {
    let is_rtl_page = SPOKEN.with_borrow(|language| {
        language.messages.get(const { number_of("language.direction") }).is_some_and(|way| way == "rtl")
    });
    let inside = text.strip_prefix(ISOLATE[0]).and_then(|rest| rest.strip_suffix(ISOLATE[1]));
    if inside.is_some_and(|inside| !inside.contains(ISOLATE))
        || !is_rtl_page && !text.contains(runs_leftwards)
    {
        return text.to_owned();
    }
    format!("{}{text}{}", ISOLATE[0], ISOLATE[1])
}

/// The blocks of the right-to-left scripts, and the marks that turn text that way.
fn runs_leftwards(c: char) -> bool {
    let is_common = matches!(c, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}');
    let is_rare = matches!(c, '\u{10800}'..='\u{10fff}' | '\u{1e800}'..='\u{1efff}');
    is_common || is_rare || matches!(c, '\u{200f}' | '\u{202b}' | '\u{202e}' | '\u{2067}')
}

/// The special form that is wanted if there is one, or else the ordinary message, which is last.
fn pattern<'a>(mut forms: &'a str, wanted: Option<&str>) -> &'a str {
    while let Some((special, rest)) = forms.split_once('\t') {
        match special.split_once(' ') {
            Some((form, pattern)) if Some(form) == wanted => return pattern,
            _ => forms = rest,
        }
    }
    forms
}

/// Fills each `{key}` of a page's template that names a message, and leaves other braces alone.
pub fn fill_template(template: &str) -> String {
    fill(template, &|key, text| match super::keys::find(key) {
        Some(number) => *text += &crate::art::escaped(&plain_message(number)),
        None => text.extend(["{", key, "}"]),
    })
}

/// In one pass, so that braces in a player's name stay as they are.
fn fill(mut pattern: &str, write_slot: &dyn Fn(&str, &mut String)) -> String {
    let mut text = String::new();
    while let Some((before, rest)) = pattern.split_once('{')
        && let Some((name, after)) = rest.split_once('}')
    {
        text += before;
        write_slot(name, &mut text);
        pattern = after;
    }
    text + pattern
}
