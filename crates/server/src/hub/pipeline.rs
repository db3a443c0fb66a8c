//! Batches on their way to the database and back.
//!
//! Whatever comes in while one batch is out makes up the next, so the busier the server is, the less each move costs. With
//! a distant database a few batches are out at once, so that none waits a whole round trip for the one before it.

use std::time::Duration;

use futures_util::StreamExt;
use futures_util::future::BoxFuture;
use futures_util::stream::FuturesOrdered;
use tokio::time::Instant;

const LARGEST_BATCH: usize = 2048;
const MOST_UNDER_WAY: u32 = 4;
/// Nearer than this, overlapping would only make more, smaller batches.
const DISTANT: Duration = Duration::from_millis(10);

pub struct Pipeline<Item, Answer> {
    waiting: Vec<Item>,
    under_way: FuturesOrdered<BoxFuture<'static, (Vec<Item>, anyhow::Result<Answer>)>>,
    started_at: Instant,
}

impl<Item: Send + 'static, Answer: Send + 'static> Pipeline<Item, Answer> {
    pub fn new() -> Self {
        Self { waiting: Vec::new(), under_way: FuturesOrdered::new(), started_at: Instant::now() }
    }

    pub fn push(&mut self, item: Item) {
        self.waiting.push(item);
    }

    /// When the next batch may start. `None` if it is empty, or must wait for another to come back.
    pub fn next_start(&self, round_trip: Duration) -> Option<Instant> {
        match self.under_way.len() as u32 {
            _ if self.waiting.is_empty() => None,
            0 => Some(self.started_at),
            1..MOST_UNDER_WAY if round_trip >= DISTANT => Some(self.started_at + round_trip / MOST_UNDER_WAY),
            _ => None,
        }
    }

    pub fn start_if_due<Work>(&mut self, round_trip: Duration, send: impl FnOnce(&[Item]) -> Work)
    where
        Work: Future<Output = anyhow::Result<Answer>> + Send + 'static,
    {
        if self.next_start(round_trip).is_some_and(|time| time <= Instant::now()) {
            let batch: Vec<Item> = self.waiting.drain(..self.waiting.len().min(LARGEST_BATCH)).collect();
            let work = send(&batch);
            self.under_way.push_back(Box::pin(async move { (batch, work.await) }));
            self.started_at = Instant::now();
        }
    }

    /// The oldest batch under way, once it is back. Safe to cancel.
    ///
    /// A failure takes with it all that waits, whose players would otherwise sit through a second one.
    pub async fn next(&mut self) -> Option<(Vec<Item>, anyhow::Result<Answer>)> {
        let (mut batch, answer) = self.under_way.next().await?;
        if answer.is_err() {
            batch.append(&mut self.waiting);
        }
        Some((batch, answer))
    }
}
