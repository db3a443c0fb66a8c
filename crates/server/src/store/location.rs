//! What `--database` names. It may hold a password, so no message repeats it.

use std::path::Path;

use anyhow::{bail, ensure};

const FORMS: &str = "give a file, such as rooms.sqlite, or an address, such as postgres://user@host/name";
/// What PostgreSQL's other form of address, `host=… user=…`, starts with.
const KEYWORDS: [&str; 8] = ["host", "hostaddr", "server", "port", "dbname", "user", "sslmode", "service"];

pub enum Location<'a> {
    File(&'a Path),
    #[cfg(feature = "postgres")]
    Postgres(&'a str),
}

impl<'a> Location<'a> {
    pub fn parse(database: &'a str) -> anyhow::Result<Self> {
        let plain = database.trim().to_ascii_lowercase();
        ensure!(!plain.is_empty(), "--database or NOUGHTS_DATABASE is empty: leave it out, or {FORMS}");
        match plain.split_once("://") {
            #[cfg(feature = "postgres")]
            Some(("postgres" | "postgresql", _)) => return Ok(Self::Postgres(database.trim())),
            #[cfg(not(feature = "postgres"))]
            Some(("postgres" | "postgresql", _)) => bail!(
                "this server was built without PostgreSQL: use `cargo build --release --bin noughts-server`"
            ),
            Some((scheme, _)) if scheme.bytes().all(|letter| letter.is_ascii_alphanumeric()) => {
                bail!("--database takes a file or postgres://, not {scheme}://")
            }
            _ => {}
        }
        ensure!(
            plain != ":memory:" && !plain.starts_with("file:"),
            "--database takes no special name of SQLite's, since rooms must outlast a restart: {FORMS}"
        );
        ensure!(
            !plain.starts_with(['~', '$']),
            "--database starts with a ~ or a $ that no shell has replaced: write it out in full"
        );
        ensure!(!looks_like_an_address(&plain), "--database looks like a mistyped address: {FORMS}");
        Ok(Self::File(database.as_ref()))
    }
}

/// Taken for a file, such a value would put its password into a file's name and the log.
fn looks_like_an_address(plain: &str) -> bool {
    let has_keyword = plain.split_once('=').is_some_and(|(first, _)| KEYWORDS.contains(&first.trim()));
    // As in user@host/name or host:5432/name. A Windows drive is one letter and a colon.
    let start = plain.split(['/', '\\']).next().unwrap_or_default();
    let has_host = start.contains('@') || start.contains(':') && start.len() > 2;
    has_keyword || has_host || plain.contains("://") || plain.replace(' ', "").contains("password=")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn odd_files_are_still_files() {
        for file in
            ["rooms", "/srv/a=b/rooms.sqlite", r"C:\Users\ann@example.org\rooms.sqlite", "my rooms.db"]
        {
            assert!(matches!(Location::parse(file), Ok(Location::File(_))), "{file}");
        }
    }
}
