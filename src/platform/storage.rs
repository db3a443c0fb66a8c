//! `localStorage`, which may be missing, blocked or full.

use std::cell::Cell;

use web_sys::Storage;

use crate::saves::settings::Settings;
use crate::saves::{Saves, Store};

struct Local(Option<Storage>);

impl Store for Local {
    fn get(&self, key: &str) -> Option<String> {
        self.0.as_ref()?.get_item(key).ok()?
    }

    fn set(&self, key: &str, value: Option<&str>) -> bool {
        self.0.as_ref().is_some_and(|storage| match value {
            Some(value) => storage.set_item(key, value).is_ok(),
            None => storage.remove_item(key).is_ok(),
        })
    }

    fn keys(&self) -> Vec<String> {
        let Some(storage) = &self.0 else { return Vec::new() };
        (0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?).collect()
    }
}

thread_local! {
    static SAVES: &'static Saves = Box::leak(Box::new(Saves::new(Box::new(Local(super::window().local_storage().ok().flatten())))));
    static NOTICE_GIVEN: Cell<bool> = const { Cell::new(false) };
}

pub(crate) fn saves() -> &'static Saves {
    SAVES.with(|saves| *saves)
}

pub(crate) fn settings() -> Settings {
    saves().load()
}

/// Tells the player, once in a visit, if anything has gone wrong with storage.
pub(crate) fn report_trouble() {
    if let Some(trouble) = saves().trouble().filter(|_| !NOTICE_GIVEN.replace(true)) {
        super::page::show_notice(trouble.notice());
    }
}
