//! A connection to either database, for the copies, whose SQL is the same in both.
//!
//! It is apart from the rooms' connections, and with SQLite it is to another file, so that no move ever waits for it.
//! SQLite's calls block, so it needs a thread of its own.

use anyhow::Context;

#[cfg(feature = "postgres")]
use super::postgres::Transactions;
use super::sqlite::{File, copies_path};
use super::{Columns, Location, Schema, Value};

pub enum Sql {
    Sqlite(File),
    #[cfg(feature = "postgres")]
    Postgres(Transactions),
}

impl Sql {
    pub async fn open(database: &str, schema: &Schema) -> anyhow::Result<Self> {
        Ok(match Location::parse(database)? {
            Location::File(rooms) => Self::Sqlite(File::open(&copies_path(rooms), "", schema)?),
            #[cfg(feature = "postgres")]
            Location::Postgres(address) => Self::Postgres(Transactions::open(address, schema).await?),
        })
    }

    /// Transactions take turns, on all servers together, so each sees all that those before it did.
    pub async fn begin(&mut self) -> anyhow::Result<()> {
        match self {
            Self::Sqlite(file) => file.write(|connection| connection.execute_batch("BEGIN IMMEDIATE")),
            #[cfg(feature = "postgres")]
            Self::Postgres(connection) => connection.begin().await,
        }
    }

    /// Commits if the work succeeded, and otherwise undoes it.
    pub async fn end<T, E: From<anyhow::Error>>(&mut self, work: Result<T, E>) -> Result<T, E> {
        let outcome = match work {
            Ok(done) => self.query("COMMIT", &[]).await.map(|_| done).map_err(E::from),
            failed => failed,
        };
        if outcome.is_err() {
            // This fails only if the database has undone the transaction already.
            let _ = self.query("ROLLBACK", &[]).await;
        }
        outcome
    }

    /// The statement calls its values `$1`, `$2` and so on.
    pub async fn query(&mut self, statement: &str, values: &[Value]) -> anyhow::Result<Vec<Columns>> {
        match self {
            Self::Sqlite(file) => file.query(statement, values),
            #[cfg(feature = "postgres")]
            Self::Postgres(connection) => connection.query(statement, values).await,
        }
    }

    /// For a statement that gives one number.
    pub async fn number(&mut self, statement: &str, values: &[Value]) -> anyhow::Result<i64> {
        self.query(statement, values).await?.first().context("a row is missing")?.number(0)
    }

    /// Clears SQLite's log of what was deleted, and says whether it could.
    /// PostgreSQL sees to its own files.
    pub fn scrub(&mut self) -> anyhow::Result<bool> {
        match self {
            Self::Sqlite(file) => file.empty_log(),
            #[cfg(feature = "postgres")]
            Self::Postgres(_) => Ok(true),
        }
    }
}
