//! Notifications by Web Push. The rooms decide who is told of what, and this gets it to their browsers' push services.
//!
//! It has a thread to itself, behind a queue that the hub never waits for, so nothing here can delay a move.

mod delivery;
mod hosts;
mod message;
mod vapid;

pub use hosts::PushHost;

use std::sync::Arc;

use noughts_game::live::friends::Subscription;
use tokio::sync::mpsc;
use tracing::debug;

use crate::hub::Job;
use crate::metrics;
use crate::room::Notice;
use crate::store::Store;
use delivery::Deliveries;
use hosts::Hosts;
use message::Recipient;
use vapid::{Vapid, new_key};

/// For looking up the services' names.
const MOST_BLOCKING_THREADS: usize = 4;

/// The web's end of the sender.
pub struct Push {
    hosts: Arc<Hosts>,
    vapid: Arc<Vapid>,
}

impl Push {
    /// The first server to start makes the key. The sender runs until the hub drops its end of `notices`.
    pub(crate) async fn start(
        store: &Store,
        contact: Option<String>,
        more_hosts: &[PushHost],
        notices: mpsc::Receiver<Notice>,
        jobs: mpsc::Sender<Job>,
    ) -> anyhow::Result<Self> {
        let key = store.secret("push-key", new_key()).await?;
        let (hosts, vapid) = (Arc::new(Hosts::with(more_hosts)), Arc::new(Vapid::new(&key, contact)?));
        let deliveries = Deliveries::new(hosts.clone(), vapid.clone(), jobs);
        let mut runtime = tokio::runtime::Builder::new_current_thread();
        let runtime = runtime.enable_all().max_blocking_threads(MOST_BLOCKING_THREADS).build()?;
        std::thread::Builder::new()
            .name("push".into())
            .spawn(move || runtime.block_on(deliveries.run(notices)))?;
        Ok(Self { hosts, vapid })
    }

    /// What a browser subscribes with.
    pub fn public_key(&self) -> &str {
        self.vapid.public_key()
    }

    /// Whether we could and would send to it.
    pub fn accepts(&self, subscription: &Subscription) -> bool {
        let Some(to) = Recipient::read(subscription) else { return false };
        let is_listed = self.hosts.find(&to.endpoint).is_some();
        if !is_listed {
            metrics::count_refusal("push-host");
            debug!(
                "refused a subscription at {:.200}, which is not a --push-host",
                to.endpoint.host().unwrap_or_default()
            );
        }
        is_listed
    }

    /// Takes the origin of a page that has been let in, to name the site by.
    pub fn note_origin(&self, origin: &str) {
        self.vapid.note_origin(origin);
    }
}
