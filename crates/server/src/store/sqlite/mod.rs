//! Rooms in a file, for one server.

mod backup;
mod claim;
mod file;
mod private;
mod thread;

pub use backup::backup;
pub use file::{File, copies_path, is_damage};

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::SystemTime;

use anyhow::Context;
use futures_util::TryFutureExt;
use noughts_game::live::Code;
use noughts_game::referee::Millis;
use rusqlite::{Connection, TransactionBehavior::Immediate, params};
use tokio::sync::mpsc::UnboundedSender;

use super::pulse::Pulse;
use super::rows::UNLESS_OVERTAKEN;
use super::schema::ROOMS;
use super::{Change, Columns, Lane, Roster, Row, Stage, Value, Write};
use crate::room::ServerId;
use thread::FileThread;

/// Each move writes a page to the log, so pages are small. [`Sqlite::copy_log_back`] copies the log back while moves go on; SQLite
/// would do it in the middle of one, and is left to do so only as a last resort.
const TUNING: &str = "PRAGMA page_size = 1024; PRAGMA wal_autocheckpoint = 200000";
/// How many pages may gather in the log before they are copied back. A commit waits for the same disk as the copying.
const WORTH_COPYING: i64 = 500;
/// How many it may hold before it starts afresh.
const LONG_LOG: i64 = 10_000;

pub struct Sqlite {
    /// The only one that changes rows.
    writer: FileThread,
    lookups: FileThread,
    upkeep: FileThread,
    changes: UnboundedSender<Change>,
    /// Whether the files may still hold something that has been deleted.
    needs_scrub: AtomicBool,
}

impl Sqlite {
    pub fn open(path: &Path, changes: UnboundedSender<Change>) -> anyhow::Result<Self> {
        let file = File::open(path, TUNING, &ROOMS)?;
        let lookups = FileThread::start("sqlite-lookups", file.open_again()?)?;
        let upkeep = FileThread::start("sqlite-upkeep", file.open_again()?)?;
        let writer = FileThread::start("sqlite-writer", file)?;
        tracing::info!("rooms are kept in {}", path.display());
        Ok(Self { writer, lookups, upkeep, changes, needs_scrub: true.into() })
    }

    pub async fn query(
        &self,
        lane: Lane,
        statement: &'static str,
        values: Vec<Value>,
    ) -> anyhow::Result<Vec<Columns>> {
        let is_read = statement.starts_with("SELECT");
        let thread = match lane {
            Lane::Lookups if is_read => &self.lookups,
            Lane::Upkeep if is_read => &self.upkeep,
            _ => &self.writer,
        };
        let rows = thread
            .run(move |file| file.check_in_place().and_then(|()| file.query(statement, &values)))
            .await?;
        self.needs_scrub.fetch_or(statement.starts_with("DELETE") && !rows.is_empty(), Relaxed);
        Ok(rows)
    }

    pub async fn save(&self, lane: Lane, writes: Vec<Write>) -> anyhow::Result<Vec<Code>> {
        let erases = writes.iter().any(|write| write.drops_rounds_to == Write::ALL_ROUNDS);
        let saved = self.writer.run(move |file| file.write(|connection| save_all(connection, &writes))).await;
        self.needs_scrub.fetch_or(erases, Relaxed);
        let saved = saved?;
        if lane != Lane::Play {
            let _ = self.changes.send(Change::Rooms(saved.clone()));
        }
        Ok(saved)
    }

    pub async fn roster(&self, lane: Lane, server: ServerId) -> anyhow::Result<Roster> {
        let rows = self.query(lane, "SELECT beat_at, outages FROM noughts_pulse", Vec::new()).await?;
        let row = rows.first().context("the pulse is missing")?;
        let now = SystemTime::UNIX_EPOCH.elapsed()?.as_millis() as Millis;
        Ok(Roster::new(now, vec![server], Pulse::read(row.number(0)?, row.text(1)?)))
    }

    /// Copies the log back beside the moves, and lets it start afresh once it is long.
    pub async fn copy_log_back(&self) -> anyhow::Result<()> {
        let log = self.upkeep.run(File::log).await?;
        let is_long = log.length >= LONG_LOG;
        if is_long || log.uncopied >= WORTH_COPYING {
            self.upkeep.run(File::copy_log_back).await?;
        }
        if is_long {
            // It starts afresh only if nothing is added while it is copied. So each pass leaves less, and the last, for
            // which moves wait, is short.
            self.upkeep.run(File::copy_log_back).await?;
            self.writer.run(File::copy_log_back).await?;
        }
        Ok(())
    }

    /// Empties the log, if it may hold something that has been deleted.
    pub async fn scrub(&self) -> anyhow::Result<()> {
        if self.needs_scrub.swap(false, Relaxed) {
            let copied = self.upkeep.run(File::copy_log_back);
            let emptied = copied.and_then(|()| self.writer.run(File::empty_log)).await;
            self.needs_scrub.fetch_or(!matches!(emptied, Ok(true)), Relaxed);
            emptied?;
        }
        Ok(())
    }
}

fn save_all(connection: &mut Connection, writes: &[Write]) -> rusqlite::Result<Vec<Code>> {
    let transaction = connection.transaction_with_behavior(Immediate)?;
    let mut saved = Vec::new();
    for write in writes {
        if save_room(&transaction, write)? {
            save_rounds(&transaction, write)?;
            saved.push(write.row.code);
        }
    }
    transaction.commit()?;
    Ok(saved)
}

fn save_room(connection: &Connection, write: &Write) -> rusqlite::Result<bool> {
    let Write { row: Row { code, version, expires_at, state, seats }, stage, maker, .. } = write;
    let (code, expires_at) = (code.as_str(), expires_at.cast_signed());
    let values = params![code, version, expires_at, state, seats, *stage as i64, maker];
    let changes_a_row =
        |statement: &str, values| Ok(connection.prepare_cached(statement)?.execute(values)? == 1);
    if *stage == Stage::Emptied {
        // A row that shrinks where it is frees no page.
        if !changes_a_row("DELETE FROM noughts_rooms WHERE code = ?1 AND version = ?2 - 1", &values[..2])? {
            return Ok(false);
        }
    } else {
        // Most moves change no indexed column. Setting one, even to the value that it has, would write another page.
        let update = "UPDATE noughts_rooms SET version = ?2, state = ?4, seats = ?5
            WHERE code = ?1 AND version = ?2 - 1 AND expires_at = ?3 AND stage = ?6";
        if changes_a_row(update, &values[..6])? {
            return Ok(true);
        }
    }
    changes_a_row(
        &format!("INSERT INTO noughts_rooms VALUES (?, ?, ?, ?, ?, ?, ?) {UNLESS_OVERTAKEN}"),
        values,
    )
}

fn save_rounds(connection: &Connection, write: &Write) -> rusqlite::Result<()> {
    let code = write.row.code.as_str();
    for (number, round) in &write.rounds {
        let mut insert =
            connection.prepare_cached("INSERT OR REPLACE INTO noughts_rounds VALUES (?, ?, ?)")?;
        insert.execute(params![code, number, round])?;
    }
    if write.drops_rounds_to > 0 {
        let mut delete =
            connection.prepare_cached("DELETE FROM noughts_rounds WHERE code = ? AND number <= ?")?;
        delete.execute(params![code, write.drops_rounds_to])?;
    }
    Ok(())
}
