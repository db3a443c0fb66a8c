//! Files that only their owner can read, since they hold children's names.

use std::fs::{DirBuilder, File, OpenOptions};
use std::io;
#[cfg(unix)]
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt};
use std::path::Path;

/// Makes an empty file, and any folders on the way to it. SQLite gives its log the permissions of the file.
pub fn create(path: &Path) -> io::Result<File> {
    let (mut folder, mut file) = (DirBuilder::new(), OpenOptions::new());
    #[cfg(unix)]
    let _ = (folder.mode(0o700), file.mode(0o600));
    path.parent().map_or(Ok(()), |parent| folder.recursive(true).create(parent))?;
    file.write(true).create_new(true).open(path)
}

/// Closes a file to all but its owner, if it is there.
pub fn restrict(path: &Path) -> io::Result<()> {
    #[cfg(unix)]
    if path.exists() {
        std::fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o600))?;
    }
    Ok(())
}
