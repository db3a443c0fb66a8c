//! Files that only their owner can read, since they hold children's names, and that only one server uses.

use std::fs::{self, DirBuilder, File, OpenOptions, TryLockError};
use std::io;
#[cfg(unix)]
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt};
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, bail};

/// Time enough for a server that has been told to stop.
const LOCK_PATIENCE: Duration = Duration::from_secs(3);

/// Makes an empty file, and any folders on the way to it. SQLite gives its log the permissions of the file.
pub fn create(path: &Path) -> io::Result<File> {
    let (mut folder, mut file) = (DirBuilder::new(), OpenOptions::new());
    #[cfg(unix)]
    let _ = (folder.mode(0o700), file.mode(0o600));
    path.parent().map_or(Ok(()), |parent| folder.recursive(true).create(parent))?;
    file.write(true).create_new(true).open(path)
}

/// A file that is there is not even opened: closing it would release SQLite's own locks on it.
pub fn create_if_missing(path: &Path) -> io::Result<()> {
    match create(path) {
        Err(why) if why.kind() != io::ErrorKind::AlreadyExists => Err(why),
        _ => Ok(()),
    }
}

/// Claims a database for this server, until the result is dropped or the process ends.
pub fn lock(database: &Path) -> anyhow::Result<File> {
    let name = database.display();
    let open = || {
        create_if_missing(database)?;
        // Beside the file itself, by whatever link it was reached.
        let path = fs::canonicalize(database)?.with_added_extension("lock");
        create_if_missing(&path)?;
        OpenOptions::new().write(true).open(path)
    };
    let file = open().with_context(|| {
        format!(
            "cannot use the database {name}: give --database a file in a folder that this user may write to"
        )
    })?;
    let give_up_at = Instant::now() + LOCK_PATIENCE;
    loop {
        match file.try_lock() {
            Ok(()) => return Ok(file),
            Err(TryLockError::WouldBlock) if Instant::now() < give_up_at => {
                std::thread::sleep(Duration::from_millis(20))
            }
            Err(TryLockError::WouldBlock) => bail!(
                "another server is using {name}, and the two would disagree: stop it, give this one another \
                 --database, or use PostgreSQL, which servers can share"
            ),
            Err(TryLockError::Error(why)) => {
                return Err(why).with_context(|| format!("cannot lock {name}: keep it on a local disk"));
            }
        }
    }
}
