//! [`Sql`](super::Sql) on PostgreSQL.

use anyhow::Context;
use tokio_postgres::types::{ToSql, Type};
use tokio_postgres::{Client, Config};

use super::Schema;
use super::postgres_connection::{LOCK_CLASS, Reader, connect, in_time, prepare_database};
use super::sql::{Columns, Value};

pub struct PostgresSql {
    config: Config,
    /// Dropped after any failure, which undoes its transaction. The next transaction makes another.
    connection: Option<(Client, Reader)>,
}

impl PostgresSql {
    pub async fn open(address: &str, schema: &Schema) -> anyhow::Result<Self> {
        Ok(Self { config: prepare_database(address, schema).await?, connection: None })
    }

    pub async fn begin(&mut self) -> anyhow::Result<()> {
        let (client, reader) = match self.connection.take().filter(|(client, _)| !client.is_closed()) {
            Some(connection) => connection,
            None => in_time(connect(&self.config, |_| {})).await?,
        };
        // The time-outs take the lock from a server that has stalled. Its class is not the one that names servers.
        let begin = format!(
            "BEGIN ISOLATION LEVEL READ COMMITTED;
             SET LOCAL statement_timeout = 3000; SET LOCAL idle_in_transaction_session_timeout = 5000;
             SELECT pg_advisory_xact_lock({LOCK_CLASS} + 1, 0)"
        );
        in_time(async { Ok(client.batch_execute(&begin).await?) }).await?;
        self.connection = Some((client, reader));
        Ok(())
    }

    pub async fn query(&mut self, statement: &str, values: &[Value]) -> anyhow::Result<Vec<Columns>> {
        let (client, reader) = self.connection.take().context("the connection to PostgreSQL was lost")?;
        let values: Vec<_> = values.iter().map(typed).collect();
        let rows = in_time(async { Ok(client.query_typed(statement, &values).await?) }).await?;
        self.connection = Some((client, reader));
        rows.iter().map(columns).collect()
    }
}

fn typed(value: &Value) -> (&(dyn ToSql + Sync), Type) {
    match value {
        Value::Number(number) => (number, Type::INT8),
        Value::Bytes(bytes) => (bytes, Type::BYTEA),
    }
}

fn columns(row: &tokio_postgres::Row) -> anyhow::Result<Columns> {
    let read = |(index, column): (usize, &tokio_postgres::Column)| match *column.type_() {
        Type::BYTEA => row.try_get(index).map(Value::Bytes),
        _ => row.try_get(index).map(Value::Number),
    };
    Ok(Columns(row.columns().iter().enumerate().map(read).collect::<Result<_, _>>()?))
}
