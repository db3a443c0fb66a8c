//! The folder of everything that the page loads.

use std::io;
use std::path::Path;

use fs_err as fs;

use crate::catalogues::Catalogues;
use crate::{hashes, sources};

/// What the folder holds besides the catalogues.
pub const FILES: [&str; 7] =
    ["page.js", "page_bg.wasm", "streams.txt", "styles.css", "thinker.js", "ultimate.bin", "worker_bg.wasm"];

/// Fills the folder and gives its name, which changes whenever its contents do.
pub fn gather(site: &Path, catalogues: &Catalogues) -> io::Result<String> {
    fs::write(site.join("styles.css"), sources::styles(&sources::list(Path::new("styles"), "css")?)?)?;
    fs::write(site.join("page.js"), sources::script(&[site.join("page.js")])?)?;
    // One script, since each that a new worker must fetch delays its first answer.
    fs::write(site.join("thinker.js"), sources::script(&[site.join("worker.js"), site.join("thinker.js")])?)?;
    fs::remove_file(site.join("worker.js"))?;

    let mut contents = Vec::new();
    for name in FILES {
        contents.extend(fs::read(site.join(name))?);
    }
    for (_, catalogue) in &catalogues.files {
        contents.extend(catalogue.as_bytes());
    }
    let folder_name = format!("code-{}", hashes::short(&contents));

    let folder = site.join(&folder_name);
    fs::create_dir(&folder)?;
    for name in FILES {
        fs::rename(site.join(name), folder.join(name))?;
    }
    for (name, catalogue) in &catalogues.files {
        fs::write(folder.join(name), catalogue)?;
    }
    Ok(folder_name)
}
