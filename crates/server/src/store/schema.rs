//! The rooms' tables, and bringing a database's tables up to date. `docs/database.md` explains each column.

use anyhow::ensure;

pub(super) const ROOMS: Schema = Schema {
    table: "noughts_schema",
    steps: &[
        "CREATE TABLE noughts_rooms (
            code TEXT PRIMARY KEY,
            version BIGINT NOT NULL,
            expires_at BIGINT NOT NULL,
            state TEXT NOT NULL,
            seats TEXT NOT NULL
        )",
        // SQL cannot tell whether a joined room's round is over, so each counts as played until it is next written.
        // It was kept for 30 days from its last use, and now gets the rest of a year.
        "ALTER TABLE noughts_rooms ADD COLUMN stage BIGINT NOT NULL DEFAULT 3;
        ALTER TABLE noughts_rooms ADD COLUMN maker BIGINT;
        UPDATE noughts_rooms SET stage = CASE WHEN state = '' THEN 0 ELSE 1 END WHERE seats NOT LIKE '%key2=%';
        UPDATE noughts_rooms SET expires_at = expires_at + 28944000000 WHERE stage = 3;
        CREATE INDEX noughts_rooms_by_expiry ON noughts_rooms (stage, expires_at);
        CREATE INDEX noughts_rooms_by_maker ON noughts_rooms (maker) WHERE maker IS NOT NULL;
        CREATE TABLE noughts_rounds (
            code TEXT NOT NULL,
            number BIGINT NOT NULL,
            round TEXT NOT NULL,
            PRIMARY KEY (code, number)
        );
        CREATE TABLE noughts_secrets (name TEXT PRIMARY KEY, value BYTEA NOT NULL);
        CREATE TABLE noughts_pulse (beat_at BIGINT NOT NULL, outages TEXT NOT NULL);
        INSERT INTO noughts_pulse VALUES (0, '')",
    ],
};

pub struct Schema {
    /// The table that lists the steps that have been taken.
    pub table: &'static str,
    /// Each takes the schema one version on, in SQL that both databases read. A released step never changes.
    pub steps: &'static [&'static str],
}

impl Schema {
    pub(super) fn create_table(&self) -> String {
        format!("CREATE TABLE IF NOT EXISTS {} (version BIGINT PRIMARY KEY)", self.table)
    }

    pub(super) fn select_version(&self) -> String {
        format!("SELECT coalesce(max(version), 0) FROM {}", self.table)
    }

    /// The script that brings a schema of this version up to date.
    pub(super) fn migration(&self, version: i64) -> anyhow::Result<String> {
        let (table, latest) = (self.table, self.steps.len() as i64);
        ensure!(
            version <= latest,
            "its schema is version {version}, and this server knows only up to {latest}: run a newer server"
        );
        if (1..latest).contains(&version) {
            tracing::info!("bringing the schema up to date, from version {version}");
        }
        let steps = (1..).zip(self.steps).filter(|&(number, _)| number > version);
        Ok(steps.map(|(number, step)| format!("{step}; INSERT INTO {table} VALUES ({number});")).collect())
    }
}
