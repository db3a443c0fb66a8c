//! HTTP: the site, the health address, and the ways in to a room, to a device's friends and to a copy.

mod admission;
mod body;
mod clients;
mod connections;
mod cookie;
mod copy;
mod embedded;
mod friends;
mod headers;
mod origins;
mod preview;
mod site;
mod socket;

pub use connections::listen;

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::{Request, State, WebSocketUpgrade};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Extension, Router};
use tokio::net::TcpListener;
use tokio::sync::{Semaphore, mpsc};
use tokio::time::sleep;

use crate::copies::{self, Copies};
use crate::hub::Handle;
use crate::push::Push;
use crate::room::Notice;
use crate::settings::{Notifications, Settings, Switch};
use crate::store::Store;
use admission::Admission;
use clients::Clients;
use connections::Connections;
use origins::Origins;
use site::Site;

/// A whole class may ask at once.
const MOST_REQUESTS_PER_ADDRESS: u32 = 40;
const MOST_INQUIRIES: u32 = 512;
/// Each takes a thread for a millisecond or so.
const MOST_QR_CODES_AT_ONCE: usize = 2;

pub struct Web {
    settings: Settings,
    site: Site,
    origins: Origins,
    clients: Clients,
    connections: Arc<Connections>,
    hub: Handle,
    admission: Arc<Admission>,
    qr_turns: Semaphore,
    inquiry_admission: Arc<Admission>,
    push: Option<Push>,
    copies: Copies,
    copy_admission: Arc<Admission>,
}

impl Web {
    pub fn new(settings: Settings, hub: Handle, copies: Copies) -> Self {
        let limits = &settings.limits;
        let sockets = Admission::new(
            limits.max_connections,
            limits.connections_per_address,
            Some(limits.connections_per_minute),
        );
        let per_minute = Some(settings.copy_limits.copy_requests_per_minute);
        let requests = Admission::new(copies::MOST_WAITING, MOST_REQUESTS_PER_ADDRESS, per_minute);
        let inquiries =
            Admission::new(MOST_INQUIRIES, MOST_REQUESTS_PER_ADDRESS, Some(settings.inquiries_per_minute));
        Self {
            site: Site::choose(settings.site.clone()),
            origins: Origins::new(settings.allow_origin.clone()),
            clients: Clients::new(settings.proxy_header.clone(), settings.proxy_hops),
            connections: Arc::new(Connections::new(&settings)),
            settings,
            hub,
            admission: Arc::new(sockets),
            qr_turns: Semaphore::new(MOST_QR_CODES_AT_ONCE),
            inquiry_admission: Arc::new(inquiries),
            push: None,
            copies,
            copy_admission: Arc::new(requests),
        }
    }

    /// Starts sending notifications, unless they are off.
    pub async fn with_push(mut self, store: &Store, notices: mpsc::Receiver<Notice>) -> anyhow::Result<Self> {
        let Notifications { push, push_host, push_contact } = self.settings.notifications.clone();
        if push == Switch::On {
            self.push =
                Some(Push::start(store, push_contact, &push_host, notices, self.hub.jobs.clone()).await?);
        }
        Ok(self)
    }

    /// Gives the origin of a page that may use the rooms.
    fn admit_page<'a>(&self, headers: &'a HeaderMap) -> Result<&'a str, (StatusCode, &'static str)> {
        if !self.origins.admits_to_rooms(headers) {
            return Err((
                StatusCode::FORBIDDEN,
                "The Origin header must name this server, or a site given with --allow-origin.\n",
            ));
        }
        let origin = headers::text(headers, header::ORIGIN);
        if let Some(push) = &self.push {
            push.note_origin(origin);
        }
        Ok(origin)
    }

    /// Gives the sockets a moment to say goodbye, and requests a moment to finish, once the hub has stopped.
    pub async fn sockets_closed(&self) {
        self.connections.stop();
        for _ in 0..250 {
            if self.admission.is_empty() && self.connections.are_closed() {
                return;
            }
            sleep(Duration::from_millis(20)).await;
        }
    }
}

pub async fn accept(listener: TcpListener, web: Arc<Web>) {
    let routes = Router::new()
        .route("/live", get(live))
        .route("/friends", post(friends))
        .route("/health", get(health))
        .fallback(get(file));
    let copy_paths = ["/copy", "/copy-erase", "/copy-forget", "/copy-invite", "/copy-join"];
    let routes = copy_paths.into_iter().fold(routes, |routes, path| routes.route(path, post(copy)));
    web.connections.accept(listener, routes.with_state(web.clone())).await;
}

async fn live(
    State(web): State<Arc<Web>>,
    Extension(peer): Extension<SocketAddr>,
    headers: HeaderMap,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Response {
    let upgrade = match upgrade {
        Ok(upgrade) => upgrade,
        Err(why) if headers.contains_key(header::SEC_WEBSOCKET_KEY) => return why.into_response(),
        // A page whose socket has failed asks this way whether we are back, from whichever site it is on.
        Err(_) => {
            let headers = [(header::CACHE_CONTROL, "no-store"), (header::ACCESS_CONTROL_ALLOW_ORIGIN, "*")];
            return (StatusCode::NO_CONTENT, headers).into_response();
        }
    };
    if let Err(refusal) = web.admit_page(&headers) {
        return refusal.into_response();
    }
    let address = web.clients.address(peer.ip(), &headers);
    web.clients.note_socket(address, &headers);
    // A page cannot read an HTTP refusal, so even one that has no permit is told why over a socket.
    let permit = web.admission.admit(address, web.hub.shared.clock.now());
    let most = web.settings.limits.max_message;
    // The default buffers would take 256 kB for each socket.
    let upgrade =
        upgrade.read_buffer_size(256).write_buffer_size(0).max_message_size(most).max_frame_size(most);
    upgrade.on_upgrade(move |socket| socket::serve(socket, permit, web))
}

async fn health(State(web): State<Arc<Web>>) -> impl IntoResponse {
    let answer = match web.hub.shared.health() {
        Ok(()) => (StatusCode::OK, "ok\n".into()),
        Err(why) => (StatusCode::SERVICE_UNAVAILABLE, format!("{why}\n")),
    };
    ([(header::CACHE_CONTROL, "no-store")], answer)
}

async fn friends(
    State(web): State<Arc<Web>>,
    Extension(peer): Extension<SocketAddr>,
    request: Request,
) -> Response {
    let address = web.clients.address(peer.ip(), request.headers());
    friends::serve(&web, address, request).await
}

async fn copy(
    State(web): State<Arc<Web>>,
    Extension(peer): Extension<SocketAddr>,
    request: Request,
) -> Response {
    let address = web.clients.address(peer.ip(), request.headers());
    copy::serve(&web, address, request).await
}

async fn file(State(web): State<Arc<Web>>, request: Request) -> Response {
    let renews =
        web.settings.copy_limits.copies == Switch::On && matches!(request.uri().path(), "/" | "/index.html");
    let headers = renews.then(|| request.headers().clone());
    let mut response = web.site.serve(request).await;
    if let Some(headers) = headers {
        cookie::renew(&headers, &mut response);
        response.headers_mut().insert(noughts_progress::copy::HEADER, HeaderValue::from_static("on"));
    }
    response
}
