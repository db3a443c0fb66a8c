//! A copy's facts, each sealed in a row of its own, so that a request touches only those that it sends or lacks.

use std::collections::{BTreeMap, HashSet};

use anyhow::anyhow;
use noughts_progress::Fact;
use noughts_progress::copy::{CopyRefusal, MOST_BYTES};
use tracing::warn;

use super::Failure;
use super::tables::OpenCopy;
use crate::store::{Columns, Sql, Value};

/// Roughly what a row and its indexes take, besides the sealed fact.
const ROW_BYTES: i64 = 100;
const ROWS_IN_STATEMENT: usize = 250;
const ROWS_IN_ANSWER: i64 = 5_000;
/// An answer ends with the fact that takes it past this.
const BYTES_IN_ANSWER: i64 = 1_000_000;

pub struct Merged {
    /// How many bytes the copy has grown by.
    pub growth: i64,
    /// The ids of the facts that the copy now has just as they were sent.
    pub as_sent: HashSet<Vec<u8>>,
}

/// Writes the facts that add something, and moves the copy's revision on.
pub async fn merge(sql: &mut Sql, copy: &mut OpenCopy, facts: Vec<Fact>) -> Result<Merged, Failure> {
    let mut merged = Merged { growth: 0, as_sent: HashSet::new() };
    for batch in by_id(copy, facts).chunks(ROWS_IN_STATEMENT) {
        let mut stored = load(sql, copy, batch).await?;
        let mut rows = Vec::new();
        for (id, sent) in batch {
            let old_row = stored.remove(id);
            let old = old_row.as_ref().and_then(|sealed| open(copy, id, sealed)).map(parse).transpose()?;
            let new = old.clone().map_or_else(|| sent.clone(), |old| old.merged(sent.clone()));
            if new == *sent {
                merged.as_sent.insert(id.clone());
            }
            if old.as_ref() != Some(&new) {
                let sealed = seal(copy, id, &new)?;
                merged.growth += row_bytes(&sealed) - old_row.as_deref().map_or(0, row_bytes);
                copy.revision += 1;
                rows.push([copy.id.into(), id.clone().into(), copy.revision.into(), sealed.into()]);
            }
        }
        save(sql, &rows).await?;
    }
    Ok(merged)
}

/// One answer's worth of the facts that changed after `since`, and the revision that they reach.
pub async fn changes(
    sql: &mut Sql,
    copy: &OpenCopy,
    since: i64,
    leave_out: &HashSet<Vec<u8>>,
) -> anyhow::Result<(Vec<String>, i64)> {
    let sizes = "SELECT revision, CAST(length(sealed) AS BIGINT) FROM noughts_facts
        WHERE copy_id = $1 AND revision > $2 ORDER BY revision LIMIT $3";
    let (mut until, mut bytes) = (copy.revision, 0);
    for row in sql.query(sizes, &[copy.id, since, ROWS_IN_ANSWER].map(Value::from)).await? {
        (until, bytes) = (row.number(0)?, bytes + row.number(1)?);
        if bytes >= BYTES_IN_ANSWER {
            break;
        }
    }
    let select = "SELECT id, sealed FROM noughts_facts
        WHERE copy_id = $1 AND revision > $2 AND revision <= $3 ORDER BY revision";
    let mut lines = Vec::new();
    for row in sql.query(select, &[copy.id, since, until].map(Value::from)).await? {
        if !leave_out.contains(row.bytes(0)?) {
            lines.extend(open(copy, row.bytes(0)?, row.bytes(1)?));
        }
    }
    Ok((lines, until))
}

/// Facts that share a key become one.
fn by_id(copy: &OpenCopy, facts: Vec<Fact>) -> Vec<(Vec<u8>, Fact)> {
    let mut unique = BTreeMap::new();
    for fact in facts {
        let key = fact.key();
        let merged = unique.remove(&key).into_iter().fold(fact, Fact::merged);
        unique.insert(key, merged);
    }
    unique.into_iter().map(|(key, fact)| (copy.key.hash(&key.to_string()), fact)).collect()
}

/// The sealed facts that the copy has under these ids.
async fn load(
    sql: &mut Sql,
    copy: &OpenCopy,
    facts: &[(Vec<u8>, Fact)],
) -> anyhow::Result<BTreeMap<Vec<u8>, Vec<u8>>> {
    let ids = placeholders(2, facts.len());
    let select = format!("SELECT id, sealed FROM noughts_facts WHERE copy_id = $1 AND id IN {ids}");
    let values: Vec<Value> =
        [copy.id.into()].into_iter().chain(facts.iter().map(|(id, _)| id.clone().into())).collect();
    let read = |row: &Columns| Ok((row.bytes(0)?.to_vec(), row.bytes(1)?.to_vec()));
    sql.query(&select, &values).await?.iter().map(read).collect()
}

async fn save(sql: &mut Sql, rows: &[[Value; 4]]) -> anyhow::Result<()> {
    if !rows.is_empty() {
        let list: Vec<String> = (0..rows.len()).map(|row| placeholders(4 * row + 1, 4)).collect();
        let upsert = format!(
            "INSERT INTO noughts_facts VALUES {}
             ON CONFLICT (copy_id, id) DO UPDATE SET revision = excluded.revision, sealed = excluded.sealed",
            list.join(", ")
        );
        sql.query(&upsert, rows.as_flattened()).await?;
    }
    Ok(())
}

/// Such as `($2, $3, $4)`.
fn placeholders(first: usize, count: usize) -> String {
    let names: Vec<String> = (first..first + count).map(|number| format!("${number}")).collect();
    format!("({})", names.join(", "))
}

fn row_bytes(sealed: &[u8]) -> i64 {
    ROW_BYTES + sealed.len() as i64
}

fn seal(copy: &OpenCopy, id: &[u8], fact: &Fact) -> Result<Vec<u8>, Failure> {
    let line = fact.to_string();
    // Merging could otherwise grow one round without end.
    if line.len() > MOST_BYTES {
        return Err(CopyRefusal::TooLarge.into());
    }
    Ok(copy.key.seal(id, line.as_bytes())?)
}

/// A damaged row is passed over, so that the rest can still be restored, until a device sends that fact again.
fn open(copy: &OpenCopy, id: &[u8], sealed: &[u8]) -> Option<String> {
    let line = copy.key.open(id, sealed).and_then(|plain| String::from_utf8(plain).ok());
    if line.is_none() {
        warn!("a stored fact is damaged");
    }
    line
}

/// What a later version of the server has written is never overwritten.
fn parse(line: String) -> anyhow::Result<Fact> {
    Fact::parse(&line).map_err(|why| anyhow!("a stored fact cannot be read: {why:?}"))
}
