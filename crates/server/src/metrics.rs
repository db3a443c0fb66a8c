//! Counts for a host's monitoring, in Prometheus's text format. None of them is about a person.

use std::net::Ipv4Addr;
use std::sync::LazyLock;
use std::time::Duration;

use anyhow::Context;
use axum::Router;
use axum::http::header;
use axum::routing::get;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::{Registry, Unit};
use tokio::net::TcpListener;
use tracing::info;

static METRICS: LazyLock<Metrics> = LazyLock::new(Metrics::new);

/// A count for each word, such as the cause of a refusal.
type CountsByWord = Family<[(&'static str, &'static str); 1], Counter>;

struct Metrics {
    sockets: Gauge,
    open_rooms: Gauge,
    stored_rooms: Gauge,
    moves: Counter,
    commits: Histogram,
    database_failures: Counter,
    refusals: CountsByWord,
    copy_refusals: CountsByWord,
    notifications: CountsByWord,
}

impl Metrics {
    fn new() -> Self {
        Self {
            sockets: Gauge::default(),
            open_rooms: Gauge::default(),
            stored_rooms: Gauge::default(),
            moves: Counter::default(),
            // From half a millisecond to four seconds.
            commits: Histogram::new(exponential_buckets(0.0005, 2.0, 14)),
            database_failures: Counter::default(),
            refusals: Family::default(),
            copy_refusals: Family::default(),
            notifications: Family::default(),
        }
    }

    fn registry(&self) -> Registry {
        let mut registry = Registry::with_prefix("noughts");
        registry.register("sockets", "Open sockets", self.sockets.clone());
        registry.register("open_rooms", "Rooms with a socket on this server", self.open_rooms.clone());
        registry.register("stored_rooms", "Rooms in the database", self.stored_rooms.clone());
        registry.register("moves", "Moves saved", self.moves.clone());
        registry.register_with_unit("commit", "The time of a commit", Unit::Seconds, self.commits.clone());
        registry.register("database_failures", "Failed reads and writes", self.database_failures.clone());
        registry.register("refusals", "Refusals in live play", self.refusals.clone());
        registry.register("copy_refusals", "Refusals about copies", self.copy_refusals.clone());
        registry.register("notifications", "Pushes to one browser", self.notifications.clone());
        registry
    }
}

/// By 1 for a socket that has opened, and by -1 for one that has closed.
pub fn change_sockets(by: i64) {
    METRICS.sockets.inc_by(by);
}

pub fn set_rooms(open: usize, stored: u64) {
    METRICS.open_rooms.set(open.try_into().unwrap_or(i64::MAX));
    METRICS.stored_rooms.set(stored.try_into().unwrap_or(i64::MAX));
}

pub fn count_moves(saved: u64) {
    METRICS.moves.inc_by(saved);
}

pub fn count_commit(took: Duration) {
    METRICS.commits.observe(took.as_secs_f64());
}

pub fn count_database_failure() {
    METRICS.database_failures.inc();
}

/// The cause is one of a fixed few words, so that no client can add a series.
pub fn count_refusal(cause: &'static str) {
    METRICS.refusals.get_or_create(&[("cause", cause)]).inc();
}

pub fn count_copy_refusal(cause: &'static str) {
    METRICS.copy_refusals.get_or_create(&[("cause", cause)]).inc();
}

pub fn count_notification(outcome: &'static str) {
    METRICS.notifications.get_or_create(&[("outcome", outcome)]).inc();
}

/// Only on loopback, and on a port of its own, so that no proxy passes it on by mistake.
pub async fn start_serving(port: u16) -> anyhow::Result<()> {
    const FORMAT: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
        .await
        .with_context(|| format!("cannot serve metrics on port {port}, so give --metrics-port another"))?;
    info!("metrics at http://{}/metrics", listener.local_addr()?);
    let routes = Router::new().route("/metrics", get(async || ([(header::CONTENT_TYPE, FORMAT)], text())));
    tokio::spawn(axum::serve(listener, routes).into_future());
    Ok(())
}

fn text() -> String {
    let mut text = String::new();
    prometheus_client::encoding::text::encode(&mut text, &METRICS.registry())
        .expect("a string takes any text");
    text
}
