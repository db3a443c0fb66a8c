//! Live rooms, copies of progress, and the site's files.
//!
//! Each socket has a task (`web`), which passes requests to the one `hub`. The hub applies them to copies of their
//! rooms (`room`), commits all the copies at once (`store`), and only then tells the sockets. The `copies` of
//! players' progress have a thread to themselves, and so have notifications (`push`).

mod clock;
mod copies;
mod health;
mod hub;
mod invitation;
mod limits;
pub mod metrics;
mod push;
mod rate;
pub mod room;
pub mod settings;
pub mod store;
mod web;

use std::net::SocketAddr;
use std::sync::Arc;

use anyhow::Context;
use tokio::net::TcpListener;
use tracing::info;

use settings::Settings;

/// A server that is listening, and will answer once it is run.
pub struct Server {
    listener: TcpListener,
    hub: hub::Hub,
    web: Arc<web::Web>,
}

impl Server {
    pub async fn start(settings: Settings) -> anyhow::Result<Self> {
        let wanted = SocketAddr::new(settings.address, settings.port);
        let listener = web::listen(wanted).with_context(|| format!("cannot listen at {wanted}"))?;
        let (store, changes) = store::Store::open(&settings.database()?).await?;
        let (hub, handle, notices) = hub::Hub::start(store.clone(), changes, settings.limits.clone()).await?;
        let copies = copies::Copies::start(settings.clone(), handle.shared.clone()).await?;
        let web = web::Web::new(settings, handle, copies).with_push(&store, notices).await?;
        Ok(Self { listener, hub, web: Arc::new(web) })
    }

    pub fn address(&self) -> std::io::Result<SocketAddr> {
        self.listener.local_addr()
    }

    /// Serves until `stop`, then finishes the commit under way and closes every socket.
    pub async fn run(self, stop: impl Future<Output = ()>) -> anyhow::Result<()> {
        for address in invitation::reachable_addresses(self.address()?) {
            info!("server listening at http://{address}/");
        }
        tokio::select! {
            () = web::accept(self.listener, self.web.clone()) => {}
            () = self.hub.run(stop) => {}
        }
        self.web.sockets_closed().await;
        info!("stopped");
        Ok(())
    }
}
