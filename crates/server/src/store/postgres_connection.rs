//! Reaching PostgreSQL, for rooms and copies alike.

use std::future::poll_fn;
use std::time::Duration;

use anyhow::{Context, anyhow};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::task::JoinHandle;
use tokio::time::timeout;
use tokio_postgres::config::SslMode;
use tokio_postgres::{AsyncMessage, Client, Config, Connection, NoTls};
use tokio_postgres_rustls::MakeRustlsConnect;
use tracing::warn;

use super::Schema;

/// The first half of our advisory locks' keys: "OXO". The second is a server's id, or 0 to migrate.
pub const LOCK_CLASS: i32 = 0x4F_58_4F;
pub const PATIENCE: Duration = Duration::from_secs(4);

/// The task that owns a connection's socket.
pub struct Reader(JoinHandle<()>);

impl Drop for Reader {
    fn drop(&mut self) {
        self.0.abort();
    }
}

/// Reads the address, and brings the schema up to date.
pub async fn prepare_database(address: &str, schema: &Schema) -> anyhow::Result<Config> {
    // The address may hold a password, so no message repeats it.
    let config = address.parse().context("cannot read the PostgreSQL address")?;
    let (mut client, _reader) = in_time(connect(&config, |_| {})).await.context("cannot reach PostgreSQL")?;
    migrate(&mut client, schema).await.context("cannot use the PostgreSQL database")?;
    Ok(config)
}

/// The lock makes servers that start together take turns.
async fn migrate(client: &mut Client, schema: &Schema) -> anyhow::Result<()> {
    let transaction = client.transaction().await?;
    transaction.batch_execute(&format!("SELECT pg_advisory_xact_lock({LOCK_CLASS}, 0)")).await?;
    transaction.batch_execute(&schema.create_table()).await?;
    let version = transaction.query_one(&schema.select_version(), &[]).await?.try_get(0)?;
    transaction.batch_execute(&schema.migration(version)?).await?;
    Ok(transaction.commit().await?)
}

/// `hear` is given the text of each notification.
pub async fn connect(
    config: &Config,
    hear: impl Fn(&str) + Send + 'static,
) -> anyhow::Result<(Client, Reader)> {
    if config.get_ssl_mode() == SslMode::Require {
        let (tls, _) = MakeRustlsConnect::with_native_certs()
            .map_err(|_| anyhow!("this system has no root certificates: set SSL_CERT_FILE"))?;
        let (client, connection) = config.connect(tls).await?;
        Ok((client, Reader(tokio::spawn(read(connection, hear)))))
    } else {
        let (client, connection) = config.connect(NoTls).await?;
        Ok((client, Reader(tokio::spawn(read(connection, hear)))))
    }
}

async fn read<S, T>(mut connection: Connection<S, T>, hear: impl Fn(&str))
where
    S: AsyncRead + AsyncWrite + Unpin,
    T: AsyncRead + AsyncWrite + Unpin,
{
    while let Some(message) = poll_fn(|context| connection.poll_message(context)).await {
        match message {
            Ok(AsyncMessage::Notification(notice)) => hear(notice.payload()),
            Ok(_) => {}
            Err(why) => return warn!("lost PostgreSQL: {why}"),
        }
    }
}

pub async fn in_time<T>(work: impl Future<Output = anyhow::Result<T>>) -> anyhow::Result<T> {
    timeout(PATIENCE, work).await.map_err(|_| anyhow!("PostgreSQL did not answer within {PATIENCE:?}"))?
}
