//! Counts for a host's monitoring, in Prometheus's text format. None of them is about a person.

use std::sync::LazyLock;
use std::time::Duration;

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::{Registry, Unit};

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
        registry.register("refusals", "Refusals sent", self.refusals.clone());
        registry
    }
}

pub fn set_sockets(count: u32) {
    METRICS.sockets.set(count.into());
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

pub fn text() -> String {
    let mut text = String::new();
    prometheus_client::encoding::text::encode(&mut text, &METRICS.registry())
        .expect("a string takes any text");
    text
}
