//! Finds the site's source files and joins them.

use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

use fs_err as fs;

/// A folder's files of one kind, in the order of their names. Editors and file managers leave others there.
pub fn list(folder: &Path, extension: &str) -> io::Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| {
        let is_hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        !is_hidden && path.extension().is_some_and(|found| found == extension)
    });
    paths.sort();
    Ok(paths)
}

/// The sheets as they were written, one after another.
pub fn styles(paths: &[impl AsRef<Path>]) -> io::Result<String> {
    paths.iter().map(fs::read_to_string).collect()
}

/// The scripts as one, without their comments and spaces.
pub fn script(paths: &[impl AsRef<Path>]) -> io::Result<String> {
    let minified = |path: &Path| match minifier::js::minify(&fs::read_to_string(path)?) {
        Ok(script) => Ok(format!("{script}\n")),
        Err(why) => Err(fault_in(path, why)),
    };
    paths.iter().map(|path| minified(path.as_ref())).collect()
}

pub fn fault_in(path: &Path, why: impl Display) -> io::Error {
    io::Error::other(format!("{}: {why}", path.display()))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The styles that a folder of these files gives.
    fn styles_of(files: &[(&str, &[u8])]) -> io::Result<String> {
        let folder = tempfile::tempdir()?;
        for (name, contents) in files {
            fs::write(folder.path().join(name), contents)?;
        }
        styles(&list(folder.path(), "css")?)
    }

    #[test]
    fn only_sheets_are_read_and_in_order() {
        let files: [(&str, &[u8]); 5] = [
            ("b.css", b"b{}"),
            (".DS_Store", b"\xff"),
            ("._a.css", b"\xff"),
            ("a.css~", b"old{}"),
            ("a.css", b"a{}"),
        ];
        assert_eq!(styles_of(&files).unwrap(), "a{}b{}");
    }

    #[test]
    fn a_sheet_that_cannot_be_read_is_named() {
        let why = styles_of(&[("broken.css", b"\xff")]).unwrap_err();
        assert!(why.to_string().contains("broken.css"), "{why}");
    }
}
