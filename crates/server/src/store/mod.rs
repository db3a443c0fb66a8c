//! Where rooms are kept. Both databases hold the same tables, and write a room only over its previous version.
//!
//! Every call that someone waits for is answered or fails within [`PATIENCE`]. Copies have tables of their own, which they reach through [`Sql`].

mod expiry;
mod location;
#[cfg(feature = "postgres")]
mod postgres;
mod pulse;
mod rows;
mod schema;
mod sql;
mod sqlite;
mod value;

pub use rows::{AddressGroup, Change, Roster, Row, Stage, Write};
pub(crate) use schema::Schema;
pub(crate) use sql::Sql;
pub(crate) use sqlite::is_damage;
pub(crate) use value::{Columns, Value};

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use futures_util::future::try_join;
use noughts_game::live::Code;
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};

use crate::room::ServerId;
use location::Location;

/// Short enough that a player hears of a stalled database within five seconds.
const PATIENCE: Duration = Duration::from_secs(4);

/// Each is a connection of its own, so that nothing on one waits for another.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Lane {
    /// What a move waits for.
    Play,
    /// Reads that someone is waiting for.
    Lookups,
    /// What nobody is waiting for.
    Upkeep,
}

#[derive(Clone)]
pub struct Store {
    server: ServerId,
    backend: Arc<Backend>,
}

enum Backend {
    Sqlite(sqlite::Sqlite),
    #[cfg(feature = "postgres")]
    Postgres(postgres::Postgres),
}

/// Copies an SQLite database, and its file of copies, while a server may be using them.
pub fn backup(database: &str, to: &Path) -> anyhow::Result<()> {
    match Location::parse(database)? {
        Location::File(path) => sqlite::backup(path, to),
        #[cfg(feature = "postgres")]
        Location::Postgres(_) => anyhow::bail!(
            "PostgreSQL has a backup program of its own: pg_dump --format custom --file {} ADDRESS",
            to.display()
        ),
    }
}

impl Store {
    /// Opens a file or a `postgres://` address, and brings its schema up to date.
    pub async fn open(database: &str) -> anyhow::Result<(Self, UnboundedReceiver<Change>)> {
        let server = fastrand::u32(1..1 << 31);
        let (sender, changes) = unbounded_channel();
        let backend = match Location::parse(database)? {
            Location::File(path) => Backend::Sqlite(sqlite::Sqlite::open(path, sender)?),
            #[cfg(feature = "postgres")]
            Location::Postgres(address) => {
                Backend::Postgres(postgres::Postgres::open(address, server, sender).await?)
            }
        };
        Ok((Self { server, backend: Arc::new(backend) }, changes))
    }

    pub fn server(&self) -> ServerId {
        self.server
    }

    /// The rows that exist, in any order, for rooms that are about to be changed.
    /// The roster is read after them, so a server that has just started is not taken for dead.
    pub async fn load(&self, codes: &[Code]) -> anyhow::Result<(Vec<Row>, Roster)> {
        try_join(self.rows(Lane::Play, codes), self.roster(Lane::Play)).await
    }

    /// The same, by a way that holds up no move.
    pub async fn look_up(&self, codes: &[Code]) -> anyhow::Result<(Vec<Row>, Roster)> {
        try_join(self.rows(Lane::Lookups, codes), self.roster(Lane::Lookups)).await
    }

    /// Commits, in one transaction, each write that follows the stored version, and gives their codes.
    /// No two may have one code. After an error, they may or may not have been committed.
    pub async fn save(&self, writes: Vec<Write>) -> anyhow::Result<Vec<Code>> {
        self.save_by(Lane::Play, writes).await
    }

    /// Writes a little, which shows whether a move could be saved even when nobody is making one, and records any outage
    /// since the last beat. If another server has done so since the roster was read, its beat stands.
    pub async fn beat(&self, roster: &Roster, was_cut_off: bool) -> anyhow::Result<()> {
        let next = roster.pulse.after_beat(roster.now, was_cut_off);
        let values = vec![next.beat_at.into(), Value::Text(next.outages_text()), roster.pulse.beat_at.into()];
        let update = "UPDATE noughts_pulse SET beat_at = $1, outages = $2 WHERE beat_at = $3";
        self.query(Lane::Play, update, values).await.map(drop)
    }

    /// Writes a row of a room's size, under a name that is no code, and deletes it. A heartbeat needs less space than that.
    pub async fn rehearse(&self) -> anyhow::Result<()> {
        let insert = "INSERT INTO noughts_rooms VALUES ('-', 1, 0, '', $1, 0, NULL)
            ON CONFLICT (code) DO UPDATE SET seats = excluded.seats";
        self.query(Lane::Play, insert, vec![Value::Text("-".repeat(600))]).await?;
        self.query(Lane::Play, "DELETE FROM noughts_rooms WHERE code = '-'", Vec::new()).await.map(drop)
    }

    /// The texts of those of these rounds that are kept, each room's oldest first.
    pub async fn rounds(&self, wanted: &[(Code, u32)], most: usize) -> anyhow::Result<Vec<String>> {
        let mut codes: Vec<Code> = wanted.iter().map(|&(code, _)| code).collect();
        codes.dedup();
        let keys = Value::Words(wanted.iter().map(|(code, number)| format!("{code}{number}")).collect());
        let select = "SELECT round FROM noughts_rounds
            WHERE code IN (SELECT unnest($1)) AND code || number IN (SELECT unnest($2)) ORDER BY code, number LIMIT $3";
        let rows =
            self.query(Lane::Lookups, select, vec![Value::codes(&codes), keys, (most as i64).into()]).await?;
        rows.iter().map(|columns| Ok(columns.text(0)?.into())).collect()
    }

    /// What all servers share under that name. The first to ask has its `fresh` value kept.
    pub async fn secret(&self, name: &str, fresh: Vec<u8>) -> anyhow::Result<Vec<u8>> {
        let keep_first = "INSERT INTO noughts_secrets VALUES ($1, $2)
            ON CONFLICT (name) DO UPDATE SET value = noughts_secrets.value RETURNING value";
        let rows = self.query(Lane::Play, keep_first, vec![Value::Text(name.into()), fresh.into()]).await?;
        Ok(rows.first().context("a secret is missing")?.bytes(0)?.to_vec())
    }

    /// Copies SQLite's log into its file, if enough has gathered. The more often it is called, the less a move can be held up.
    pub async fn copy_log_back(&self) -> anyhow::Result<()> {
        match &*self.backend {
            Backend::Sqlite(store) => store.copy_log_back().await,
            #[cfg(feature = "postgres")]
            Backend::Postgres(_) => Ok(()),
        }
    }

    /// Clears SQLite's log of what was deleted.
    pub async fn scrub(&self) -> anyhow::Result<()> {
        match &*self.backend {
            Backend::Sqlite(store) => store.scrub().await,
            #[cfg(feature = "postgres")]
            Backend::Postgres(_) => Ok(()),
        }
    }

    async fn rows(&self, lane: Lane, codes: &[Code]) -> anyhow::Result<Vec<Row>> {
        let select = "SELECT code, version, expires_at, state, seats FROM noughts_rooms
            WHERE code IN (SELECT unnest($1))";
        self.query(lane, select, vec![Value::codes(codes)]).await?.iter().map(Row::read).collect()
    }

    async fn roster(&self, lane: Lane) -> anyhow::Result<Roster> {
        match &*self.backend {
            Backend::Sqlite(store) => store.roster(lane, self.server).await,
            #[cfg(feature = "postgres")]
            Backend::Postgres(store) => store.roster(lane).await,
        }
    }

    async fn save_by(&self, lane: Lane, writes: Vec<Write>) -> anyhow::Result<Vec<Code>> {
        match &*self.backend {
            Backend::Sqlite(store) => store.save(lane, writes).await,
            #[cfg(feature = "postgres")]
            Backend::Postgres(store) => store.save(lane, &writes).await,
        }
    }

    async fn query(
        &self,
        lane: Lane,
        statement: &'static str,
        values: Vec<Value>,
    ) -> anyhow::Result<Vec<Columns>> {
        match &*self.backend {
            Backend::Sqlite(store) => store.query(lane, statement, values).await,
            #[cfg(feature = "postgres")]
            Backend::Postgres(store) => store.query(lane, statement, &values).await,
        }
    }
}
