//! HTTP connections: how many there may be, and for how long. `axum::serve` limits neither.

use std::io;
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::http::{HeaderValue, StatusCode, header};
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::sync::{Notify, Semaphore, watch};
use tokio::time::sleep;
use tracing::warn;

use super::admission::{Admission, Permit};
use super::clients::household;
use crate::metrics;
use crate::settings::Settings;

/// Connections that are not yet sockets in a room. More wait in the system's queue.
const MOST: u32 = 4096;
/// Beside those on their way to being sockets, enough for a class whose browsers open six each.
const MOST_FOR_FILES_PER_ADDRESS: u32 = 200;
/// A browser speaks as soon as it has connected.
const FIRST_REQUEST_PATIENCE: Duration = Duration::from_secs(10);
/// Ends a download that has stalled.
const LONGEST_REQUEST: Duration = Duration::from_secs(300);

pub struct Connections {
    admission: Arc<Admission>,
    keep_alive: Duration,
    first_request_patience: Duration,
    is_stopping: watch::Sender<bool>,
}

pub fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    socket.set_reuseaddr(cfg!(unix))?;
    socket
        .bind(address)
        .map_err(|why| io::Error::other(format!("{why}. Give another --port or --address")))?;
    // After a restart, every page comes back at once.
    socket.listen(4096)
}

impl Connections {
    pub fn new(settings: &Settings) -> Self {
        let keep_alive = Duration::from_millis(settings.keep_alive);
        // A proxy's connections carry everyone's requests, and it may open them ahead of need.
        let (most_per_address, first_request_patience) = match settings.proxy_header {
            Some(_) => (MOST, keep_alive),
            None => {
                let most = settings.limits.connections_per_address.saturating_add(MOST_FOR_FILES_PER_ADDRESS);
                (most, FIRST_REQUEST_PATIENCE)
            }
        };
        let admission = Arc::new(Admission::new(MOST, most_per_address, None));
        Self { admission, keep_alive, first_request_patience, is_stopping: watch::Sender::new(false) }
    }

    pub async fn accept(self: &Arc<Self>, listener: TcpListener, routes: Router) {
        let places = Arc::new(Semaphore::new(MOST as usize));
        while let Ok(place) = places.clone().acquire_owned().await {
            let (stream, peer) = match listener.accept().await {
                Ok(accepted) => accepted,
                Err(why) => {
                    warn!("cannot accept a connection: {why}");
                    sleep(Duration::from_millis(100)).await;
                    continue;
                }
            };
            let Ok(permit) = self.admission.admit(household(peer.ip()), 0) else {
                metrics::count_refusal("too-many-http-connections");
                continue;
            };
            let (connections, routes) = (self.clone(), routes.clone());
            tokio::spawn(async move {
                connections.serve(stream, peer, &permit, routes).await;
                drop((permit, place));
            });
        }
    }

    /// Each connection closes once it has answered the request under way.
    pub fn stop(&self) {
        self.is_stopping.send_replace(true);
    }

    pub fn are_closed(&self) -> bool {
        self.admission.is_empty()
    }

    async fn serve(&self, stream: TcpStream, peer: SocketAddr, permit: &Permit, routes: Router) {
        let _ = stream.set_nodelay(true);
        let (routes, requested) = (TowerToHyperService::new(routes), Notify::new());
        let service = service_fn(|mut request: hyper::Request<_>| {
            requested.notify_one();
            request.extensions_mut().insert(peer);
            let answer = routes.call(request);
            async move {
                answer.await.map(|mut response| {
                    // So idle connections never take the places that new ones need.
                    if permit.is_crowded() && response.status() != StatusCode::SWITCHING_PROTOCOLS {
                        response.headers_mut().insert(header::CONNECTION, HeaderValue::from_static("close"));
                    }
                    response
                })
            }
        });
        let mut http = http1::Builder::new();
        // Hyper counts the wait between two requests as part of reading the second's head.
        http.timer(TokioTimer::new()).header_read_timeout(self.keep_alive).max_buf_size(32 * 1024);
        let mut connection = pin!(http.serve_connection(TokioIo::new(stream), service).with_upgrades());
        let (mut patience, mut is_stopping) = (self.first_request_patience, self.is_stopping.subscribe());
        loop {
            tokio::select! {
                biased;
                // However it ends, that concerns only its client.
                _ = &mut connection => return,
                () = requested.notified() => patience = LONGEST_REQUEST + self.keep_alive,
                Ok(()) = is_stopping.changed() => connection.as_mut().graceful_shutdown(),
                () = sleep(patience) => return,
            }
        }
    }
}
