//! Rooms in PostgreSQL, for any number of servers.
//!
//! Each server has one connection for rooms. On it, it hears of the others' writes, and holds an advisory lock that shows it
//! to be alive: the database lets go of that the moment the connection dies.

use anyhow::{Context, anyhow};
use noughts_game::live::Code;
use noughts_game::referee::Millis;
use tokio::sync::mpsc::UnboundedSender;
use tokio::time::timeout;
use tokio_postgres::{Client, Config, Statement};
use tracing::info;

use super::postgres_connection::{LOCK_CLASS, PATIENCE, Reader, connect, in_time, prepare_database};
use super::{COUNT_ROOMS, Change, ROOMS, Roster, Row, UNLESS_OVERTAKEN};
use crate::room::ServerId;

pub struct Postgres {
    config: Config,
    server: ServerId,
    changes: UnboundedSender<Change>,
    session: Option<Session>,
}

struct Session {
    client: Client,
    _reader: Reader,
    load: Statement,
    save: Statement,
    roster: Statement,
}

impl Postgres {
    pub async fn open(
        address: &str,
        server: ServerId,
        changes: UnboundedSender<Change>,
    ) -> anyhow::Result<Self> {
        let mut store =
            Self { config: prepare_database(address, &ROOMS).await?, server, changes, session: None };
        store.session = Some(in_time(store.begin_session()).await?);
        info!("rooms are kept in PostgreSQL");
        Ok(store)
    }

    pub async fn load(&mut self, codes: &[Code]) -> anyhow::Result<Vec<Row>> {
        let codes: Vec<String> = codes.iter().map(Code::to_string).collect();
        let session = self.session().await?;
        let answer = timeout(PATIENCE, session.client.query(&session.load, &[&codes])).await;
        let read = |row: tokio_postgres::Row| {
            Ok(Row {
                code: code(&row)?,
                version: row.try_get::<_, i64>(1)?.try_into()?,
                expires_at: row.try_get::<_, i64>(2)?.try_into()?,
                state: row.try_get(3)?,
                seats: row.try_get(4)?,
            })
        };
        self.answered(answer)?.into_iter().map(read).collect()
    }

    pub async fn save(&mut self, rows: &[Row]) -> anyhow::Result<Vec<Code>> {
        let codes: Vec<String> = rows.iter().map(|row| row.code.to_string()).collect();
        let versions: Vec<i64> = rows.iter().map(|row| row.version.into()).collect();
        let expiries: Vec<i64> = rows.iter().map(|row| row.expires_at.cast_signed()).collect();
        let states: Vec<&str> = rows.iter().map(|row| row.state.as_str()).collect();
        let seats: Vec<&str> = rows.iter().map(|row| row.seats.as_str()).collect();
        let session = self.session().await?;
        let columns: [&(dyn tokio_postgres::types::ToSql + Sync); 5] =
            [&codes, &versions, &expiries, &states, &seats];
        let answer = timeout(PATIENCE, session.client.query(&session.save, &columns)).await;
        let mut saved = Vec::new();
        for row in self.answered(answer)? {
            saved.extend(row.try_get::<_, &str>(0)?.split(' ').filter_map(Code::parse));
        }
        Ok(saved)
    }

    pub async fn roster(&mut self) -> anyhow::Result<Roster> {
        let session = self.session().await?;
        let answer = timeout(PATIENCE, session.client.query_one(&session.roster, &[])).await;
        let row = self.answered(answer)?;
        Ok(Roster { now: row.try_get::<_, i64>(0)?.try_into()?, servers: row.try_get(1)? })
    }

    pub async fn sweep(&mut self, now: Millis, long_ago: Millis) -> anyhow::Result<u64> {
        let client = &self.session().await?.client;
        // Skipping rows that another server is writing rules out a deadlock with it.
        let empty = "UPDATE noughts_rooms SET state = '', seats = '', version = version + 1 WHERE code IN
            (SELECT code FROM noughts_rooms WHERE expires_at <= $1 AND state <> '' FOR UPDATE SKIP LOCKED)";
        let delete = "DELETE FROM noughts_rooms WHERE code IN
            (SELECT code FROM noughts_rooms WHERE expires_at <= $1 FOR UPDATE SKIP LOCKED)";
        let sweep = async {
            client.execute(empty, &[&now.cast_signed()]).await?;
            client.execute(delete, &[&long_ago.cast_signed()]).await?;
            client.query_one(COUNT_ROOMS, &[]).await?.try_get::<_, i64>(0)
        };
        let answer = timeout(PATIENCE, sweep).await;
        Ok(self.answered(answer)?.try_into()?)
    }

    /// A connection that has gone quiet is given up, and the next call makes another.
    fn answered<T, Late>(
        &mut self,
        answer: Result<Result<T, tokio_postgres::Error>, Late>,
    ) -> anyhow::Result<T> {
        let Ok(answer) = answer else {
            self.session = None;
            return Err(anyhow!("PostgreSQL did not answer within {PATIENCE:?}"));
        };
        // The database's own detail may quote a row, and so a name.
        answer.map_err(|why| match why.as_db_error() {
            Some(refusal) => anyhow!("PostgreSQL said {}: {}", refusal.code().code(), refusal.message()),
            None => why.into(),
        })
    }

    async fn session(&mut self) -> anyhow::Result<&Session> {
        let session = match self.session.take().filter(|session| !session.client.is_closed()) {
            Some(session) => session,
            None => {
                let session = in_time(self.begin_session()).await?;
                info!("connected to PostgreSQL again");
                let _ = self.changes.send(Change::Missed);
                session
            }
        };
        Ok(self.session.insert(session))
    }

    async fn begin_session(&self) -> anyhow::Result<Session> {
        let (changes, ourselves) = (self.changes.clone(), self.server.to_string());
        let hear = move |notice: &str| {
            if let Some((_, codes)) = notice.split_once(':').filter(|&(by, _)| by != ourselves) {
                let _ = changes.send(Change::Rooms(codes.split(' ').filter_map(Code::parse).collect()));
            }
        };
        let (client, _reader) = connect(&self.config, hear).await?;
        let server = self.server;
        // Keep-alives end the session, and so its lock, when a server's whole machine goes.
        // The lock is shared, since our last session may still hold it.
        let prepare = format!(
            "SET tcp_keepalives_idle = 5; SET tcp_keepalives_interval = 2; SET tcp_keepalives_count = 2;
             SET tcp_user_timeout = 10000; SET statement_timeout = 3000;
             LISTEN noughts_rooms; SELECT pg_advisory_lock_shared({LOCK_CLASS}, {server})"
        );
        client.batch_execute(&prepare).await?;
        let load = "SELECT code, version, expires_at, state, seats FROM noughts_rooms WHERE code = ANY($1)";
        // Rows are locked in the order of their codes, so two servers cannot deadlock.
        // NOTIFY takes a global lock and 8,000 bytes at most, so one carries up to a thousand codes.
        let save = format!(
            "WITH saved AS (
                INSERT INTO noughts_rooms
                SELECT * FROM unnest($1::text[], $2::bigint[], $3::bigint[], $4::text[], $5::text[]) ORDER BY 1
                {UNLESS_OVERTAKEN} RETURNING code
            ), numbered AS (SELECT code, row_number() OVER () / 1000 AS part FROM saved)
            SELECT string_agg(code, ' '), pg_notify('noughts_rooms', '{server}:' || string_agg(code, ' '))::text
            FROM numbered GROUP BY part"
        );
        let roster = format!(
            "SELECT (extract(epoch FROM clock_timestamp()) * 1000)::bigint, ARRAY(
                SELECT DISTINCT objid FROM pg_locks
                WHERE locktype = 'advisory' AND classid = {LOCK_CLASS} AND objid <> 0
                AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
                ORDER BY objid
            )"
        );
        let (load, save, roster) =
            tokio::try_join!(client.prepare(load), client.prepare(&save), client.prepare(&roster))?;
        Ok(Session { client, _reader, load, save, roster })
    }
}

fn code(row: &tokio_postgres::Row) -> anyhow::Result<Code> {
    Code::parse(row.try_get(0)?).context("a stored room has a bad code")
}
