//! Reading a request's body, within limits of size and time.

use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody, to_bytes};
use noughts_game::live::Refusal;
use tokio::time::timeout;

/// Enough for the largest request at 40 kbit/s.
const PATIENCE: Duration = Duration::from_secs(60);

pub async fn read(body: Body, most_bytes: usize) -> Result<Bytes, Refusal> {
    if body.size_hint().lower() > most_bytes as u64 {
        return Err(Refusal::TooLarge);
    }
    let bytes = timeout(PATIENCE, to_bytes(body, most_bytes)).await.map_err(|_| Refusal::Unreadable)?;
    // The only other cause is a broken connection, which no answer will reach.
    bytes.map_err(|_| Refusal::TooLarge)
}
