//! The last step of a build: turns what Trunk staged into the finished site.
//!
//! The page gets its styles, start-up script and menu inline, so that one small response paints. Everything else
//! moves into a folder named after its contents, so that a page can only ever load the code it was built with.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use sha2::{Digest, Sha256};

use super::shrink::{number_imports, without_comments};
use crate::art;

const CODE: [&str; 5] = ["page.js", "page_bg.wasm", "thinker.js", "worker.js", "worker_bg.wasm"];
/// What the offline cache holds besides the page and its code.
const EXTRAS: [&str; 2] = ["manifest.json", "icons/icon.svg"];

pub(super) fn finish() -> io::Result<()> {
    let site =
        PathBuf::from(env::var("TRUNK_STAGING_DIR").map_err(|_| io::Error::other("Trunk runs this task"))?);
    let is_release = env::var("TRUNK_PROFILE").is_ok_and(|profile| profile == "release");
    if is_release {
        shrink_bindings(&site)?;
    }
    let folder = move_code(&site)?;
    let boot = without_comments(&fs::read_to_string("assets/boot.js")?);
    // Trunk's reloader is an inline script that changes as it is served, so a debug build has no policy.
    let policy = if is_release { policy(&boot) } else { String::new() };
    let page = fs::read_to_string(site.join("index.html"))?
        .replace("{code}", &folder)
        .replace("{offline}", if is_release { "on" } else { "off" })
        .replace(
            "{site}",
            &env::var("NOUGHTS_URL").map_or("./".into(), |url| format!("{}/", url.trim_end_matches('/'))),
        )
        .replace("{menu}", &art::menu(&|_| None, "A new one every day"));
    // The script goes first, so that the wasm is on its way while the rest is parsed.
    let page = page.replacen("<title>", &format!("{policy}<script>{boot}</script><title>"), 1);
    fs::write(
        site.join("index.html"),
        page.replacen("</head>", &format!("<style>{}</style></head>", styles()?), 1),
    )?;
    write_service_worker(&site, &folder)
}

fn shrink_bindings(site: &Path) -> io::Result<()> {
    let (wasm_path, script_path) = (site.join("page_bg.wasm"), site.join("page.js"));
    let (wasm, script) = number_imports(&fs::read(&wasm_path)?, &fs::read_to_string(&script_path)?)?;
    fs::write(wasm_path, wasm)?;
    fs::write(script_path, script)
}

/// The name of the folder that the code is now in.
fn move_code(site: &Path) -> io::Result<String> {
    let mut hasher = Sha256::new();
    for name in CODE {
        hasher.update(fs::read(site.join(name))?);
    }
    let folder = format!("code-{}", short(&hasher.finalize()));
    fs::create_dir(site.join(&folder))?;
    CODE.iter().try_for_each(|name| fs::rename(site.join(name), site.join(&folder).join(name)))?;
    Ok(folder)
}

/// Every sheet in `styles/`, in the order of their names.
fn styles() -> io::Result<String> {
    let mut paths = fs::read_dir("styles")?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    paths.iter().map(|path| Ok(without_comments(&fs::read_to_string(path)?))).collect()
}

fn policy(boot: &str) -> String {
    let rules = format!(
        "default-src 'self'; script-src 'self' 'wasm-unsafe-eval' '{}'; style-src 'unsafe-inline'; \
         object-src 'none'; base-uri 'none'; form-action 'none'",
        integrity(boot.as_bytes())
    );
    format!(r#"<meta http-equiv="Content-Security-Policy" content="{rules}">"#)
}

fn write_service_worker(site: &Path, folder: &str) -> io::Result<()> {
    let code = CODE.map(|name| format!("{folder}/{name}"));
    let mut files = Vec::new();
    for path in ["index.html"].into_iter().chain(EXTRAS).chain(code.iter().map(String::as_str)) {
        files.push(format!(r#"["{path}", "{}"]"#, integrity(&fs::read(site.join(path))?)));
    }
    let files = files.join(", ");
    let header =
        format!("const VERSION = \"{}\";\nconst FILES = [{files}];\n", short(&Sha256::digest(&files)));
    fs::write(site.join("sw.js"), header + &without_comments(&fs::read_to_string("assets/sw.js")?))
}

fn integrity(contents: &[u8]) -> String {
    format!("sha256-{}", STANDARD.encode(Sha256::digest(contents)))
}

fn short(digest: &[u8]) -> String {
    digest[..5].iter().map(|byte| format!("{byte:02x}")).collect()
}
