//! Chooses the site that goes inside the program: the folder that `NOUGHTS_EMBED` names, or else an empty one.

use std::path::PathBuf;
use std::time::UNIX_EPOCH;
use std::{env, fs};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-env-changed=NOUGHTS_EMBED");
    let (folder, built_at) = match env::var_os("NOUGHTS_EMBED").map(PathBuf::from) {
        Some(site) => {
            println!("cargo::rerun-if-changed={}", site.display());
            let page = fs::metadata(site.join("index.html")).map_err(|why| {
                format!("NOUGHTS_EMBED must be the whole path of a built site, not {}: {why}", site.display())
            })?;
            (site, page.modified()?.duration_since(UNIX_EPOCH)?.as_secs())
        }
        None => {
            let empty = PathBuf::from(env::var("OUT_DIR")?).join("no-site");
            fs::create_dir_all(&empty)?;
            (empty, 0)
        }
    };
    println!("cargo::rustc-env=EMBEDDED_SITE={}", folder.display());
    println!("cargo::rustc-env=EMBEDDED_SITE_BUILT_AT={built_at}");
    Ok(())
}
