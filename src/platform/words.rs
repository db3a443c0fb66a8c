//! The player's language: its catalogue, which `assets/words.js` has fetched, and the browser's `Intl`.

use noughts_app::round::Date;
use noughts_app::saves::language::Language;
use noughts_app::words::{self, Numbers};
use noughts_game::calendar::DAYS_BEFORE_PUZZLES;
use wasm_bindgen::prelude::wasm_bindgen;

use super::{page, storage};

#[wasm_bindgen(js_namespace = words)]
extern "C" {
    fn messages() -> String;
    /// Each one's code, and then its name for itself.
    pub(crate) fn languages() -> Vec<String>;
    #[wasm_bindgen(js_name = pluralForm)]
    fn plural_form(count: &str) -> String;
    fn written(count: &str) -> String;
    /// `style` is `Intl.DateTimeFormat`'s options, in JSON.
    fn date(seconds: f64, style: &str) -> String;
}

/// Takes up the catalogue that was fetched last.
pub(crate) fn take_up() {
    words::speak(&messages(), Numbers { plural_form, written });
}

/// Has `assets/boot.js` fetch the language chosen in Settings. It sends `wordschanged` once it has.
pub(super) fn follow_choice() {
    page::set_flag("data-language", &storage::saves().load::<Language>().0);
}

pub(crate) fn day(moment: Date) -> String {
    date(moment.into(), r#"{"dateStyle":"medium"}"#)
}

/// The initial of a puzzle's day of the week.
pub(crate) fn weekday(puzzle: u32) -> String {
    date(midnight(puzzle), r#"{"weekday":"narrow","timeZone":"UTC"}"#)
}

/// A puzzle's month and year.
pub(crate) fn month(puzzle: u32) -> String {
    date(midnight(puzzle), r#"{"month":"long","year":"numeric","timeZone":"UTC"}"#)
}

fn midnight(puzzle: u32) -> f64 {
    f64::from(puzzle + DAYS_BEFORE_PUZZLES) * 86_400.0
}
