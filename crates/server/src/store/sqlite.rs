//! Rooms in a file, for one server.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use anyhow::Context;
use noughts_game::live::Code;
use noughts_game::referee::Millis;
use rusqlite::{Connection, OptionalExtension, TransactionBehavior::Immediate, params};
use tokio::sync::Mutex;

use super::{COUNT_ROOMS, ROOMS, Row, Schema, UNLESS_OVERTAKEN};

pub struct Sqlite(Arc<Mutex<Connection>>);

impl Sqlite {
    pub fn open(path: &Path) -> anyhow::Result<Self> {
        // Each move writes a page to the log, and moves wait while the log is copied back. Small pages and a long log
        // make that a short wait every few seconds, even at 10,000 games.
        let tuning = "PRAGMA page_size = 1024; PRAGMA wal_autocheckpoint = 20000; PRAGMA cache_size = -8000";
        let connection = connect(path, tuning, &ROOMS)?;
        tracing::info!("rooms are kept in {}", path.display());
        Ok(Self(Arc::new(Mutex::new(connection))))
    }

    pub async fn load(&self, codes: Vec<Code>) -> anyhow::Result<Vec<Row>> {
        self.on_thread(move |connection| {
            let mut select = connection.prepare_cached(
                "SELECT version, expires_at, state, seats FROM noughts_rooms WHERE code = ?",
            )?;
            let find = |code: Code| {
                let read = |row: &rusqlite::Row<'_>| {
                    let expires_at = row.get::<_, i64>(1)?.cast_unsigned();
                    Ok(Row { code, version: row.get(0)?, expires_at, state: row.get(2)?, seats: row.get(3)? })
                };
                select.query_row([code.to_string()], read).optional().transpose()
            };
            codes.into_iter().filter_map(find).collect()
        })
        .await
    }

    pub async fn save(&self, rows: Vec<Row>) -> anyhow::Result<Vec<Code>> {
        self.on_thread(move |connection| {
            let transaction = connection.transaction_with_behavior(Immediate)?;
            let mut write = transaction.prepare_cached(&format!(
                "INSERT INTO noughts_rooms VALUES (?, ?, ?, ?, ?) {UNLESS_OVERTAKEN}"
            ))?;
            let mut saved = Vec::new();
            for Row { code, version, expires_at, state, seats } in rows {
                if write.execute(params![
                    code.to_string(),
                    version,
                    expires_at.cast_signed(),
                    state,
                    seats
                ])? == 1
                {
                    saved.push(code);
                }
            }
            drop(write);
            transaction.commit()?;
            Ok(saved)
        })
        .await
    }

    pub async fn sweep(&self, now: Millis, long_ago: Millis) -> anyhow::Result<u64> {
        self.on_thread(move |connection| {
            let emptied = connection.execute(
                "UPDATE noughts_rooms SET state = '', seats = '', version = version + 1
                 WHERE expires_at <= ? AND state <> ''",
                [now.cast_signed()],
            )?;
            connection
                .execute("DELETE FROM noughts_rooms WHERE expires_at <= ?", [long_ago.cast_signed()])?;
            if emptied > 0 {
                // Or their names would stay in the log.
                connection.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)")?;
            }
            connection.query_row(COUNT_ROOMS, [], |row| row.get(0)).map(i64::cast_unsigned)
        })
        .await
    }

    /// Sockets are served while the disk works.
    async fn on_thread<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> anyhow::Result<T> {
        let mut connection = self.0.clone().lock_owned().await;
        Ok(tokio::task::spawn_blocking(move || work(&mut connection)).await??)
    }
}

pub fn now() -> anyhow::Result<Millis> {
    Ok(SystemTime::UNIX_EPOCH.elapsed()?.as_millis() as Millis)
}

pub fn connect(path: &Path, tuning: &str, schema: &Schema) -> anyhow::Result<Connection> {
    open_and_migrate(path, tuning, schema)
        .with_context(|| format!("cannot use the database {}", path.display()))
}

fn open_and_migrate(path: &Path, tuning: &str, schema: &Schema) -> anyhow::Result<Connection> {
    path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    let mut connection = Connection::open(path)?;
    connection.busy_timeout(Duration::from_secs(2))?;
    connection.execute_batch(tuning)?;
    // FULL waits for the disk at every commit, so that a confirmed move outlasts a power cut too.
    // Secure deletion overwrites an expired room's names, and an erased copy.
    connection
        .execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON")?;
    let transaction = connection.transaction_with_behavior(Immediate)?;
    transaction.execute_batch(&schema.create_table())?;
    let version = transaction.query_row(&schema.select_version(), [], |row| row.get(0))?;
    transaction.execute_batch(&schema.migration(version)?)?;
    transaction.commit()?;
    Ok(connection)
}
