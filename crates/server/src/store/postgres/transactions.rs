//! [`Sql`](crate::store::Sql) on PostgreSQL.

use std::sync::Arc;

use super::address::Address;
use super::link::Link;
use super::session::{LOCK_CLASS, Session};
use crate::store::{Columns, Schema, Value};

pub struct Transactions {
    link: Link,
    /// That of the latest transaction, none of whose statements may stray to a newer one.
    session: Arc<Session>,
}

impl Transactions {
    pub async fn open(address: &str, schema: &Schema) -> anyhow::Result<Self> {
        let link = Link::open(Address::parse(address)?, String::new(), None).await?;
        let session = link.session().await?;
        session.migrate(schema).await?;
        Ok(Self { link, session })
    }

    pub async fn begin(&mut self) -> anyhow::Result<()> {
        self.session = self.link.session().await?;
        // Its class is not the one that names servers.
        let begun =
            self.session.execute(&format!("BEGIN; SELECT pg_advisory_xact_lock({LOCK_CLASS} + 1, 0)")).await;
        if begun.is_err() {
            // Or the failed transaction would refuse every later one.
            let _ = self.session.execute("ROLLBACK").await;
        }
        begun
    }

    pub async fn query(&self, statement: &str, values: &[Value]) -> anyhow::Result<Vec<Columns>> {
        self.session.query(statement, values).await
    }
}
