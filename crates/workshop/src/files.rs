//! Reading and writing, with errors that name the file.

use std::path::Path;
use std::{fs, io};

/// Puts the path in front of an error's message.
pub fn naming(path: &Path) -> impl Fn(io::Error) -> io::Error {
    move |why| io::Error::new(why.kind(), format!("{}: {why}", path.display()))
}

pub fn read(path: impl AsRef<Path>) -> io::Result<Vec<u8>> {
    fs::read(&path).map_err(naming(path.as_ref()))
}

pub fn read_text(path: impl AsRef<Path>) -> io::Result<String> {
    fs::read_to_string(&path).map_err(naming(path.as_ref()))
}

/// Never leaves half a file, even if the program is stopped. Makes the file's folder if need be.
pub fn write_atomically(path: &str, contents: &[u8]) -> io::Result<()> {
    let (draft, path) = (format!("{path}.draft"), Path::new(path));
    let write = || {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::write(&draft, contents)?;
        fs::rename(&draft, path)
    };
    write().map_err(naming(path))
}
