//! How rooms leave the store. A room is emptied by a write like any other, so one that has just been used stays.

use std::collections::HashMap;

use anyhow::Context;
use noughts_game::referee::Millis;

use super::{AddressGroup, Columns, Lane, Row, Stage, Store, Value, Write};

/// The most rooms in one step of a sweep. SQLite has one writer, so a move may wait for a step.
const SWEEP_BATCH: i64 = 25;

const DAY: Millis = 24 * 3_600_000;
/// How long an expired room's code is kept, to tell a late visitor what became of it.
const REMEMBER_EXPIRED: Millis = 30 * DAY;

impl Store {
    /// Empties some rooms that have expired, or else forgets some that did so long ago. False if there were none.
    pub async fn sweep(&self, now: Millis) -> anyhow::Result<bool> {
        let expired = "SELECT code, version, expires_at FROM noughts_rooms
            WHERE stage = $1 AND expires_at <= $2 ORDER BY expires_at LIMIT $3";
        let batch = || Value::Number(SWEEP_BATCH);
        for stage in [Stage::Played, Stage::Joined, Stage::Unjoined] {
            let rows =
                self.query(Lane::Upkeep, expired, vec![(stage as i64).into(), now.into(), batch()]).await?;
            let empty = |columns: &Columns| emptied(columns, columns.number(2)?.try_into()?);
            if !rows.is_empty() {
                self.save_by(Lane::Upkeep, rows.iter().map(empty).collect::<Result<_, _>>()?).await?;
                return Ok(true);
            }
        }
        // Skipping rows that another server is deleting rules out a deadlock with it.
        let forget = "DELETE FROM noughts_rooms WHERE code IN (
            SELECT code FROM noughts_rooms WHERE stage = 0 AND expires_at <= $1
            ORDER BY expires_at LIMIT $2 FOR UPDATE SKIP LOCKED
        ) RETURNING code";
        let long_ago = now.saturating_sub(REMEMBER_EXPIRED);
        Ok(!self.query(Lane::Upkeep, forget, vec![long_ago.into(), batch()]).await?.is_empty())
    }

    pub async fn count_rooms(&self) -> anyhow::Result<u64> {
        let rows =
            self.query(Lane::Upkeep, "SELECT count(*) FROM noughts_rooms WHERE stage > 0", vec![]).await?;
        Ok(rows.first().context("a count is missing")?.number(0)?.try_into()?)
    }

    /// A group that has no rooms is left out.
    pub async fn count_rooms_made_by(
        &self,
        makers: &[AddressGroup],
    ) -> anyhow::Result<HashMap<AddressGroup, u64>> {
        let count =
            "SELECT maker, count(*) FROM noughts_rooms WHERE maker IN (SELECT unnest($1)) GROUP BY maker";
        let makers = Value::Numbers(makers.iter().map(|&maker| maker.into()).collect());
        let read = |columns: &Columns| Ok((columns.number(0)?.try_into()?, columns.number(1)?.try_into()?));
        self.query(Lane::Lookups, count, vec![makers]).await?.iter().map(read).collect()
    }

    /// Writes that would empty the rooms that are least missed, of one maker or of all: the unjoined before those with no
    /// finished round, and the longest unused first.
    pub async fn spare_rooms(
        &self,
        maker: Option<AddressGroup>,
        most: usize,
        now: Millis,
    ) -> anyhow::Result<Vec<Write>> {
        let of_all = "SELECT code, version FROM noughts_rooms
            WHERE stage BETWEEN 1 AND 2 ORDER BY stage, expires_at LIMIT $1";
        let of_one = "SELECT code, version FROM noughts_rooms
            WHERE maker = $2 AND stage BETWEEN 1 AND 2 ORDER BY stage, expires_at LIMIT $1";
        let most = Value::Number(most as i64);
        let rows = match maker {
            None => self.query(Lane::Lookups, of_all, vec![most]).await?,
            Some(maker) => self.query(Lane::Lookups, of_one, vec![most, i64::from(maker).into()]).await?,
        };
        // Their codes are kept for only a day, since no limit counts them.
        let expired_at = (now + DAY).saturating_sub(REMEMBER_EXPIRED);
        rows.iter().map(|columns| emptied(columns, expired_at)).collect()
    }
}

/// From a room's code and version.
fn emptied(columns: &Columns, expires_at: Millis) -> anyhow::Result<Write> {
    let (code, version) = (columns.code(0)?, (columns.number(1)? + 1).try_into()?);
    Ok(Write::new(
        Row { code, version, expires_at, state: String::new(), seats: String::new() },
        Stage::Emptied,
    ))
}
