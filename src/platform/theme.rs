//! Light or dark. `assets/boot.js` sets it for the first paint, and this keeps it in step with Settings.

use std::cell::Cell;

use noughts_app::saves::settings::{Settings, THEMES};

use super::page::{find, set_flag};
use super::storage;

thread_local! {
    static APPLIED: Cell<&'static str> = const { Cell::new("") };
}

/// Has the styles, and the browser's own bars, follow the chosen theme.
pub(crate) fn apply() {
    let chosen = THEMES[storage::saves().get::<Settings>().theme];
    if APPLIED.replace(chosen) == chosen {
        return;
    }
    set_flag("data-theme", chosen);
    for theme in ["light", "dark"] {
        let media = match chosen {
            "system" => format!("(prefers-color-scheme: {theme})"),
            _ if chosen == theme => "all".into(),
            _ => "not all".into(),
        };
        if let Some(colour) = find(&format!("meta[data-theme={theme}]")) {
            let _ = colour.set_attribute("media", &media);
        }
    }
}
