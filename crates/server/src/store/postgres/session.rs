//! One connection to PostgreSQL. Statements do not wait for each other's answers, so each costs one round trip.

use std::future::poll_fn;
use std::sync::Arc;

use anyhow::{Context, anyhow};
use noughts_game::live::Code;
use tokio::sync::Notify;
use tokio::sync::mpsc::UnboundedSender;
use tokio::task::JoinSet;
use tokio::time::timeout;
use tokio_postgres::error::SqlState;
use tokio_postgres::types::{ToSql, Type};
use tokio_postgres::{AsyncMessage, Client, Row, SimpleQueryMessage};

use super::address::Address;
use super::tls;
use crate::store::{Change, Columns, PATIENCE, Schema, Value};

/// The first half of our advisory locks' keys: "OXO". The second is a server's id, or 0 to migrate.
pub const LOCK_CLASS: i32 = 0x4F_58_4F;

/// Keep-alives end a session, and so its locks, when a server's whole machine goes. The time-outs do the same for a server
/// that has stalled, and let PostgreSQL say what is slow before we give up on it.
const SETTINGS: &str = "SET tcp_keepalives_idle = 5; SET tcp_keepalives_interval = 2; SET tcp_keepalives_count = 2;
    SET tcp_user_timeout = 10000; SET statement_timeout = 3000; SET idle_in_transaction_session_timeout = 5000;
    SET default_transaction_isolation = 'read committed'";

pub type Typed<'a> = (&'a (dyn ToSql + Sync), Type);

pub struct Session {
    client: Client,
    /// Signs its notifications, so that it can skip its own. One from an earlier session of ours is news: its commit may
    /// have got through after we gave up on it.
    pub name: String,
    given_up: Arc<Notify>,
}

/// The task that owns a session's socket. It ends with the reason why, and dropping it closes the socket.
pub type Reader = JoinSet<anyhow::Error>;

impl Session {
    pub async fn connect(
        address: Address,
        setup: &str,
        changes: Option<UnboundedSender<Change>>,
    ) -> anyhow::Result<(Self, Reader)> {
        let (client, mut connection) = address.config.connect(address.tls).await.map_err(tls::with_remedy)?;
        let session = Self { client, name: fastrand::u64(..).to_string(), given_up: Arc::default() };
        let (ourselves, given_up) = (session.name.clone(), session.given_up.clone());
        let read = async move {
            loop {
                match poll_fn(|context| connection.poll_message(context)).await {
                    Some(Ok(AsyncMessage::Notification(notice))) => {
                        let news = notice.payload().split_once(':').filter(|&(by, _)| by != ourselves);
                        if let Some(((_, codes), changes)) = news.zip(changes.as_ref()) {
                            let _ = changes
                                .send(Change::Rooms(codes.split(' ').filter_map(Code::parse).collect()));
                        }
                    }
                    Some(Ok(_)) => {}
                    Some(Err(why)) => return cause(why),
                    None => return anyhow!("PostgreSQL closed the connection"),
                }
            }
        };
        let mut reader = Reader::new();
        reader.spawn(async move {
            tokio::select! {
                why = read => why,
                () = given_up.notified() => anyhow!("PostgreSQL has stalled, or become read-only"),
            }
        });
        session.client.batch_execute(&format!("{SETTINGS}; {setup}")).await.map_err(cause)?;
        Ok((session, reader))
    }

    /// It takes as long as it takes. The lock makes servers that start together take turns.
    pub async fn migrate(&self, schema: &Schema) -> anyhow::Result<()> {
        let (create, select) = (schema.create_table(), schema.select_version());
        let begin = format!(
            "BEGIN; SET LOCAL statement_timeout = 0; SELECT pg_advisory_xact_lock({LOCK_CLASS}, 0); {create}; {select}"
        );
        let migrate = async {
            let answers = self.client.simple_query(&begin).await.map_err(cause)?;
            let version = answers.iter().rev().find_map(|answer| match answer {
                SimpleQueryMessage::Row(row) => row.get(0)?.parse().ok(),
                _ => None,
            });
            let steps = schema.migration(version.context("its schema has no version")?)?;
            self.client.batch_execute(&format!("{steps} COMMIT")).await.map_err(cause)
        };
        migrate.await.context("cannot use the PostgreSQL database")
    }

    pub async fn execute(&self, statements: &str) -> anyhow::Result<()> {
        self.in_time(self.client.batch_execute(statements)).await
    }

    pub async fn query(&self, statement: &str, values: &[Value]) -> anyhow::Result<Vec<Columns>> {
        let values: Vec<_> = values.iter().map(typed).collect();
        self.query_typed(statement, &values).await?.iter().map(columns).collect()
    }

    pub async fn query_typed(&self, statement: &str, values: &[Typed<'_>]) -> anyhow::Result<Vec<Row>> {
        self.in_time(self.client.query_typed(statement, values)).await
    }

    /// Gives the session up if it has gone quiet, or if its host has become a standby and another must be found.
    async fn in_time<T>(
        &self,
        work: impl Future<Output = Result<T, tokio_postgres::Error>>,
    ) -> anyhow::Result<T> {
        let Ok(answer) = timeout(PATIENCE, work).await else {
            self.given_up.notify_one();
            return Err(anyhow!("PostgreSQL did not answer within {PATIENCE:?}"));
        };
        answer.map_err(|why| {
            if why.code() == Some(&SqlState::READ_ONLY_SQL_TRANSACTION) {
                self.given_up.notify_one();
            }
            cause(why)
        })
    }
}

/// PostgreSQL's own words, without their detail, which may quote a row and so a name.
fn cause(why: tokio_postgres::Error) -> anyhow::Error {
    match why.as_db_error() {
        Some(refusal) => anyhow!("PostgreSQL said {}: {}", refusal.code().code(), refusal.message()),
        None => anyhow::Error::new(why).context("lost PostgreSQL"),
    }
}

fn typed(value: &Value) -> Typed<'_> {
    match value {
        Value::Number(number) => (number, Type::INT8),
        Value::Bytes(bytes) => (bytes, Type::BYTEA),
        Value::Text(text) => (text, Type::TEXT),
        Value::Numbers(numbers) => (numbers, Type::INT8_ARRAY),
        Value::Words(words) => (words, Type::TEXT_ARRAY),
    }
}

fn columns(row: &Row) -> anyhow::Result<Columns> {
    let read = |(index, column): (usize, &tokio_postgres::Column)| match *column.type_() {
        Type::BYTEA => row.try_get(index).map(Value::Bytes),
        Type::TEXT => row.try_get(index).map(Value::Text),
        _ => row.try_get(index).map(Value::Number),
    };
    Ok(Columns(row.columns().iter().enumerate().map(read).collect::<Result<_, _>>()?))
}
