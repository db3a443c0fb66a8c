//! Rooms in PostgreSQL, for any number of servers.
//!
//! Each server has one connection. On it, it hears of the others' writes, and holds an advisory lock that shows it
//! to be alive: the database lets go of that the moment the connection dies.

use std::future::poll_fn;
use std::time::Duration;

use anyhow::{Context, anyhow};
use noughts_game::live::Code;
use noughts_game::referee::Millis;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::sync::mpsc::UnboundedSender;
use tokio::task::JoinHandle;
use tokio::time::timeout;
use tokio_postgres::config::SslMode;
use tokio_postgres::{AsyncMessage, Client, Config, Connection, NoTls, Statement};
use tokio_postgres_rustls::MakeRustlsConnect;
use tracing::{info, warn};

use super::{
    COUNT_ROOMS, CREATE_SCHEMA_TABLE, Change, Roster, Row, SCHEMA_VERSION, UNLESS_OVERTAKEN, migration,
};
use crate::room::ServerId;

/// The first half of our advisory locks' keys: "OXO". The second is a server's id, or 0 to migrate.
const LOCK_CLASS: i32 = 0x4F_58_4F;
const PATIENCE: Duration = Duration::from_secs(4);

pub struct Postgres {
    config: Config,
    server: ServerId,
    changes: UnboundedSender<Change>,
    session: Option<Session>,
}

struct Session {
    client: Client,
    reader: Reader,
    load: Statement,
    save: Statement,
    roster: Statement,
}

/// The task that owns the connection's socket.
struct Reader(JoinHandle<()>);

impl Drop for Reader {
    fn drop(&mut self) {
        self.0.abort();
    }
}

impl Postgres {
    pub async fn open(
        address: &str,
        server: ServerId,
        changes: UnboundedSender<Change>,
    ) -> anyhow::Result<Self> {
        // The address may hold a password, so no message repeats it.
        let config = address.parse().context("cannot read the PostgreSQL address")?;
        let mut store = Self { config, server, changes, session: None };
        let (mut client, _reader) = in_time(store.connect()).await.context("cannot reach PostgreSQL")?;
        migrate(&mut client).await.context("cannot use the PostgreSQL database")?;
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
        let session = match self.session.take().filter(|session| !session.reader.0.is_finished()) {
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
        let (client, reader) = self.connect().await?;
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
        Ok(Session { client, reader, load, save, roster })
    }

    async fn connect(&self) -> anyhow::Result<(Client, Reader)> {
        if self.config.get_ssl_mode() == SslMode::Require {
            let (tls, _) = MakeRustlsConnect::with_native_certs()
                .map_err(|_| anyhow!("this system has no root certificates: set SSL_CERT_FILE"))?;
            let (client, connection) = self.config.connect(tls).await?;
            Ok((client, self.read(connection)))
        } else {
            let (client, connection) = self.config.connect(NoTls).await?;
            Ok((client, self.read(connection)))
        }
    }

    fn read<S, T>(&self, mut connection: Connection<S, T>) -> Reader
    where
        S: AsyncRead + AsyncWrite + Unpin + Send + 'static,
        T: AsyncRead + AsyncWrite + Unpin + Send + 'static,
    {
        let (changes, ourselves) = (self.changes.clone(), self.server.to_string());
        Reader(tokio::spawn(async move {
            while let Some(message) = poll_fn(|context| connection.poll_message(context)).await {
                match message {
                    Ok(AsyncMessage::Notification(notice)) => {
                        let written = notice.payload().split_once(':').filter(|&(by, _)| by != ourselves);
                        if let Some((_, codes)) = written {
                            let _ = changes
                                .send(Change::Rooms(codes.split(' ').filter_map(Code::parse).collect()));
                        }
                    }
                    Ok(_) => {}
                    Err(why) => return warn!("lost PostgreSQL: {why}"),
                }
            }
        }))
    }
}

async fn in_time<T>(work: impl Future<Output = anyhow::Result<T>>) -> anyhow::Result<T> {
    timeout(PATIENCE, work).await.map_err(|_| anyhow!("PostgreSQL did not answer within {PATIENCE:?}"))?
}

/// The lock makes servers that start together take turns.
async fn migrate(client: &mut Client) -> anyhow::Result<()> {
    let transaction = client.transaction().await?;
    transaction
        .batch_execute(&format!("SELECT pg_advisory_xact_lock({LOCK_CLASS}, 0); {CREATE_SCHEMA_TABLE}"))
        .await?;
    let version = transaction.query_one(SCHEMA_VERSION, &[]).await?.try_get(0)?;
    transaction.batch_execute(&migration(version)?).await?;
    Ok(transaction.commit().await?)
}

fn code(row: &tokio_postgres::Row) -> anyhow::Result<Code> {
    Code::parse(row.try_get(0)?).context("a stored room has a bad code")
}
