//! A proxy on loopback that puts PostgreSQL far away, or stalls it with its connections open.

use std::sync::Arc;
use std::time::Duration;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::tcp::{OwnedReadHalf, OwnedWriteHalf};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{mpsc, watch};
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until};

#[derive(Clone, Copy, Default)]
pub struct Network {
    pub round_trip: Duration,
    pub is_stalled: bool,
}

pub struct Proxy {
    /// The database's address, by way of this proxy.
    pub address: String,
    network: watch::Sender<Network>,
    /// Each connection that the client has not closed holds a clone.
    tally: Arc<()>,
    _task: JoinSet<()>,
}

impl Proxy {
    /// The address must be like `postgres://user@127.0.0.1:5432/name`.
    pub async fn start(database: &str) -> std::io::Result<Self> {
        let port =
            database.split_once("@127.0.0.1:").and_then(|(_, rest)| rest.split('/').next()?.parse().ok());
        let port: u16 = port.ok_or_else(|| std::io::Error::other("the database must be at 127.0.0.1"))?;
        let listener = TcpListener::bind("127.0.0.1:0").await?;
        let address =
            database.replace(&format!("@127.0.0.1:{port}"), &format!("@{}", listener.local_addr()?));
        let ((network, conditions), tally) = (watch::channel(Network::default()), Arc::new(()));
        let (mut task, weak_tally) = (JoinSet::new(), Arc::downgrade(&tally));
        task.spawn(async move {
            while let Ok((client, _)) = listener.accept().await {
                let Ok(server) = TcpStream::connect(("127.0.0.1", port)).await else { continue };
                let _ = (client.set_nodelay(true), server.set_nodelay(true));
                let ((from_client, to_client), (from_server, to_server)) =
                    (client.into_split(), server.into_split());
                tokio::spawn(carry(from_client, to_server, conditions.clone(), weak_tally.upgrade()));
                tokio::spawn(carry(from_server, to_client, conditions.clone(), None));
            }
        });
        Ok(Self { address, network, tally, _task: task })
    }

    pub fn delay(&self, round_trip: Duration) {
        self.network.send_modify(|network| network.round_trip = round_trip);
    }

    /// Nothing is lost: what was sent meanwhile arrives when the stall ends.
    pub fn stall(&self, is_stalled: bool) {
        self.network.send_modify(|network| network.is_stalled = is_stalled);
    }

    pub fn connections(&self) -> usize {
        Arc::strong_count(&self.tally) - 1
    }
}

async fn carry(
    mut from: OwnedReadHalf,
    mut to: OwnedWriteHalf,
    mut network: watch::Receiver<Network>,
    tally: Option<Arc<()>>,
) {
    let ((post, mut in_transit), conditions) = (mpsc::unbounded_channel(), network.clone());
    let read = async move {
        let mut buffer = vec![0; 64 * 1024];
        while let Ok(length @ 1..) = from.read(&mut buffer).await {
            let _ =
                post.send((Instant::now() + conditions.borrow().round_trip / 2, buffer[..length].to_vec()));
        }
        drop((post, tally));
    };
    let write = async move {
        while let Some((due, bytes)) = in_transit.recv().await {
            sleep_until(due).await;
            let is_flowing = network.wait_for(|network| !network.is_stalled).await.is_ok();
            if !is_flowing || to.write_all(&bytes).await.is_err() {
                return;
            }
        }
    };
    tokio::join!(read, write);
}
