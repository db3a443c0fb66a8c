//! The last step of a build: turns what Trunk staged into the finished site.
//!
//! The page gets its styles, start-up script and menu inline, so that one small response paints. Everything else
//! moves into a folder named after its contents, so that a page can only ever load the code it was built with.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use lightningcss::stylesheet::{ParserOptions, PrinterOptions, StyleSheet};
use noughts_app::screens::menu::Menu;
use noughts_app::{art, words};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::catalogues::{self, Catalogues};
use crate::files::{naming, read, read_text, visible};
use crate::live_server::LiveServer;
use crate::split::split;
use crate::{binaryen, imports, panics};

const CODE: [&str; 7] =
    ["more.css", "more.wasm", "page.js", "page_bg.wasm", "thinker.js", "ultimate.bin", "worker_bg.wasm"];
/// What the offline cache holds besides the page and its code.
const EXTRAS: [&str; 2] = ["manifest.json", "icons/icon.svg"];

pub fn finish() -> io::Result<()> {
    let site =
        PathBuf::from(env::var("TRUNK_STAGING_DIR").map_err(|_| io::Error::other("Trunk runs this task"))?);
    let is_release = env::var("TRUNK_PROFILE").is_ok_and(|profile| profile == "release");
    // One script, since each that a new worker must fetch delays its first answer.
    fs::write(
        site.join("thinker.js"),
        read_text(site.join("worker.js"))? + &read_text(site.join("thinker.js"))?,
    )?;
    fs::remove_file(site.join("worker.js"))?;
    if is_release {
        for script in CODE.iter().filter(|name| name.ends_with(".js")).map(|name| site.join(name)) {
            fs::write(&script, minified_script(&script)?)?;
        }
        for (wasm, level) in [(site.join("page_bg.wasm"), "-Oz"), (site.join("worker_bg.wasm"), "-O3")] {
            fs::write(&wasm, panics::silenced(&read(&wasm)?).map_err(io::Error::other)?)?;
            binaryen::tidy(&wasm, level)?;
        }
        let (wasm_path, script_path) = (site.join("page_bg.wasm"), site.join("page.js"));
        let (wasm, script) = imports::numbered(&read(&wasm_path)?, &read_text(&script_path)?)?;
        fs::write(wasm_path, wasm)?;
        fs::write(script_path, script)?;
    }
    split(&site.join("page_bg.wasm"), &site.join("more.wasm"), is_release)?;
    fs::write(site.join("more.css"), styles(Path::new("styles/deferred"))?)?;
    let template = read_text(site.join("index.html"))?;
    let page = || words::fill_template(&template).replace("{menu}", &art::menu(&Menu::default()));
    let catalogues = catalogues::build(Path::new("assets/words"), &page)?;
    let folder = move_code(&site, &catalogues)?;
    let scripts = ["assets/language.js", "assets/words.js", "assets/boot.js"].map(minified_script);
    let scripts = scripts.into_iter().collect::<io::Result<Vec<_>>>()?.join("\n");
    let boot = format!("{}{}{scripts}", catalogues.languages, catalogues.shell);
    let server = env::var("NOUGHTS_SERVER").ok().filter(|address| !address.is_empty());
    let server = server.as_deref().map(LiveServer::parse).transpose()?.unwrap_or_default();
    // Trunk's reloader is an inline script that changes as it is served, so a debug build has no policy.
    let policy = if is_release { policy(&boot, &server) } else { String::new() };
    let page = catalogues
        .english_page
        .replace("{server}", &server.folder)
        .replace("{code}", &folder)
        .replace("{offline}", if is_release { "on" } else { "off" })
        .replace(
            "{site}",
            &env::var("NOUGHTS_URL").map_or("./".into(), |url| format!("{}/", url.trim_end_matches('/'))),
        );
    // The script goes first, so that the wasm is on its way while the rest is parsed.
    let page = page.replacen("<title>", &format!("{policy}<script>{boot}</script><title>"), 1);
    fs::write(
        site.join("index.html"),
        page.replacen("</head>", &format!("<style>{}</style></head>", styles(Path::new("styles"))?), 1),
    )?;
    write_service_worker(&site, &folder, &catalogues)
}

fn minified_script(path: impl AsRef<Path>) -> io::Result<String> {
    match minifier::js::minify(&read_text(&path)?) {
        Ok(script) => Ok(script.to_string()),
        Err(why) => Err(naming(path.as_ref())(io::Error::other(why))),
    }
}

/// The name of the folder that the code is now in.
fn move_code(site: &Path, catalogues: &Catalogues) -> io::Result<String> {
    let mut hasher = Sha256::new();
    for name in CODE {
        hasher.update(read(site.join(name))?);
    }
    catalogues.files.iter().for_each(|(_, contents)| hasher.update(contents));
    let folder = format!("code-{}", short(&hasher.finalize()));
    fs::create_dir(site.join(&folder))?;
    CODE.iter().try_for_each(|name| fs::rename(site.join(name), site.join(&folder).join(name)))?;
    catalogues
        .files
        .iter()
        .try_for_each(|(name, contents)| fs::write(site.join(&folder).join(name), contents))?;
    Ok(folder)
}

/// Every sheet in a folder, in the order of their names.
fn styles(folder: &Path) -> io::Result<String> {
    let paths = visible(folder, "css")?;
    paths.iter().map(|path| minified_sheet(&read_text(path)?).map_err(naming(path))).collect()
}

/// Printed without white space. No rule is merged or rewritten, so fallbacks stay.
fn minified_sheet(source: &str) -> io::Result<String> {
    let sheet = StyleSheet::parse(source, ParserOptions::default())
        .map_err(|why| io::Error::other(why.to_string()))?;
    Ok(sheet
        .to_css(PrinterOptions { minify: true, ..PrinterOptions::default() })
        .map_err(io::Error::other)?
        .code)
}

fn policy(boot: &str, server: &LiveServer) -> String {
    let rules = format!(
        "default-src 'self'; script-src 'self' 'wasm-unsafe-eval' '{}'; style-src 'unsafe-inline'; \
         object-src 'none'; base-uri 'none'; form-action 'none'{}",
        integrity(boot.as_bytes()),
        server.policy
    );
    format!(r#"<meta http-equiv="Content-Security-Policy" content="{rules}">"#)
}

fn write_service_worker(site: &Path, folder: &str, catalogues: &Catalogues) -> io::Result<()> {
    let with_hashes = |paths: Vec<String>| {
        let pairs = paths.into_iter().map(|path| Ok(json!([path, integrity(&read(site.join(&path))?)])));
        pairs.collect::<io::Result<Value>>()
    };
    let loose = ["index.html"].into_iter().chain(EXTRAS).map(String::from);
    let files = with_hashes(loose.chain(CODE.map(|name| format!("{folder}/{name}"))).collect())?;
    let words = with_hashes(catalogues.files.iter().map(|(name, _)| format!("{folder}/{name}")).collect())?;
    let version = short(&Sha256::digest(files.to_string()));
    let script = [
        format!("const VERSION = \"{version}\";\nconst FILES = {files};\nconst CATALOGUES = {words};"),
        catalogues.languages.clone(),
        minified_script("assets/language.js")?,
        minified_script("assets/sw.js")?,
    ];
    fs::write(site.join("sw.js"), script.join("\n"))
}

fn integrity(contents: &[u8]) -> String {
    format!("sha256-{}", STANDARD.encode(Sha256::digest(contents)))
}

fn short(digest: &[u8]) -> String {
    digest[..5].iter().map(|byte| format!("{byte:02x}")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The styles that a folder of these files gives.
    fn styles_of(test: &str, files: &[(&str, &[u8])]) -> io::Result<String> {
        let folder = env::temp_dir().join(format!("noughts-{test}-{}", std::process::id()));
        fs::create_dir_all(&folder)?;
        files.iter().try_for_each(|(name, contents)| fs::write(folder.join(name), contents))?;
        let styles = styles(&folder);
        fs::remove_dir_all(folder)?;
        styles
    }

    #[test]
    fn only_sheets_are_read_and_in_order() {
        let files: [(&str, &[u8]); 5] = [
            ("b.css", b"b { top: 0 }"),
            (".DS_Store", b"\xff"),
            ("._a.css", b"\xff"),
            ("a.css~", b"old { top: 0 }"),
            ("a.css", b"/* why */ a { top: 0 }"),
        ];
        assert_eq!(styles_of("strays", &files).unwrap(), "a{top:0}b{top:0}");
    }

    #[test]
    fn a_sheet_that_cannot_be_read_is_named() {
        for contents in [&b"\xff"[..], b"a { top: 0 } } b {"] {
            let why = styles_of("broken", &[("broken.css", contents)]).unwrap_err();
            assert!(why.to_string().contains("broken.css"), "{why}");
        }
    }

    #[test]
    fn fallbacks_and_spaces_that_matter_are_kept() {
        let sheet = b"@container (width > 1em) and (height > 2em) { a :has(> b) c { top: 1vh; top: calc(1dvh + 2px); --a: min(2 * var(--b) + var(--c), 1px) } }";
        let minified = styles_of("modern", &[("a.css", sheet)]).unwrap();
        for part in [") and (", "a :has(>b) c{", "top:1vh;top:calc(1dvh + 2px)", "var(--b) + var(--c)"] {
            assert!(minified.contains(part), "{minified}");
        }
    }
}
