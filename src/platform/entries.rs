//! Our entries in `localStorage`, which may be missing, blocked or full.

use js_sys::Object;
use noughts_app::saves::Entries;
use web_sys::{Storage, StorageEvent};

const PREFIX: &str = "noughts.";

fn storage() -> Option<Storage> {
    super::window().local_storage().ok()?
}

fn get(name: &str) -> Option<String> {
    storage()?.get_item(&[PREFIX, name].concat()).ok()?
}

pub(super) fn all() -> Entries {
    let keys = storage().into_iter().flat_map(|storage| Object::keys(&storage));
    let names = keys.filter_map(|key| Some(key.as_string()?.strip_prefix(PREFIX)?.to_owned()));
    names.filter_map(|name| Some((name.clone(), get(&name)?))).collect()
}

/// Whether it worked.
pub(super) fn set(name: &str, text: &str) -> bool {
    storage().is_some_and(|storage| storage.set_item(&[PREFIX, name].concat(), text).is_ok())
}

/// Removes an entry if it still holds that text.
pub(super) fn remove(name: &str, text: &str) {
    if let Some(storage) = storage().filter(|_| get(name).as_deref() == Some(text)) {
        let _ = storage.remove_item(&[PREFIX, name].concat());
    }
}

/// The name and the new text of the entry that another tab has changed, if it is ours.
pub(super) fn changed(event: &StorageEvent) -> Option<(String, Option<String>)> {
    let name = event.key()?.strip_prefix(PREFIX)?.to_owned();
    Some((name.clone(), get(&name)))
}
