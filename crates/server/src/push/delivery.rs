//! Sends each notification, and again if its service is busy. Each service has its own share of the memory and the
//! connections, so one that hangs holds up no other.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use axum::body::Body;
use axum::http::{StatusCode, header};
use hyper_rustls::{HttpsConnector, HttpsConnectorBuilder};
use hyper_util::client::legacy::Client;
use hyper_util::client::legacy::connect::HttpConnector;
use hyper_util::rt::{TokioExecutor, TokioTimer};
use noughts_game::live::Code;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc};
use tokio::time::{Instant, sleep, timeout};
use tracing::{error, warn};

use super::hosts::Hosts;
use super::message::Recipient;
use super::vapid::Vapid;
use crate::hub::Job;
use crate::metrics;
use crate::room::{Errand, Notice};

/// For each service. Any more are dropped.
const MOST_WAITING: usize = 1000;
const MOST_REQUESTS: usize = 32;
const PATIENCE: Duration = Duration::from_secs(10);
const RETRY_WAITS: [Duration; 3] =
    [Duration::from_secs(2), Duration::from_secs(20), Duration::from_secs(200)];
/// However long a `Retry-After` asks for.
const LONGEST_WAIT: Duration = Duration::from_secs(600);
const BETWEEN_WARNINGS: Duration = Duration::from_secs(60);

/// It follows no redirect.
type Https = Client<HttpsConnector<HttpConnector>, Body>;

pub struct Deliveries {
    hosts: Arc<Hosts>,
    vapid: Arc<Vapid>,
    jobs: mpsc::Sender<Job>,
    /// In the order of `hosts`.
    services: Vec<Service>,
    /// The number of the latest delivery under way, by topic.
    latest: Mutex<HashMap<String, u64>>,
}

struct Service {
    name: String,
    waiting: Arc<Semaphore>,
    requests: Semaphore,
    warned_at: Mutex<Option<Instant>>,
}

struct Delivery {
    number: u64,
    to: Recipient,
    /// As the room has it.
    endpoint: String,
    room: Code,
    topic: String,
    text: String,
    service: usize,
    _place: OwnedSemaphorePermit,
}

enum Outcome {
    Sent,
    /// The browser has unsubscribed.
    Gone,
    /// Why, and the least that we are asked to wait.
    Later(String, Duration),
    Failed(String),
}

impl Deliveries {
    pub fn new(hosts: Arc<Hosts>, vapid: Arc<Vapid>, jobs: mpsc::Sender<Job>) -> Arc<Self> {
        let services = hosts.all().iter().map(|host| Service {
            name: host.name().into(),
            waiting: Arc::new(Semaphore::new(MOST_WAITING)),
            requests: Semaphore::new(MOST_REQUESTS),
            warned_at: Mutex::default(),
        });
        Arc::new(Self { services: services.collect(), hosts, vapid, jobs, latest: Mutex::default() })
    }

    pub async fn run(self: Arc<Self>, mut notices: mpsc::Receiver<Notice>) {
        // Reading the system's roots takes a while, and many servers never send a notification.
        let Some(mut notice) = notices.recv().await else { return };
        let Ok(https) = https().inspect_err(|why| {
            error!("no notification can be sent: {why}. Install ca-certificates, or set SSL_CERT_FILE");
        }) else {
            return;
        };
        for number in 0.. {
            for delivery in self.deliveries_of(&notice, number) {
                self.latest().insert(delivery.topic.clone(), number);
                tokio::spawn(self.clone().deliver(delivery, https.clone()));
            }
            let Some(next) = notices.recv().await else { return };
            notice = next;
        }
    }

    fn deliveries_of(&self, notice: &Notice, number: u64) -> impl Iterator<Item = Delivery> {
        notice.to.iter().filter_map(move |subscription| {
            let to = Recipient::read(subscription)?;
            // Checked again, since the list may have been shortened since the browser subscribed.
            let service = self.hosts.find(&to.endpoint)?;
            let Ok(place) = self.services[service].waiting.clone().try_acquire_owned() else {
                self.services[service].report_failure("too many are waiting for it");
                return None;
            };
            let (endpoint, room, topic) = (subscription.endpoint.clone(), notice.code, to.topic(notice.code));
            Some(Delivery { number, to, endpoint, room, topic, text: notice.text(), service, _place: place })
        })
    }

    async fn deliver(self: Arc<Self>, delivery: Delivery, https: Https) {
        let is_latest = || self.latest().get(&delivery.topic) == Some(&delivery.number);
        let mut outcome = self.send(&delivery, &https).await;
        for wait in RETRY_WAITS {
            let Outcome::Later(_, asked) = outcome else { break };
            sleep(wait.max(asked.min(LONGEST_WAIT))).await;
            if !is_latest() {
                // It would replace newer news on the phone.
                return metrics::count_notification("overtaken");
            }
            outcome = self.send(&delivery, &https).await;
        }
        if is_latest() {
            self.latest().remove(&delivery.topic);
        }
        match outcome {
            Outcome::Sent => metrics::count_notification("sent"),
            Outcome::Gone => {
                metrics::count_notification("gone");
                let _ = self
                    .jobs
                    .send(Job::Errand(delivery.room, Errand::Unsubscribe(delivery.endpoint), None))
                    .await;
            }
            Outcome::Later(why, _) | Outcome::Failed(why) => {
                self.services[delivery.service].report_failure(&why)
            }
        }
    }

    async fn send(&self, delivery: &Delivery, https: &Https) -> Outcome {
        let _turn = self.services[delivery.service].requests.acquire().await;
        let request = match delivery.to.request(&delivery.topic, &delivery.text, &self.vapid) {
            Ok(request) => request,
            Err(why) => return Outcome::Failed(format!("{why:#}")),
        };
        let response = match timeout(PATIENCE, https.request(request)).await {
            Ok(Ok(response)) => response,
            Ok(Err(why)) => return Outcome::Later(format!("{:#}", anyhow::Error::from(why)), Duration::ZERO),
            // It may have arrived, and a phone should not ring twice.
            Err(_) => return Outcome::Failed("it did not answer".into()),
        };
        let status = response.status();
        let answer = format!("it answered {status}");
        match status {
            _ if status.is_success() => Outcome::Sent,
            StatusCode::NOT_FOUND | StatusCode::GONE => Outcome::Gone,
            StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN => {
                Outcome::Failed(format!("{answer}. Check this computer's clock, or give --push-contact"))
            }
            _ if status == StatusCode::TOO_MANY_REQUESTS || status.is_server_error() => {
                let seconds = response
                    .headers()
                    .get(header::RETRY_AFTER)
                    .and_then(|value| value.to_str().ok()?.parse().ok());
                Outcome::Later(answer, Duration::from_secs(seconds.unwrap_or(0)))
            }
            _ => Outcome::Failed(answer),
        }
    }

    fn latest(&self) -> MutexGuard<'_, HashMap<String, u64>> {
        self.latest.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Service {
    fn report_failure(&self, why: &str) {
        metrics::count_notification("failed");
        let mut warned_at = self.warned_at.lock().unwrap_or_else(PoisonError::into_inner);
        if warned_at.is_none_or(|time| time.elapsed() >= BETWEEN_WARNINGS) {
            *warned_at = Some(Instant::now());
            warn!("a notification was not sent to {}: {why}", self.name);
        }
    }
}

#[expect(deprecated, reason = "ring lacks post-quantum key exchange, but builds far faster than what has it")]
fn https() -> std::io::Result<Https> {
    let tls = HttpsConnectorBuilder::new()
        .with_provider_and_native_roots(rustls::crypto::ring::default_provider())?;
    let connector = tls.https_only().enable_http1().build();
    Ok(Client::builder(TokioExecutor::new()).pool_timer(TokioTimer::new()).build(connector))
}
