//! What is done by the clock. Each is a task of its own, so that no move waits for it.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use tokio::sync::mpsc::UnboundedSender;
use tokio::time::{Instant, sleep, sleep_until};
use tracing::debug;

use super::Shared;
use super::channels::News;
use crate::store::Store;

const HEARTBEAT: Duration = Duration::from_secs(1);
const TIDY_EVERY: Duration = Duration::from_secs(1);
/// Between the steps of a long task.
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

pub async fn sweep(store: Store, shared: Arc<Shared>, every: Duration) {
    loop {
        let sweep = async {
            let mut steps = 0;
            while store.sweep(shared.clock.now()).await? {
                steps += 1;
                sleep(REST).await;
            }
            shared.stored_rooms.store(store.count_rooms().await?, Relaxed);
            debug!(steps, stored = shared.stored_rooms(), "swept");
            anyhow::Ok(())
        };
        if let Err(why) = sweep.await {
            shared.health.report(&why);
        }
        sleep(every).await;
    }
}

pub async fn tidy(store: Store, shared: Arc<Shared>) {
    loop {
        let has_more = store.tidy().await.inspect_err(|why| shared.health.report(why)).unwrap_or(false);
        sleep(if has_more { REST } else { TIDY_EVERY }).await;
    }
}
