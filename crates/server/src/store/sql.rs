//! A connection to either database, for the copies, whose SQL is the same in both.
//!
//! It is apart from the rooms' connection, and with SQLite it is to another file, so that no move ever waits for it.
//! SQLite's calls block, so it needs a thread of its own.

use anyhow::{Context, bail};
use rusqlite::types::{Assign, ValueRef};

#[cfg(feature = "postgres")]
use super::postgres_sql::PostgresSql;
use super::{Location, Schema, sqlite};

#[derive(Clone, Debug)]
pub enum Value {
    Number(i64),
    Bytes(Vec<u8>),
}

impl From<i64> for Value {
    fn from(number: i64) -> Self {
        Self::Number(number)
    }
}

impl From<Vec<u8>> for Value {
    fn from(bytes: Vec<u8>) -> Self {
        Self::Bytes(bytes)
    }
}

impl rusqlite::ToSql for Value {
    fn to_sql(&self, to: Assign<'_>) -> rusqlite::Result<()> {
        match self {
            Self::Number(number) => number.to_sql(to),
            Self::Bytes(bytes) => bytes.to_sql(to),
        }
    }
}

/// One row of a query's result.
pub struct Columns(pub(super) Vec<Value>);

impl Columns {
    pub fn number(&self, column: usize) -> anyhow::Result<i64> {
        match self.0.get(column) {
            Some(&Value::Number(number)) => Ok(number),
            _ => bail!("column {column} is not a number"),
        }
    }

    pub fn bytes(&self, column: usize) -> anyhow::Result<&[u8]> {
        match self.0.get(column) {
            Some(Value::Bytes(bytes)) => Ok(bytes),
            _ => bail!("column {column} is not bytes"),
        }
    }
}

pub enum Sql {
    Sqlite(rusqlite::Connection),
    #[cfg(feature = "postgres")]
    Postgres(Box<PostgresSql>),
}

impl Sql {
    pub async fn open(database: &str, schema: &Schema) -> anyhow::Result<Self> {
        Ok(match Location::parse(database)? {
            Location::File(rooms) => {
                let path = rooms.with_added_extension("copies");
                Self::Sqlite(sqlite::connect(&path, "PRAGMA cache_size = -8000", schema)?)
            }
            #[cfg(feature = "postgres")]
            Location::Postgres(address) => {
                Self::Postgres(Box::new(PostgresSql::open(address, schema).await?))
            }
        })
    }

    /// Transactions take turns, on all servers together, so each sees all that those before it did.
    pub async fn begin(&mut self) -> anyhow::Result<()> {
        match self {
            Self::Sqlite(connection) => Ok(connection.execute_batch("BEGIN IMMEDIATE")?),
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
            Self::Sqlite(connection) => query_sqlite(connection, statement, values),
            #[cfg(feature = "postgres")]
            Self::Postgres(connection) => connection.query(statement, values).await,
        }
    }

    /// For a statement that gives one number.
    pub async fn number(&mut self, statement: &str, values: &[Value]) -> anyhow::Result<i64> {
        self.query(statement, values).await?.first().context("a row is missing")?.number(0)
    }

    /// Takes what was deleted out of SQLite's log too. PostgreSQL sees to its own files.
    pub fn scrub(&self) -> anyhow::Result<()> {
        match self {
            Self::Sqlite(connection) => Ok(connection.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)")?),
            #[cfg(feature = "postgres")]
            Self::Postgres(_) => Ok(()),
        }
    }
}

fn query_sqlite(
    connection: &rusqlite::Connection,
    statement: &str,
    values: &[Value],
) -> anyhow::Result<Vec<Columns>> {
    let mut statement = connection.prepare_cached(&statement.replace('$', "?"))?;
    let width = statement.column_count();
    let read = |row: &rusqlite::Row<'_>, column| match row.get_ref(column)? {
        ValueRef::Blob(bytes) => Ok(Value::Bytes(bytes.to_vec())),
        _ => row.get(column).map(Value::Number),
    };
    let rows = statement.query_map(rusqlite::params_from_iter(values), |row| {
        (0..width).map(|column| read(row, column)).collect::<Result<_, _>>().map(Columns)
    })?;
    Ok(rows.collect::<Result<_, _>>()?)
}
