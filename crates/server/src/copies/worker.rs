//! The thread that answers for copies, one request at a time.

use std::io::Write;
use std::sync::Arc;
use std::time::Duration;

use flate2::Compression;
use flate2::write::GzEncoder;
use noughts_progress::copy::{Answer, CopyRefusal, Request};
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep_until};
use tracing::error;

use super::requests::Transaction;
use super::{Call, CookieChange, Failure, Reply, WaitingCall, tables};
use crate::hub::Shared;
use crate::metrics;
use crate::rate::{AddressRate, HOUR};
use crate::settings::Settings;
use crate::store::Sql;

/// A shorter answer fits in one packet as it is.
const WORTH_COMPRESSING: usize = 1_000;
const SCRUB_AGAIN: Duration = Duration::from_millis(200);

pub struct Worker {
    sql: Sql,
    settings: Settings,
    shared: Arc<Shared>,
    cookies_given: AddressRate,
    kilobytes: AddressRate,
    /// When to try again to clear the log of what was deleted.
    scrub_at: Option<Instant>,
}

impl Worker {
    pub async fn open(settings: Settings, shared: Arc<Shared>) -> anyhow::Result<Self> {
        let limits = &settings.copy_limits;
        Ok(Self {
            sql: Sql::open(&settings.database()?, &tables::SCHEMA).await?,
            cookies_given: AddressRate::new(limits.copies_per_hour, HOUR),
            kilobytes: AddressRate::new(limits.copy_traffic_per_hour.saturating_mul(1_000), HOUR),
            scrub_at: None,
            settings,
            shared,
        })
    }

    pub async fn run(mut self, mut jobs: mpsc::Receiver<WaitingCall>) {
        let mut sweep_at = Instant::now();
        loop {
            tokio::select! {
                job = jobs.recv() => {
                    let Some(WaitingCall { call, reply }) = job else { return };
                    // Nothing is done for a client that has gone.
                    if !reply.is_closed() {
                        let _ = reply.send(self.reply(call).await);
                    }
                }
                () = sleep_until(self.scrub_at.unwrap_or(sweep_at)), if self.scrub_at.is_some() => self.scrub(),
                () = sleep_until(sweep_at) => {
                    let has_more = self.sweep().await.inspect_err(report).unwrap_or(false);
                    if !has_more {
                        sweep_at = Instant::now() + Duration::from_millis(self.settings.limits.sweep_every);
                    }
                }
            }
        }
    }

    async fn reply(&mut self, call: Call) -> Reply {
        let now = self.shared.clock.now();
        if !self.kilobytes.has_room(call.address, now) {
            return Reply::refusal(CopyRefusal::TooFast);
        }
        let (answer, cookie_change) = match self.transact(&call).await {
            Ok(done) => done,
            // The cookie goes with the news, so the device hears it once, however many answers are lost.
            Err(Failure::Refused(CopyRefusal::Erased)) => {
                (Answer::Refused(CopyRefusal::Erased), CookieChange::Remove)
            }
            Err(Failure::Refused(why)) => (Answer::Refused(why), CookieChange::Keep),
            Err(Failure::Database(why)) => {
                report(&why);
                (Answer::Refused(CopyRefusal::Unavailable), CookieChange::Keep)
            }
        };
        let text = answer.text().into_bytes();
        self.kilobytes.charge(call.address, now, (call.body.len() + text.len()) as u64 / 1_000);
        if matches!(cookie_change, CookieChange::Set(_)) {
            self.cookies_given.charge(call.address, now, 1);
        }
        let gzipped =
            (call.accepts_gzip && text.len() >= WORTH_COMPRESSING).then(|| gzip(&text).ok()).flatten();
        Reply { is_gzipped: gzipped.is_some(), body: gzipped.unwrap_or(text), cookie_change }
    }

    async fn transact(&mut self, call: &Call) -> Result<(Answer, CookieChange), Failure> {
        let text = str::from_utf8(&call.body).map_err(|_| CopyRefusal::Unreadable)?;
        let request = Request::parse(&call.path, text).ok_or(CopyRefusal::Unreadable)?;
        let is_deletion = matches!(request, Request::Erase | Request::Forget);
        let now = self.shared.clock.now();
        self.sql.begin().await?;
        let mut transaction = Transaction {
            sql: &mut self.sql,
            limits: &self.settings.copy_limits,
            listening: self.settings.address,
            now: now.cast_signed(),
            may_give_cookie: self.cookies_given.has_room(call.address, now),
            cookie_change: CookieChange::Keep,
        };
        let answer = transaction.answer(call.cookie.clone(), request).await;
        let cookie_change = transaction.cookie_change;
        let answer = self.sql.end(answer).await?;
        if is_deletion {
            self.scrub();
        }
        Ok((answer, cookie_change))
    }

    /// Takes one step, so that requests are answered in between, and says whether there may be more to do.
    async fn sweep(&mut self) -> anyhow::Result<bool> {
        let now = self.shared.clock.now().cast_signed();
        let unused_since = now - self.settings.copy_limits.keep_copies.cast_signed();
        self.sql.begin().await?;
        let step = async {
            tables::expire_invitations(&mut self.sql, now).await?;
            tables::expire_device(&mut self.sql, unused_since).await
        };
        let step = step.await;
        let has_more = self.sql.end(step).await?;
        if !has_more {
            self.scrub();
        }
        Ok(has_more)
    }

    fn scrub(&mut self) {
        // After an error, the next sweep tries again.
        let is_done = self.sql.scrub().inspect_err(report).unwrap_or(true);
        self.scrub_at = (!is_done).then(|| Instant::now() + SCRUB_AGAIN);
    }
}

fn gzip(text: &[u8]) -> std::io::Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(text)?;
    encoder.finish()
}

fn report(why: &anyhow::Error) {
    metrics::count_database_failure();
    error!("the database of copies failed: {why:#}");
}
