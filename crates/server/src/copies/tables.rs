//! The rows of copies, devices and invitations. `facts` has the rest.

use anyhow::Context;

use super::secret::CopySecret;
use crate::store::{Schema, Sql};

/// A `sealed_key` is the copy's key, sealed by the secret that the row's `id` is a hash of. It is emptied when the
/// device leaves or the invitation is used. `noughts_copy_total` is the sum of the copies' `bytes`.
pub const SCHEMA: Schema = Schema {
    table: "noughts_copy_schema",
    steps: &["
        CREATE TABLE noughts_copies (
            id BIGINT PRIMARY KEY,
            number BIGINT NOT NULL,
            revision BIGINT NOT NULL,
            bytes BIGINT NOT NULL
        );
        CREATE TABLE noughts_facts (
            copy_id BIGINT NOT NULL,
            id BYTEA NOT NULL,
            revision BIGINT NOT NULL,
            sealed BYTEA NOT NULL,
            PRIMARY KEY (copy_id, id)
        );
        CREATE INDEX noughts_facts_by_revision ON noughts_facts (copy_id, revision);
        CREATE TABLE noughts_devices (
            id BYTEA PRIMARY KEY,
            copy_id BIGINT,
            sealed_key BYTEA NOT NULL,
            revision_sent BIGINT NOT NULL,
            used_at BIGINT NOT NULL
        );
        CREATE INDEX noughts_devices_by_copy ON noughts_devices (copy_id);
        CREATE INDEX noughts_devices_by_use ON noughts_devices (used_at);
        CREATE TABLE noughts_invitations (
            id BYTEA PRIMARY KEY,
            device_id BYTEA NOT NULL,
            copy_id BIGINT NOT NULL,
            sealed_key BYTEA NOT NULL,
            expires_at BIGINT NOT NULL
        );
        CREATE TABLE noughts_copy_total (bytes BIGINT NOT NULL);
        INSERT INTO noughts_copy_total VALUES (0)"],
};

/// A copy whose key we hold, for the length of one request.
pub struct OpenCopy {
    pub id: i64,
    pub key: CopySecret,
    /// What a cursor calls it.
    pub number: i64,
    /// Counts its changes. Each fact has the revision at which it last changed.
    pub revision: i64,
    /// What it counts for against the limits.
    pub bytes: i64,
}

/// A browser that shares a copy.
pub struct Device {
    pub cookie: CopySecret,
    pub copy: OpenCopy,
    /// The furthest revision that it has been sent.
    pub revision_sent: i64,
    pub used_at: i64,
}

/// What a request's cookie turns out to be.
pub enum Visitor {
    Stranger,
    /// It has left its copy, or the copy was erased. Its row stays, so that a late request makes no new copy.
    Former,
    Known(Box<Device>),
}

pub struct InvitationRow {
    pub copy_id: i64,
    /// None once it is used.
    pub key: Option<CopySecret>,
}

pub fn random_number() -> i64 {
    fastrand::u32(1..).into()
}

impl OpenCopy {
    pub fn empty() -> Self {
        Self {
            id: fastrand::i64(1..),
            key: CopySecret::random(),
            number: random_number(),
            revision: 0,
            bytes: 0,
        }
    }

    pub async fn load(sql: &mut Sql, id: i64, key: CopySecret) -> anyhow::Result<Self> {
        let select = "SELECT number, revision, bytes FROM noughts_copies WHERE id = $1";
        let row = sql.query(select, &[id.into()]).await?.pop().context("a copy is missing")?;
        Ok(Self { id, key, number: row.number(0)?, revision: row.number(1)?, bytes: row.number(2)? })
    }

    pub async fn save(&self, sql: &mut Sql) -> anyhow::Result<()> {
        let upsert = "INSERT INTO noughts_copies VALUES ($1, $2, $3, $4)
            ON CONFLICT (id) DO UPDATE SET number = $2, revision = $3, bytes = $4";
        sql.query(upsert, &[self.id, self.number, self.revision, self.bytes].map(Into::into)).await?;
        Ok(())
    }
}

impl Visitor {
    pub async fn find(sql: &mut Sql, cookie: Option<CopySecret>) -> anyhow::Result<Self> {
        let Some(cookie) = cookie else { return Ok(Self::Stranger) };
        let select = "SELECT coalesce(copy_id, 0), sealed_key, revision_sent, used_at FROM noughts_devices WHERE id = $1";
        let Some(row) = sql.query(select, &[cookie.id().into()]).await?.pop() else {
            return Ok(Self::Stranger);
        };
        if row.bytes(1)?.is_empty() {
            return Ok(Self::Former);
        }
        let key = cookie.open_key(row.bytes(1)?).context("a device's key is damaged")?;
        let copy = OpenCopy::load(sql, row.number(0)?, key).await?;
        Ok(Self::Known(Box::new(Device {
            cookie,
            copy,
            revision_sent: row.number(2)?,
            used_at: row.number(3)?,
        })))
    }
}

impl Device {
    pub async fn save(&self, sql: &mut Sql) -> anyhow::Result<()> {
        let upsert = "INSERT INTO noughts_devices VALUES ($1, $2, $3, $4, $5)
            ON CONFLICT (id) DO UPDATE SET copy_id = $2, sealed_key = $3, revision_sent = $4, used_at = $5";
        let values = [
            self.cookie.id().into(),
            self.copy.id.into(),
            self.cookie.seal_key(&self.copy.key)?.into(),
            self.revision_sent.into(),
            self.used_at.into(),
        ];
        sql.query(upsert, &values).await?;
        Ok(())
    }

    /// Its invitations end with it, and so does the copy if no other device shares it.
    pub async fn leave(&self, sql: &mut Sql) -> anyhow::Result<()> {
        let id = self.cookie.id();
        let empty_key = "UPDATE noughts_devices SET copy_id = NULL, sealed_key = $2 WHERE id = $1";
        sql.query(empty_key, &[id.clone().into(), Vec::new().into()]).await?;
        sql.query("DELETE FROM noughts_invitations WHERE device_id = $1", &[id.into()]).await?;
        erase_if_deserted(sql, self.copy.id).await
    }
}

impl InvitationRow {
    pub async fn add(
        sql: &mut Sql,
        token: &CopySecret,
        from: &Device,
        expires_at: i64,
    ) -> anyhow::Result<()> {
        let values = [
            token.id().into(),
            from.cookie.id().into(),
            from.copy.id.into(),
            token.seal_key(&from.copy.key)?.into(),
            expires_at.into(),
        ];
        sql.query("INSERT INTO noughts_invitations VALUES ($1, $2, $3, $4, $5)", &values).await?;
        Ok(())
    }

    pub async fn find(sql: &mut Sql, token: &CopySecret, now: i64) -> anyhow::Result<Option<Self>> {
        let select = "SELECT copy_id, sealed_key FROM noughts_invitations WHERE id = $1 AND expires_at > $2";
        let Some(row) = sql.query(select, &[token.id().into(), now.into()]).await?.pop() else {
            return Ok(None);
        };
        Ok(Some(Self { copy_id: row.number(0)?, key: token.open_key(row.bytes(1)?) }))
    }

    pub async fn use_up(sql: &mut Sql, token: &CopySecret) -> anyhow::Result<()> {
        sql.query(
            "UPDATE noughts_invitations SET sealed_key = $2 WHERE id = $1",
            &[token.id().into(), Vec::new().into()],
        )
        .await?;
        Ok(())
    }
}

pub async fn count_devices(sql: &mut Sql, copy_id: i64) -> anyhow::Result<i64> {
    sql.number("SELECT count(*) FROM noughts_devices WHERE copy_id = $1", &[copy_id.into()]).await
}

/// Gives the new total.
pub async fn add_to_total(sql: &mut Sql, bytes: i64) -> anyhow::Result<i64> {
    sql.number("UPDATE noughts_copy_total SET bytes = bytes + $1 RETURNING bytes", &[bytes.into()]).await
}

pub async fn erase(sql: &mut Sql, copy_id: i64) -> anyhow::Result<()> {
    let id = [copy_id.into()];
    let empty_keys = "UPDATE noughts_devices SET copy_id = NULL, sealed_key = $2 WHERE copy_id = $1";
    sql.query(empty_keys, &[copy_id.into(), Vec::new().into()]).await?;
    sql.query("DELETE FROM noughts_invitations WHERE copy_id = $1", &id).await?;
    sql.query("DELETE FROM noughts_facts WHERE copy_id = $1", &id).await?;
    let bytes = sql.number("DELETE FROM noughts_copies WHERE id = $1 RETURNING bytes", &id).await?;
    add_to_total(sql, -bytes).await?;
    Ok(())
}

async fn erase_if_deserted(sql: &mut Sql, copy_id: i64) -> anyhow::Result<()> {
    if count_devices(sql, copy_id).await? == 0 { erase(sql, copy_id).await } else { Ok(()) }
}

pub async fn expire_invitations(sql: &mut Sql, now: i64) -> anyhow::Result<()> {
    sql.query("DELETE FROM noughts_invitations WHERE expires_at <= $1", &[now.into()]).await?;
    Ok(())
}

/// Deletes one device that has not been seen since then, and says whether there was one.
pub async fn expire_device(sql: &mut Sql, unused_since: i64) -> anyhow::Result<bool> {
    let delete =
        "DELETE FROM noughts_devices WHERE id = (SELECT id FROM noughts_devices WHERE used_at <= $1 LIMIT 1)
        RETURNING coalesce(copy_id, 0)";
    let Some(row) = sql.query(delete, &[unused_since.into()]).await?.pop() else { return Ok(false) };
    if let copy_id @ 1.. = row.number(0)? {
        erase_if_deserted(sql, copy_id).await?;
    }
    Ok(true)
}
