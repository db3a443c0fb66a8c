//! Copying a database that a server may be using.

use std::fs;
use std::path::Path;

use anyhow::{Context, ensure};
use rusqlite::{Connection, OpenFlags};

use super::claim::log_path;
use super::file::{copies_path, explain};
use super::private;

pub fn backup(rooms: &Path, to: &Path) -> anyhow::Result<()> {
    let is_database = rooms.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
    ensure!(is_database, "there is no database at {}: give the server's --database", rooms.display());
    let (copies, copies_to) = (copies_path(rooms), copies_path(to));
    for file in [to, &copies_to, &log_path(to), &log_path(&copies_to)] {
        ensure!(
            !file.exists(),
            "{} is there already, and a backup replaces nothing: name a new file",
            file.display()
        );
    }
    // The rooms come last, so a backup that has their file is whole.
    if copies.exists() {
        copy(&copies, &copies_to)?;
    } else {
        tracing::warn!("there is no {}, so this backup holds no copies of progress", copies.display());
    }
    copy(rooms, to).inspect_err(|_| drop(fs::remove_file(copies_to)))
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
