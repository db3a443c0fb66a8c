//! HTTP: the site, the health address, and the ways in to a room and to a copy.

mod admission;
mod cookie;
mod copy;
mod site;
mod socket;

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use axum::extract::{Request, State, WebSocketUpgrade};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Extension, Router};
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpSocket};
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};
use tracing::warn;

use crate::copies::{self, Copies};
use crate::hub::Handle;
use crate::settings::{Settings, Switch};
use admission::Admission;

/// Connections that are not yet sockets in a room. More wait in the system's queue.
const MOST_HTTP_CONNECTIONS: usize = 4096;
const HEADER_PATIENCE: Duration = Duration::from_secs(10);
/// Ends a download that has stalled.
const LONGEST_HTTP_CONNECTION: Duration = Duration::from_secs(300);
/// A whole class may ask at once.
const MOST_COPY_REQUESTS_PER_ADDRESS: u32 = 40;

pub struct Web {
    settings: Settings,
    hub: Handle,
    admission: Arc<Admission>,
    copies: Copies,
    copy_admission: Arc<Admission>,
}

impl Web {
    pub fn new(settings: Settings, hub: Handle, copies: Copies) -> Self {
        let limits = &settings.limits;
        let sockets = Admission::new(
            limits.max_connections,
            limits.connections_per_address,
            limits.connections_per_minute,
        );
        let per_minute = settings.copy_limits.copy_requests_per_minute;
        let requests = Admission::new(copies::MOST_WAITING, MOST_COPY_REQUESTS_PER_ADDRESS, per_minute);
        Self { settings, hub, admission: Arc::new(sockets), copies, copy_admission: Arc::new(requests) }
    }

    /// Gives the sockets a moment to say goodbye, once the hub has stopped.
    pub async fn sockets_closed(&self) {
        for _ in 0..100 {
            if self.admission.is_empty() {
                return;
            }
            sleep(Duration::from_millis(20)).await;
        }
    }
}

pub fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    // After a restart, every page comes back at once.
    socket.listen(4096)
}

/// Our own loop, since `axum::serve` limits neither connections nor how long one may say nothing.
pub async fn accept(listener: TcpListener, web: Arc<Web>) {
    let routes = Router::new().route("/live", get(live)).route("/health", get(health)).fallback(get(file));
    let copy_paths = ["/copy", "/copy-erase", "/copy-forget", "/copy-invite", "/copy-join"];
    let routes = copy_paths.into_iter().fold(routes, |routes, path| routes.route(path, post(copy)));
    let service = TowerToHyperService::new(routes.with_state::<()>(web));
    let places = Arc::new(Semaphore::new(MOST_HTTP_CONNECTIONS));
    while let Ok(place) = places.clone().acquire_owned().await {
        let (stream, peer) = match listener.accept().await {
            Ok(accepted) => accepted,
            Err(why) => {
                warn!("cannot accept a connection: {why}");
                sleep(Duration::from_millis(100)).await;
                continue;
            }
        };
        let _ = stream.set_nodelay(true);
        let service = service.clone();
        let with_peer = service_fn(move |mut request: hyper::Request<_>| {
            request.extensions_mut().insert(peer);
            service.call(request)
        });
        tokio::spawn(async move {
            let mut http = http1::Builder::new();
            http.timer(TokioTimer::new()).header_read_timeout(HEADER_PATIENCE).max_buf_size(32 * 1024);
            let connection = http.serve_connection(TokioIo::new(stream), with_peer).with_upgrades();
            // However it ends, that concerns only its client.
            let _ = timeout(LONGEST_HTTP_CONNECTION, connection).await;
            drop(place);
        });
    }
}

async fn live(
    State(web): State<Arc<Web>>,
    Extension(peer): Extension<SocketAddr>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    if !admission::is_from_our_page(&headers, &web.settings.allow_origin) {
        return (StatusCode::FORBIDDEN, "This page's origin is not allowed: see --allow-origin.\n")
            .into_response();
    }
    let address = admission::client_address(peer.ip(), &headers, web.settings.proxy_header.as_ref());
    // A page cannot read an HTTP refusal, so even one that has no permit is told why over a socket.
    let permit = web.admission.admit(address, web.hub.shared.clock.now());
    let most = web.settings.limits.max_message;
    // The default buffers would take 256 kB for each socket.
    let upgrade =
        upgrade.read_buffer_size(256).write_buffer_size(0).max_message_size(most).max_frame_size(most);
    upgrade.on_upgrade(move |socket| socket::serve(socket, permit, web))
}

async fn health(State(web): State<Arc<Web>>) -> impl IntoResponse {
    let answer = if web.hub.shared.is_healthy.load(Relaxed) {
        (StatusCode::OK, "ok\n")
    } else {
        (StatusCode::SERVICE_UNAVAILABLE, "the database does not answer\n")
    };
    ([(header::CACHE_CONTROL, "no-store")], answer)
}

async fn copy(
    State(web): State<Arc<Web>>,
    Extension(peer): Extension<SocketAddr>,
    request: Request,
) -> Response {
    let address = admission::client_address(peer.ip(), request.headers(), web.settings.proxy_header.as_ref());
    copy::serve(&web, address, request).await
}

async fn file(State(web): State<Arc<Web>>, request: Request) -> Response {
    let renews =
        web.settings.copy_limits.copies == Switch::On && matches!(request.uri().path(), "/" | "/index.html");
    let headers = renews.then(|| request.headers().clone());
    let mut response = site::serve(&web.settings.site, request).await;
    if let Some(headers) = headers {
        cookie::renew(&headers, &mut response);
        response.headers_mut().insert(noughts_progress::copy::HEADER, HeaderValue::from_static("on"));
    }
    response
}
