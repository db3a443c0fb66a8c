//! The owner of the player's language. `assets/words.js` does its downloads, and lends it the browser's `Intl`.
//!
//! A choice is a language's code, or empty for the browser's.

use std::cell::RefCell;

use noughts_app::round::Date;
use noughts_app::saves::language::Language;
use noughts_app::say;
use noughts_app::words::{self, Numbers};
use noughts_game::calendar::DAYS_BEFORE_PUZZLES;
use wasm_bindgen::JsValue;
use wasm_bindgen::prelude::wasm_bindgen;
use wasm_bindgen_futures::spawn_local;

use super::{history, page, storage};

#[wasm_bindgen(js_namespace = words)]
extern "C" {
    /// Whether the catalogue came, within a few seconds.
    async fn fetch(choice: &str) -> JsValue;
    /// Puts the page's own words into a language that has been fetched. Whether that was a change.
    fn show(choice: &str) -> bool;
    /// The catalogue that is showing.
    fn messages() -> String;
    /// Each one's code, and then its name for itself.
    pub(crate) fn languages() -> Vec<String>;
    #[wasm_bindgen(js_name = pluralForm)]
    fn plural_form(count: &str) -> String;
    fn written(count: &str) -> String;
    /// `style` is `Intl.DateTimeFormat`'s options, in JSON.
    fn date(seconds: f64, style: &str) -> String;
}

thread_local! {
    /// The saved choice, as it was last seen.
    static SAVED: RefCell<String> = const { RefCell::new(String::new()) };
    /// The latest choice, whose download outranks any earlier one.
    static WANTED: RefCell<String> = const { RefCell::new(String::new()) };
}

/// Takes up the language of the first paint, or the saved one if it has come since.
pub(crate) fn start() {
    SAVED.set(saved_choice());
    show(&saved_choice());
    take_up();
}

/// Changes to a language if its catalogue comes. `report` hears first whether it did, unless a later choice is made.
pub(crate) fn choose(choice: String, report: impl FnOnce(bool) + 'static) {
    WANTED.set(choice.clone());
    spawn_local(async move {
        let has_come = fetch(&choice).await.is_truthy();
        if WANTED.with_borrow(|wanted| *wanted != choice) {
            return;
        }
        report(has_come);
        if has_come && show(&choice) {
            take_up();
            page::clear_messages();
            history::revisit();
        }
    });
}

/// Follows a choice that another tab or an import has saved.
pub(super) fn follow_choice() {
    let saved = saved_choice();
    if SAVED.replace(saved.clone()) != saved {
        choose(saved, |has_come| {
            if !has_come {
                page::show_notice(&say!("app.words-failed"));
            }
        });
    }
}

fn saved_choice() -> String {
    storage::saves().get::<Language>().0
}

fn take_up() {
    words::speak(&messages(), Numbers { plural_form, written });
}

pub(crate) fn day(moment: Date) -> String {
    date(moment.into(), r#"{"dateStyle":"medium"}"#)
}

pub(crate) fn moment(moment: Date) -> String {
    date(moment.into(), r#"{"month":"short","day":"numeric","hour":"numeric","minute":"numeric"}"#)
}

/// The initial of a puzzle's day of the week.
pub(crate) fn weekday(puzzle: u32) -> String {
    date(midnight(puzzle), r#"{"weekday":"narrow","timeZone":"UTC"}"#)
}

/// A puzzle's date.
pub(crate) fn puzzle_day(puzzle: u32) -> String {
    date(midnight(puzzle), r#"{"dateStyle":"medium","timeZone":"UTC"}"#)
}

/// A puzzle's month and year.
pub(crate) fn month(puzzle: u32) -> String {
    date(midnight(puzzle), r#"{"month":"long","year":"numeric","timeZone":"UTC"}"#)
}

fn midnight(puzzle: u32) -> f64 {
    f64::from(puzzle + DAYS_BEFORE_PUZZLES) * 86_400.0
}
