//! A session that is made again, in the background, whenever it ends. Meanwhile callers are refused, and do not pile up.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, anyhow, bail};
use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use tokio::sync::mpsc::UnboundedSender;
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep, timeout, timeout_at};
use tokio_postgres::config::LoadBalanceHosts;
use tracing::info;

use super::address::Address;
use super::session::{Reader, Session};
use crate::store::Change;

/// Callers wait this long after a session has ended, which hides a cut from which we are back at once.
const GRACE: Duration = Duration::from_millis(500);
const RETRY_AFTER: Duration = Duration::from_millis(500);
/// Connecting takes up to ten round trips, so one attempt needs patience. But it may hang on a stall that is over, so
/// others start beside it.
const ATTEMPT_EVERY: Duration = Duration::from_secs(3);
const MOST_ATTEMPTS: usize = 7;

enum State {
    Up(Arc<Session>),
    Down { since: Instant, why: String },
}

pub struct Link {
    state: watch::Receiver<State>,
    /// Dropping it closes the session.
    _keeper: JoinSet<()>,
}

/// What each session of a link is made from.
struct Recipe {
    address: Address,
    setup: String,
    changes: Option<UnboundedSender<Change>>,
}

impl Link {
    /// Each session starts with the `setup` statements, and passes its notifications to `changes`.
    pub async fn open(
        address: Address,
        setup: String,
        changes: Option<UnboundedSender<Change>>,
    ) -> anyhow::Result<Self> {
        let recipe = Recipe { address, setup, changes };
        let (session, reader) = recipe.connect().await?;
        let (sender, state) = watch::channel(State::Up(Arc::new(session)));
        let mut keeper = JoinSet::new();
        keeper.spawn(recipe.keep_connected(reader, sender));
        Ok(Self { state, _keeper: keeper })
    }

    pub async fn session(&self) -> anyhow::Result<Arc<Session>> {
        let mut state = self.state.clone();
        let since = match &*state.borrow() {
            State::Up(session) => return Ok(session.clone()),
            State::Down { since, .. } => *since,
        };
        let _ = timeout_at(since + GRACE, state.wait_for(|state| matches!(state, State::Up(_)))).await;
        match &*state.borrow() {
            State::Up(session) => Ok(session.clone()),
            State::Down { why, .. } => bail!("{why}"),
        }
    }
}

impl Recipe {
    async fn keep_connected(self, mut reader: Reader, state: watch::Sender<State>) {
        while let Some(Ok(mut why)) = reader.join_next().await {
            let since = Instant::now();
            loop {
                state.send_replace(State::Down { since, why: format!("{why:#}") });
                match self.connect().await {
                    Ok((session, new_reader)) => {
                        reader = new_reader;
                        state.send_replace(State::Up(Arc::new(session)));
                        break;
                    }
                    Err(newer) => why = newer,
                }
                sleep(RETRY_AFTER).await;
            }
            if let Some(changes) = &self.changes {
                info!("connected to PostgreSQL again");
                let _ = changes.send(Change::Missed);
            }
        }
    }

    /// The first attempt to end, either way, decides.
    async fn connect(&self) -> anyhow::Result<(Session, Reader)> {
        let (mut address, mut attempts) = (self.address.clone(), FuturesUnordered::new());
        for _ in 0..MOST_ATTEMPTS {
            attempts.push(Session::connect(address.clone(), &self.setup, self.changes.clone()));
            if let Ok(Some(outcome)) = timeout(ATTEMPT_EVERY, attempts.next()).await {
                return outcome.context("cannot reach PostgreSQL");
            }
            // Of several hosts, the first may be the one that hangs.
            address.config.load_balance_hosts(LoadBalanceHosts::Random);
        }
        Err(anyhow!("PostgreSQL does not answer: check its address, and any firewall on the way"))
    }
}
