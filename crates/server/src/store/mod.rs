//! Where rooms are kept. Both stores hold the same table, and write a room only over its previous version.
//!
//! Copies have tables of their own, which they reach through [`Sql`].

#[cfg(feature = "postgres")]
mod postgres;
#[cfg(feature = "postgres")]
mod postgres_connection;
#[cfg(feature = "postgres")]
mod postgres_sql;
mod schema;
mod sql;
mod sqlite;

pub(crate) use schema::Schema;
pub(crate) use sql::{Columns, Sql, Value};

use std::path::Path;

use anyhow::bail;
use noughts_game::live::Code;
use noughts_game::referee::Millis;
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};

use crate::room::ServerId;

const ROOMS: Schema = Schema {
    table: "noughts_schema",
    steps: &["CREATE TABLE noughts_rooms (
    code TEXT PRIMARY KEY,
    version BIGINT NOT NULL,
    expires_at BIGINT NOT NULL,
    state TEXT NOT NULL,
    seats TEXT NOT NULL
)"],
};

/// Ends an insert. A new room has version 1, so it never replaces an old one.
const UNLESS_OVERTAKEN: &str = "ON CONFLICT (code) DO UPDATE
    SET version = excluded.version, expires_at = excluded.expires_at, state = excluded.state, seats = excluded.seats
    WHERE noughts_rooms.version = excluded.version - 1";

/// How long an expired room's code is kept, to tell a late visitor what became of it.
const REMEMBER_EXPIRED: Millis = 30 * 24 * 3_600_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    pub code: Code,
    pub version: u32,
    pub expires_at: Millis,
    /// The room's state as it is sent. Empty once the room has expired and been swept.
    pub state: String,
    pub seats: String,
}

/// The database's time, and the servers that are using it.
pub struct Roster {
    pub now: Millis,
    pub servers: Vec<ServerId>,
}

/// Word of what other servers have written.
#[derive(Debug, PartialEq, Eq)]
pub enum Change {
    Rooms(Vec<Code>),
    /// We were not listening for a while, so any room may have changed.
    Missed,
}

/// What `--database` names.
enum Location<'a> {
    File(&'a Path),
    #[cfg(feature = "postgres")]
    Postgres(&'a str),
}

impl<'a> Location<'a> {
    fn parse(database: &'a str) -> anyhow::Result<Self> {
        match database.split_once("://") {
            None => Ok(Self::File(database.as_ref())),
            #[cfg(feature = "postgres")]
            Some(("postgres" | "postgresql", _)) => Ok(Self::Postgres(database)),
            #[cfg(not(feature = "postgres"))]
            Some(("postgres" | "postgresql", _)) => {
                bail!(
                    "this server was built without PostgreSQL: use `cargo build --release --bin noughts-server`"
                )
            }
            Some((scheme, _)) => bail!("--database takes a file or postgres://, not {scheme}://"),
        }
    }
}

pub struct Store {
    server: ServerId,
    backend: Backend,
}

enum Backend {
    Sqlite(sqlite::Sqlite),
    #[cfg(feature = "postgres")]
    Postgres(Box<postgres::Postgres>),
}

impl Store {
    /// Opens a file or a `postgres://` address, and brings its schema up to date.
    pub async fn open(database: &str) -> anyhow::Result<(Self, UnboundedReceiver<Change>)> {
        let server = fastrand::u32(1..1 << 31);
        let (backend, changes) = match Location::parse(database)? {
            // No other server writes to the file, so there are never changes to hear of.
            Location::File(path) => (Backend::Sqlite(sqlite::Sqlite::open(path)?), unbounded_channel().1),
            #[cfg(feature = "postgres")]
            Location::Postgres(address) => {
                let (sender, changes) = unbounded_channel();
                let store = postgres::Postgres::open(address, server, sender).await?;
                (Backend::Postgres(Box::new(store)), changes)
            }
        };
        Ok((Self { server, backend }, changes))
    }

    pub fn server(&self) -> ServerId {
        self.server
    }

    /// The rows that exist, in any order.
    pub async fn load(&mut self, codes: Vec<Code>) -> anyhow::Result<Vec<Row>> {
        match &mut self.backend {
            _ if codes.is_empty() => Ok(Vec::new()),
            Backend::Sqlite(store) => store.load(codes).await,
            #[cfg(feature = "postgres")]
            Backend::Postgres(store) => store.load(&codes).await,
        }
    }

    /// Commits, in one transaction, each row that follows the stored version, and gives their codes.
    /// No two may have one code. After an error, they may or may not have been committed.
    pub async fn save(&mut self, rows: Vec<Row>) -> anyhow::Result<Vec<Code>> {
        match &mut self.backend {
            _ if rows.is_empty() => Ok(Vec::new()),
            Backend::Sqlite(store) => store.save(rows).await,
            #[cfg(feature = "postgres")]
            Backend::Postgres(store) => store.save(&rows).await,
        }
    }

    pub async fn roster(&mut self) -> anyhow::Result<Roster> {
        match &mut self.backend {
            Backend::Sqlite(_) => Ok(Roster { now: sqlite::now()?, servers: vec![self.server] }),
            #[cfg(feature = "postgres")]
            Backend::Postgres(store) => store.roster().await,
        }
    }

    /// Empties the rooms that have expired, deletes those that did so long ago, and counts the rest.
    pub async fn sweep(&mut self, now: Millis) -> anyhow::Result<u64> {
        let long_ago = now.saturating_sub(REMEMBER_EXPIRED);
        match &mut self.backend {
            Backend::Sqlite(store) => store.sweep(now, long_ago).await,
            #[cfg(feature = "postgres")]
            Backend::Postgres(store) => store.sweep(now, long_ago).await,
        }
    }
}

const COUNT_ROOMS: &str = "SELECT count(*) FROM noughts_rooms WHERE state <> ''";
