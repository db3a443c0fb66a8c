//! Copying a database that a server may be using.

use std::fs;
use std::path::Path;

use anyhow::{Context, ensure};
use rusqlite::{Connection, OpenFlags};

use super::file::{copies_path, explain};
use super::private;

pub fn backup(rooms: &Path, to: &Path) -> anyhow::Result<()> {
    ensure!(rooms.is_file(), "there is no database at {}: give the server's --database", rooms.display());
    for file in [to, &copies_path(to)] {
        ensure!(
            !file.exists(),
            "{} is there already, and a backup replaces nothing: name a new file",
            file.display()
        );
    }
    // The rooms come last, so a backup that has their file is whole. A database that only a release has used has no copies.
    if copies_path(rooms).exists() {
        copy(&copies_path(rooms), &copies_path(to))?;
    }
    copy(rooms, to).inspect_err(|_| drop(fs::remove_file(copies_path(to))))
}

/// It reads one moment's state, and holds up no writer.
fn copy(from: &Path, to: &Path) -> anyhow::Result<()> {
    let partial = to.with_added_extension(format!("{}.partial", std::process::id()));
    let write = || {
        let file = private::create(&partial)?;
        let source = Connection::open_with_flags(from, OpenFlags::SQLITE_OPEN_READ_WRITE)
            .map_err(|why| explain(from, why))?;
        source.execute("VACUUM INTO ?", [partial.to_str().context("its name is not UTF-8")?])?;
        file.sync_all()?;
        anyhow::Ok(fs::rename(&partial, to)?)
    };
    write()
        .inspect_err(|_| drop(fs::remove_file(&partial)))
        .with_context(|| format!("cannot copy {} to {}", from.display(), to.display()))?;
    tracing::info!("wrote {}", to.display());
    Ok(())
}
