//! Rooms in PostgreSQL, for any number of servers.
//!
//! On its connection for play, a server hears of the others' writes, and holds an advisory lock that shows it to be alive:
//! the database lets go of that the moment the connection dies.

mod address;
mod link;
mod session;
mod tls;
mod transactions;

pub use transactions::Transactions;

use std::sync::LazyLock;

use anyhow::Context;
use noughts_game::live::Code;
use tokio::sync::mpsc::UnboundedSender;
use tokio_postgres::types::Type;
use tracing::info;

use super::pulse::Pulse;
use super::rows::UNLESS_OVERTAKEN;
use super::schema::ROOMS;
use super::{Change, Columns, Lane, Roster, Value, Write};
use crate::room::ServerId;
use address::Address;
use link::Link;
use session::LOCK_CLASS;

/// Rows are locked in the order of their codes, so two servers cannot deadlock.
/// NOTIFY takes a global lock and 8,000 bytes at most, so one carries up to a thousand codes.
static SAVE: LazyLock<String> = LazyLock::new(|| {
    format!(
        "WITH saved AS (
            INSERT INTO noughts_rooms SELECT * FROM unnest($2, $3, $4, $5, $6, $7, $8) ORDER BY 1
            {UNLESS_OVERTAKEN} RETURNING code
        ), added AS (
            INSERT INTO noughts_rounds SELECT * FROM unnest($9, $10, $11) AS ended (code, number, round)
            WHERE code IN (SELECT code FROM saved) ON CONFLICT (code, number) DO UPDATE SET round = excluded.round
        ), dropped AS (
            DELETE FROM noughts_rounds AS kept USING unnest($12, $13) AS old (code, last)
            WHERE kept.code = ANY ($12) AND kept.code = old.code AND number <= last AND old.code IN (SELECT code FROM saved)
        ), numbered AS (SELECT code, row_number() OVER () / 1000 AS part FROM saved)
        SELECT string_agg(code, ' '), pg_notify('noughts_rooms', $1 || ':' || string_agg(code, ' '))::text
        FROM numbered GROUP BY part"
    )
});

static ROSTER: LazyLock<String> = LazyLock::new(|| {
    format!(
        "SELECT (extract(epoch FROM clock_timestamp()) * 1000)::bigint, ARRAY(
            SELECT DISTINCT objid FROM pg_locks
            WHERE locktype = 'advisory' AND classid = {LOCK_CLASS} AND objid <> 0
            AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
        ), beat_at, outages FROM noughts_pulse"
    )
});

pub struct Postgres {
    play: Link,
    lookups: Link,
    upkeep: Link,
}

impl Postgres {
    pub async fn open(
        address: &str,
        server: ServerId,
        changes: UnboundedSender<Change>,
    ) -> anyhow::Result<Self> {
        let address = Address::parse(address)?;
        info!("connecting to PostgreSQL");
        // The lock is shared, since our last session may still hold it.
        let enrol = format!("LISTEN noughts_rooms; SELECT pg_advisory_lock_shared({LOCK_CLASS}, {server})");
        let (play, lookups, upkeep) = tokio::try_join!(
            Link::open(address.clone(), enrol, Some(changes)),
            Link::open(address.clone(), String::new(), None),
            Link::open(address, String::new(), None),
        )?;
        upkeep.session().await?.migrate(&ROOMS).await?;
        info!("rooms are kept in PostgreSQL");
        Ok(Self { play, lookups, upkeep })
    }

    pub async fn query(&self, lane: Lane, statement: &str, values: &[Value]) -> anyhow::Result<Vec<Columns>> {
        self.link(lane).session().await?.query(statement, values).await
    }

    pub async fn save(&self, lane: Lane, writes: &[Write]) -> anyhow::Result<Vec<Code>> {
        let rows = || writes.iter().map(|write| &write.row);
        let codes: Vec<String> = rows().map(|row| row.code.to_string()).collect();
        let versions: Vec<i64> = rows().map(|row| row.version.into()).collect();
        let expiries: Vec<i64> = rows().map(|row| row.expires_at.cast_signed()).collect();
        let states: Vec<&str> = rows().map(|row| row.state.as_str()).collect();
        let seats: Vec<&str> = rows().map(|row| row.seats.as_str()).collect();
        let stages: Vec<i64> = writes.iter().map(|write| write.stage as i64).collect();
        let makers: Vec<Option<i64>> = writes.iter().map(|write| write.maker.map(i64::from)).collect();
        let (mut round_codes, mut round_numbers, mut round_texts) = (Vec::new(), Vec::new(), Vec::new());
        let (mut drop_codes, mut drop_numbers) = (Vec::new(), Vec::new());
        for (write, code) in writes.iter().zip(&codes) {
            for (number, text) in &write.rounds {
                round_codes.push(code);
                round_numbers.push(i64::from(*number));
                round_texts.push(text);
            }
            if write.drops_rounds_to > 0 {
                drop_codes.push(code);
                drop_numbers.push(i64::from(write.drops_rounds_to));
            }
        }
        let session = self.link(lane).session().await?;
        let values: [session::Typed<'_>; _] = [
            (&session.name, Type::TEXT),
            (&codes, Type::TEXT_ARRAY),
            (&versions, Type::INT8_ARRAY),
            (&expiries, Type::INT8_ARRAY),
            (&states, Type::TEXT_ARRAY),
            (&seats, Type::TEXT_ARRAY),
            (&stages, Type::INT8_ARRAY),
            (&makers, Type::INT8_ARRAY),
            (&round_codes, Type::TEXT_ARRAY),
            (&round_numbers, Type::INT8_ARRAY),
            (&round_texts, Type::TEXT_ARRAY),
            (&drop_codes, Type::TEXT_ARRAY),
            (&drop_numbers, Type::INT8_ARRAY),
        ];
        let mut saved = Vec::new();
        for row in session.query_typed(&SAVE, &values).await? {
            saved.extend(row.try_get::<_, &str>(0)?.split(' ').filter_map(Code::parse));
        }
        Ok(saved)
    }

    pub async fn roster(&self, lane: Lane) -> anyhow::Result<Roster> {
        let rows = self.link(lane).session().await?.query_typed(&ROSTER, &[]).await?;
        let row = rows.first().context("the pulse is missing")?;
        let pulse = Pulse::read(row.try_get(2)?, row.try_get(3)?);
        Ok(Roster::new(row.try_get::<_, i64>(0)?.try_into()?, row.try_get(1)?, pulse))
    }

    fn link(&self, lane: Lane) -> &Link {
        match lane {
            Lane::Play => &self.play,
            Lane::Lookups => &self.lookups,
            Lane::Upkeep => &self.upkeep,
        }
    }
}
