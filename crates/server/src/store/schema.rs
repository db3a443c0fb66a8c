//! Bringing a database's tables up to date.

use anyhow::ensure;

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
            "its schema is version {version}, and this server knows only up to {latest}"
        );
        let steps = (1..).zip(self.steps).filter(|&(number, _)| number > version);
        Ok(steps.map(|(number, step)| format!("{step}; INSERT INTO {table} VALUES ({number});")).collect())
    }
}
