//! Light or dark. `assets/boot.js` sets it for the first paint, and this keeps it in step with Settings.

use noughts_app::saves::settings::{Settings, THEMES};

use super::page::{find, set_flag};
use super::storage;

/// Has the styles, and the browser's own bars, follow the chosen theme.
pub(crate) fn apply() {
    let chosen = THEMES[storage::saves().get::<Settings>().theme];
    set_flag("data-theme", chosen);
    for theme in ["light", "dark"] {
        let media = match chosen {
            "system" => format!("(prefers-color-scheme: {theme})"),
            _ if chosen == theme => "all".into(),
            _ => "not all".into(),
        };
        let colour = find(&format!("meta[data-theme={theme}]"));
        if let Some(colour) = colour.filter(|colour| colour.get_attribute("media").as_ref() != Some(&media)) {
            let _ = colour.set_attribute("media", &media);
        }
    }
}
