//! One server's hold on a database file. SQLite trusts that nobody moves, replaces or mixes up its files, and would lose
//! moves without a word if they did, so that is checked here.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::{Context, bail, ensure};

use super::private;

/// Time enough for a server that has been told to stop.
const LOCK_PATIENCE: Duration = Duration::from_secs(3);
/// Where a file's header says whether it is used with a log, and what it then holds. A backup is not.
const LOG_FLAG: (u64, u8) = (18, 2);

/// It must outlive every connection to the file, since closing any handle on a file releases SQLite's locks on it.
pub struct Claim {
    /// The file itself, by whatever link it was reached.
    path: PathBuf,
    file: File,
    _lock: File,
    /// The file, its log and its lock, each with what its path led to once the file was open.
    parts: Vec<(PathBuf, Option<u64>)>,
    was_overwritten: AtomicBool,
}

pub fn log_path(file: &Path) -> PathBuf {
    with_ending(file, "-wal")
}

fn with_ending(file: &Path, ending: &str) -> PathBuf {
    let mut path = file.as_os_str().to_owned();
    path.push(ending);
    path.into()
}

impl Claim {
    /// Makes the file if it is missing.
    pub fn take(given: &Path) -> anyhow::Result<Self> {
        let name = given.display();
        let unwritable =
            || format!("cannot use {name} (this user must be able to write to it and its folder)");
        ensure!(!given.is_dir(), "{name} is a folder: give --database a file, such as rooms.sqlite in it");
        if !given.exists() {
            refuse_stray_log(given)?;
            private::create(given).with_context(unwritable)?;
            tracing::info!("made a new database, {name}");
        }
        let path = fs::canonicalize(given).with_context(unwritable)?;
        let lock_path = path.with_added_extension("lock");
        let open = |path| OpenOptions::new().read(true).write(true).open(path);
        let lock = private::create(&lock_path).or_else(|_| open(&lock_path)).with_context(unwritable)?;
        wait_for_lock(&lock, given)?;
        let file = open(&path).with_context(unwritable)?;
        if !has_log_flag(&file) {
            refuse_stray_log(&path)?;
        }
        let parts = [path.clone(), log_path(&path), lock_path].map(|part| (part, None)).into();
        Ok(Self { path, file, _lock: lock, parts, was_overwritten: false.into() })
    }

    /// Once SQLite has opened the file, and made its log.
    pub fn note_parts(&mut self) {
        self.parts.iter_mut().for_each(|(path, known)| *known = identity(path));
    }

    /// Only a file's owner can do this, and the server may only be allowed to write to it.
    pub fn make_private(&self) {
        for part in ["", "-wal", "-shm"].map(|ending| with_ending(&self.path, ending)) {
            if let Err(why) = private::restrict(&part) {
                tracing::warn!(
                    "others may be able to read {}: have its owner run chmod 600 ({why})",
                    part.display()
                );
            }
        }
    }

    /// Waits until the disk has all that was written to the file itself.
    pub fn flush(&self) -> anyhow::Result<()> {
        let name = self.path.display();
        self.file
            .sync_data()
            .with_context(|| format!("cannot use {name} (check that its disk works and has room)"))
    }

    pub fn check(&self) -> anyhow::Result<()> {
        if let Some((path, _)) = self.parts.iter().find(|(path, known)| identity(path) != *known) {
            let is_lock = path.extension().is_some_and(|ending| ending == "lock") && *path != self.path;
            let remedy = match is_lock {
                true => "another server may have started, so stop all but one, and restart that",
                false => "move it back, or stop the server and restore a backup",
            };
            bail!("{} has been deleted, moved or replaced: {remedy}", path.display());
        }
        self.was_overwritten.fetch_or(!has_log_flag(&self.file), Relaxed);
        ensure!(
            !self.was_overwritten.load(Relaxed),
            "{} has been overwritten while in use, so it is damaged: stop the server and restore a backup",
            self.path.display()
        );
        Ok(())
    }
}

/// Beside a file that it does not belong to, SQLite would throw a log away, or replay it over the wrong pages.
fn refuse_stray_log(file: &Path) -> anyhow::Result<()> {
    let log = log_path(file);
    ensure!(
        !log.metadata().is_ok_and(|log| log.len() > 0),
        "{} holds the latest moves of a database that is no longer at {}: put that file back, or move the log away to \
         use a backup or start afresh",
        log.display(),
        file.display()
    );
    Ok(())
}

fn wait_for_lock(lock: &File, database: &Path) -> anyhow::Result<()> {
    let (name, give_up_at) = (database.display(), Instant::now() + LOCK_PATIENCE);
    loop {
        match lock.try_lock() {
            Ok(()) => return Ok(()),
            Err(TryLockError::WouldBlock) if Instant::now() < give_up_at => {
                std::thread::sleep(Duration::from_millis(20))
            }
            Err(TryLockError::WouldBlock) => bail!(
                "another server is using {name}, and the two would disagree: stop it, give this one another \
                 --database, or use PostgreSQL, which servers can share. The lock is never stale, so do not delete it"
            ),
            Err(TryLockError::Error(why)) => {
                return Err(why).with_context(|| format!("cannot lock {name}: keep it on a local disk"));
            }
        }
    }
}

fn has_log_flag(file: &File) -> bool {
    let mut flag = [0];
    #[cfg(unix)]
    let read = std::os::unix::fs::FileExt::read_at(file, &mut flag, LOG_FLAG.0);
    #[cfg(windows)]
    let read = std::os::windows::fs::FileExt::seek_read(file, &mut flag, LOG_FLAG.0);
    // If the disk fails, SQLite says so better.
    read.is_err() || flag == [LOG_FLAG.1]
}

#[cfg(unix)]
fn identity(path: &Path) -> Option<u64> {
    fs::metadata(path).ok().as_ref().map(std::os::unix::fs::MetadataExt::ino)
}

/// Windows does not let SQLite's open files be deleted or moved.
#[cfg(windows)]
fn identity(_: &Path) -> Option<u64> {
    None
}
