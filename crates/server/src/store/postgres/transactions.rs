//! [`Sql`](crate::store::Sql) on PostgreSQL.

use std::sync::Arc;

use super::address::Address;
use super::link::Link;
use super::session::{LOCK_CLASS, Session};
use crate::store::{Columns, Schema, Value};

/// A large copy is decrypted between two statements, which a busy machine may take seconds over. No move waits for this lock.
const TIME_TO_WORK: &str = "SET LOCAL idle_in_transaction_session_timeout = 20000";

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
        let begin = format!("BEGIN; {TIME_TO_WORK}; SELECT pg_advisory_xact_lock({LOCK_CLASS} + 1, 0)");
        let begun = self.session.execute(&begin).await;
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
