//! What is done by the clock. Each is a task of its own, so that no move waits for it.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use futures_util::TryFutureExt;
use tokio::sync::mpsc::UnboundedSender;
use tokio::time::{Instant, sleep, sleep_until};
use tracing::debug;

use super::Shared;
use super::channels::News;
use crate::store::Store;

const HEARTBEAT: Duration = Duration::from_secs(1);
const TIDY_EVERY: Duration = Duration::from_secs(1);
/// Between the steps of a sweep.
const REST: Duration = Duration::from_millis(10);

/// Finds out whether the database reads and writes, what its time is, and which servers are running.
pub async fn beat(store: Store, shared: Arc<Shared>, news: UnboundedSender<News>) {
    let mut was_cut_off = false;
    loop {
        let started_at = Instant::now();
        let read = async {
            let (_, roster) = store.look_up(&[]).await?;
            let round_trip = started_at.elapsed();
            shared.clock.correct(roster.now, round_trip);
            Ok((roster, round_trip))
        };
        let beat = async {
            // Saving nothing still fails if the rooms' table is locked, missing or forbidden.
            let ((roster, round_trip), _) = tokio::try_join!(read, store.save(Vec::new()))?;
            if shared.health().is_err() {
                store.rehearse().await?;
            }
            store.beat(&roster, was_cut_off).await?;
            anyhow::Ok(News::Heartbeat { servers: roster.servers, round_trip })
        };
        let outcome = beat.await;
        match &outcome {
            Ok(_) => shared.health.note_heartbeat(),
            Err(why) => shared.health.fail(why),
        }
        was_cut_off = outcome.is_err();
        let _ = news.send(outcome.unwrap_or(News::NoHeartbeat));
        sleep_until(started_at + HEARTBEAT).await;
    }
}

/// Sweeps, and between sweeps looks after SQLite's log. One task does both, so that they never compete for the disk.
pub async fn clean(store: Store, shared: Arc<Shared>, sweep_every: Duration) {
    let report = |why| shared.health.report(&why);
    loop {
        sweep(&store, &shared).await.unwrap_or_else(report);
        let swept_at = Instant::now();
        while swept_at.elapsed() < sweep_every {
            store.copy_log_back().and_then(|()| store.scrub()).await.unwrap_or_else(report);
            sleep(TIDY_EVERY.min(sweep_every)).await;
        }
    }
}

async fn sweep(store: &Store, shared: &Shared) -> anyhow::Result<()> {
    let mut steps = 0;
    while store.sweep(shared.clock.now()).await? {
        steps += 1;
        // The log can wait for the next step, and the expired rooms must go either way.
        store.copy_log_back().await.unwrap_or_else(|why| shared.health.report(&why));
        sleep(REST).await;
    }
    shared.stored_rooms.store(store.count_rooms().await?, Relaxed);
    debug!(steps, stored = shared.stored_rooms(), "swept");
    Ok(())
}
