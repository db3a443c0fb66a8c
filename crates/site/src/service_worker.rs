//! Tells `assets/sw.js` which files make up this version of the site.

use std::io;
use std::path::Path;

use fs_err as fs;
use serde_json::{Value, json};

use crate::catalogues::Catalogues;
use crate::{code, hashes, sources};

/// What the offline cache holds from outside the code's folder.
const LOOSE_FILES: [&str; 3] = ["index.html", "manifest.json", "icons/icon.svg"];

pub fn script(site: &Path, code_folder: &str, catalogues: &Catalogues) -> io::Result<String> {
    let in_folder = |name: &str| format!("{code_folder}/{name}");
    let files =
        with_hashes(site, LOOSE_FILES.map(String::from).into_iter().chain(code::FILES.map(in_folder)))?;
    let words = with_hashes(site, catalogues.files.iter().map(|(name, _)| in_folder(name)))?;
    let version = hashes::short(files.to_string().as_bytes());
    Ok(format!(
        "const VERSION = \"{version}\";\nconst FILES = {files};\nconst CATALOGUES = {words};\n{}{}{}",
        catalogues.languages,
        catalogues.notification_words,
        sources::script(&["assets/language.js", "assets/sw.js", "assets/notifications.js"])?
    ))
}

fn with_hashes(site: &Path, paths: impl Iterator<Item = String>) -> io::Result<Value> {
    paths.map(|path| Ok(json!([path, hashes::integrity(&fs::read(site.join(&path))?)]))).collect()
}
