//! The server's copy of each device's progress. `docs/copies.md` describes it.
//!
//! Reading, merging, encrypting and compressing are all done by the `worker`, on a thread and a connection of its own,
//! so that live play never waits for them.

mod facts;
mod requests;
mod secret;
mod tables;
mod worker;

pub use secret::CopySecret;

use std::net::IpAddr;
use std::sync::Arc;

use axum::body::Bytes;
use noughts_progress::copy::{Answer, CopyRefusal};
use tokio::sync::{mpsc, oneshot};

use crate::hub::Shared;
use crate::settings::Settings;
use worker::Worker;

/// The most requests that may be arriving or waiting at once.
pub const MOST_WAITING: u32 = 256;

/// A request as it came, not yet read.
pub struct Call {
    /// Relative to the page.
    pub path: String,
    pub body: Bytes,
    pub cookie: Option<CopySecret>,
    pub address: IpAddr,
    pub accepts_gzip: bool,
}

pub struct Reply {
    pub body: Vec<u8>,
    pub is_gzipped: bool,
    pub cookie_change: CookieChange,
}

pub enum CookieChange {
    Keep,
    Set(CopySecret),
    Remove,
}

impl Reply {
    pub fn refusal(why: CopyRefusal) -> Self {
        Self {
            body: Answer::Refused(why).text().into(),
            is_gzipped: false,
            cookie_change: CookieChange::Keep,
        }
    }
}

struct WaitingCall {
    call: Call,
    reply: oneshot::Sender<Reply>,
}

enum Failure {
    Refused(CopyRefusal),
    Database(anyhow::Error),
}

impl From<CopyRefusal> for Failure {
    fn from(why: CopyRefusal) -> Self {
        Self::Refused(why)
    }
}

impl From<anyhow::Error> for Failure {
    fn from(why: anyhow::Error) -> Self {
        Self::Database(why)
    }
}

/// The web's end of the worker, which stops when this is dropped.
pub struct Copies(mpsc::Sender<WaitingCall>);

impl Copies {
    pub async fn start(settings: Settings, shared: Arc<Shared>) -> anyhow::Result<Self> {
        let (sender, jobs) = mpsc::channel(MOST_WAITING as usize);
        let (tell, opened) = oneshot::channel();
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        std::thread::Builder::new().name("copies".into()).spawn(move || {
            match runtime.block_on(Worker::open(settings, shared)) {
                Ok(worker) => {
                    let _ = tell.send(Ok(()));
                    runtime.block_on(worker.run(jobs));
                }
                Err(why) => drop(tell.send(Err(why))),
            }
        })?;
        opened.await??;
        Ok(Self(sender))
    }

    pub async fn ask(&self, call: Call) -> Result<Reply, CopyRefusal> {
        let (reply, replied) = oneshot::channel();
        self.0.try_send(WaitingCall { call, reply }).map_err(|_| CopyRefusal::Unavailable)?;
        replied.await.map_err(|_| CopyRefusal::Unavailable)
    }
}
