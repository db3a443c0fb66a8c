//! `localStorage`, which may be missing, blocked or full.

use js_sys::Object;
use noughts_app::saves::{Saves, Store};
use noughts_app::words;
use web_sys::Storage;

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
        // `key(index)` may walk the entries afresh for each one.
        Object::keys(storage).sort().iter().filter_map(|key| key.as_string()).collect()
    }
}

thread_local! {
    static SAVES: &'static Saves = Box::leak(Box::new(Saves::new(Box::new(Local(super::window().local_storage().ok().flatten())))));
}

pub(crate) fn saves() -> &'static Saves {
    SAVES.with(|saves| *saves)
}

/// Tells the player of anything new that has gone wrong with storage.
pub(crate) fn report_trouble() {
    if let Some(trouble) = saves().take_trouble() {
        super::page::show_notice(&words::trouble(trouble));
    }
}
