//! One connection to an SQLite file. Each of its errors names the file and the remedy.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use rusqlite::types::{Assign, ValueRef};
use rusqlite::{Connection, ErrorCode, TransactionBehavior::Immediate};

use super::claim::Claim;
use crate::store::{Columns, Schema, Value};

/// How long we wait for another program's lock.
const LOCK_PATIENCE: Duration = Duration::from_secs(1);
/// `PRAGMA auto_vacuum`'s number for FULL.
const SHRINKS_AT_EACH_COMMIT: i64 = 1;

pub struct File {
    connection: Connection,
    path: PathBuf,
    /// After the connection, which must be closed first.
    claim: Arc<Claim>,
}

/// In pages.
pub struct Log {
    pub length: i64,
    /// How much of it the file itself does not have yet.
    pub uncopied: i64,
}

/// Beside the rooms' file itself, by whatever link that was reached.
pub fn copies_path(rooms: &Path) -> PathBuf {
    std::fs::canonicalize(rooms).as_deref().unwrap_or(rooms).with_added_extension("copies")
}

/// Whether an error says that a file is damaged, which no waiting mends.
pub fn is_damage(why: &anyhow::Error) -> bool {
    let code = why.downcast_ref().and_then(rusqlite::Error::sqlite_error_code);
    matches!(code, Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase))
}

impl File {
    /// Makes the file if it is missing, and brings its schema up to date.
    pub fn open(path: &Path, tuning: &str, schema: &Schema) -> anyhow::Result<Self> {
        let mut claim = Claim::take(path)?;
        let mut connection = connect(path, tuning).map_err(|why| explain(path, why))?;
        migrate(&mut connection, schema, &claim).map_err(|why| match why.downcast() {
            Ok(why) => explain(path, why),
            Err(why) => why.context(format!("cannot use {}", path.display())),
        })?;
        claim.note_parts();
        Ok(Self { connection, path: path.into(), claim: Arc::new(claim) })
    }

    /// Another connection to it.
    pub fn open_again(&self) -> anyhow::Result<Self> {
        let connection = connect(&self.path, "").map_err(|why| explain(&self.path, why))?;
        Ok(Self { connection, path: self.path.clone(), claim: self.claim.clone() })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn check_in_place(&self) -> anyhow::Result<()> {
        self.claim.check()
    }

    pub fn write<T>(
        &mut self,
        work: impl FnOnce(&mut Connection) -> rusqlite::Result<T>,
    ) -> anyhow::Result<T> {
        self.check_in_place()?;
        work(&mut self.connection).map_err(|why| explain(&self.path, why))
    }

    /// The statement is written for PostgreSQL, and the few words that SQLite lacks are translated.
    pub fn query(&self, statement: &str, values: &[Value]) -> anyhow::Result<Vec<Columns>> {
        let statement = statement
            .replace('$', "?")
            .replace("unnest(", "value FROM json_each(")
            .replace("FOR UPDATE SKIP LOCKED", "");
        rows(&self.connection, &statement, values).map_err(|why| explain(&self.path, why))
    }

    pub fn log(&mut self) -> anyhow::Result<Log> {
        let row = self.query("PRAGMA wal_checkpoint(NOOP)", &[])?.pop().context("a row is missing")?;
        Ok(Log { length: row.number(1)?, uncopied: row.number(1)? - row.number(2)? })
    }

    /// As much of it as can be copied without waiting for anyone.
    pub fn copy_log_back(&mut self) -> anyhow::Result<()> {
        self.check_in_place()?;
        self.query("PRAGMA wal_checkpoint(PASSIVE)", &[])?;
        // SQLite waits for the disk only in a pass that reaches the log's end, which would then pay for all before it.
        self.claim.flush()
    }

    /// Takes what was deleted out of the log too. False, at once, if a reader still needs the log.
    pub fn empty_log(&mut self) -> anyhow::Result<bool> {
        self.check_in_place()?;
        self.connection.busy_timeout(Duration::ZERO)?;
        let was_busy = self.number("PRAGMA wal_checkpoint(TRUNCATE)");
        self.connection.busy_timeout(LOCK_PATIENCE)?;
        Ok(was_busy? == 0)
    }

    fn number(&self, statement: &str) -> anyhow::Result<i64> {
        self.query(statement, &[])?.first().context("a row is missing")?.number(0)
    }
}

fn migrate(connection: &mut Connection, schema: &Schema, claim: &Claim) -> anyhow::Result<()> {
    let transaction = connection.transaction_with_behavior(Immediate)?;
    transaction.execute_batch(&schema.create_table())?;
    let version = transaction.query_row(&schema.select_version(), [], |row| row.get(0))?;
    let migration = schema.migration(version)?;
    // The first release left its file open to everyone on the machine. Once it is up to date, the host decides.
    if !migration.is_empty() {
        claim.make_private();
    }
    transaction.execute_batch(&migration)?;
    transaction.commit()?;
    // Each commit then fills the pages that it frees from the file's end. A file that was made without this must be rewritten.
    if connection.query_row("PRAGMA auto_vacuum", [], |row| row.get::<_, i64>(0))? != SHRINKS_AT_EACH_COMMIT {
        connection.execute_batch("PRAGMA auto_vacuum = FULL; VACUUM")?;
    }
    Ok(())
}

fn connect(path: &Path, tuning: &str) -> rusqlite::Result<Connection> {
    let connection = Connection::open(path)?;
    connection.busy_timeout(LOCK_PATIENCE)?;
    connection.set_prepared_statement_cache_capacity(32);
    connection.execute_batch(tuning)?;
    // FULL waits for the disk at every commit, so that a confirmed move outlasts a power cut too. On macOS only fullfsync
    // does. Secure deletion overwrites an expired room's names, and an erased copy.
    connection.execute_batch(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA secure_delete = ON;
         PRAGMA cache_size = -8000; PRAGMA journal_size_limit = 64000000",
    )?;
    Ok(connection)
}

fn rows(connection: &Connection, statement: &str, values: &[Value]) -> rusqlite::Result<Vec<Columns>> {
    let mut statement = connection.prepare_cached(statement)?;
    let width = statement.column_count();
    let read = |row: &rusqlite::Row<'_>, column| match row.get_ref(column)? {
        ValueRef::Blob(bytes) => Ok(Value::Bytes(bytes.to_vec())),
        ValueRef::Text(_) => row.get(column).map(Value::Text),
        _ => row.get(column).map(Value::Number),
    };
    let columns = |row: &rusqlite::Row<'_>| {
        (0..width).map(|column| read(row, column)).collect::<Result<_, _>>().map(Columns)
    };
    statement.query_map(rusqlite::params_from_iter(values), columns)?.collect()
}

impl rusqlite::ToSql for Value {
    fn to_sql(&self, to: Assign<'_>) -> rusqlite::Result<()> {
        match self {
            Self::Number(number) => number.to_sql(to),
            Self::Bytes(bytes) => bytes.to_sql(to),
            Self::Text(text) => text.to_sql(to),
            // For numbers, letters and digits, Rust's own notation is JSON.
            Self::Numbers(numbers) => format!("{numbers:?}").into_sql(to),
            Self::Words(words) => format!("{words:?}").into_sql(to),
        }
    }
}

pub(super) fn explain(path: &Path, why: rusqlite::Error) -> anyhow::Error {
    let remedy = match why.sqlite_error_code() {
        Some(ErrorCode::DiskFull) => "make room on its disk",
        Some(ErrorCode::SystemIoFailure) => "check that its disk works and has room",
        Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => "end the program that holds its lock",
        Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => {
            "it is damaged, or is some other file: stop the server and restore a backup"
        }
        Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen | ErrorCode::PermissionDenied) => {
            "this user must be able to write to it and its folder"
        }
        _ => "undo any change to its tables, or restore a backup",
    };
    anyhow::Error::new(why).context(format!("cannot use {} ({remedy})", path.display()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::schema::ROOMS;

    #[test]
    fn a_commit_waits_for_the_disk_on_macos_too() {
        let folder = tempfile::tempdir().unwrap();
        let file = File::open(&folder.path().join("rooms"), "", &ROOMS).unwrap();
        let settings = ["PRAGMA synchronous", "PRAGMA fullfsync"].map(|pragma| file.number(pragma).unwrap());
        assert_eq!(settings, [2, 1]);
    }

    #[test]
    fn the_log_is_left_for_later_while_it_has_a_reader() {
        let folder = tempfile::tempdir().unwrap();
        let mut file = File::open(&folder.path().join("rooms"), "", &ROOMS).unwrap();
        let reader = file.open_again().unwrap();
        reader.connection.execute_batch("BEGIN; SELECT count(*) FROM noughts_rooms").unwrap();
        assert!(!file.empty_log().unwrap());
        drop(reader);
        assert!(file.empty_log().unwrap());
    }
}
