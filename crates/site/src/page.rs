//! Fills in `index.html`.

use std::io;

use noughts_app::screens::menu::Menu;
use noughts_app::{art, words};

use crate::catalogues::Catalogues;
use crate::live_server::LiveServer;
use crate::{hashes, sources};

const START_UP_SCRIPTS: [&str; 5] =
    ["assets/address.js", "assets/language.js", "assets/words.js", "assets/updates.js", "assets/boot.js"];
/// What the menu and a failed start need. `styles.css` has these again, so that names alone order the cascade.
const FIRST_PAINT_STYLES: [&str; 5] =
    ["styles/base.css", "styles/controls.css", "styles/menu.css", "styles/pages.css", "styles/pictures.css"];

pub struct Options {
    /// Whether the page has its service worker and its policy. Both would get in the way of Trunk's reloading.
    pub is_offline: bool,
    /// Where the site will be, for the picture in link previews.
    pub public_url: Option<String>,
    pub server: LiveServer,
}

/// The template with the menu and the words of the language being spoken.
pub fn with_words(template: &str) -> String {
    words::fill_template(template).replace("{menu}", &art::menu(&Menu::default()))
}

pub fn finished(catalogues: &Catalogues, code_folder: &str, options: &Options) -> io::Result<String> {
    let script =
        format!("{}{}{}", catalogues.languages, catalogues.shell, sources::script(&START_UP_SCRIPTS)?);
    let policy = if options.is_offline { policy(&script, &options.server) } else { String::new() };
    let styles = sources::styles(&FIRST_PAINT_STYLES)?;
    Ok(catalogues
        .english_page
        .replace("{server}", &options.server.folder)
        .replace("{code}", code_folder)
        .replace("{offline}", if options.is_offline { "on" } else { "off" })
        .replace("{site}", options.public_url.as_deref().unwrap_or(".").trim_end_matches('/'))
        // The script goes first, so that the wasm is on its way while the rest is parsed.
        .replacen("<title>", &format!("{policy}<script>{script}</script><style>{styles}</style><title>"), 1))
}

fn policy(script: &str, server: &LiveServer) -> String {
    let rules = format!(
        "default-src 'self'; script-src 'self' 'wasm-unsafe-eval' '{}'; style-src 'self' 'unsafe-inline'; \
         object-src 'none'; base-uri 'none'; form-action 'none'{}",
        hashes::integrity(script.as_bytes()),
        server.policy
    );
    format!(r#"<meta http-equiv="Content-Security-Policy" content="{rules}">"#)
}
