//! The IndexedDB database: one store of texts. Unlike `localStorage`, it can say that a write is on the disk.

use std::cell::{Cell, RefCell};

use indexed_db_futures::database::Database;
use indexed_db_futures::prelude::*;
use indexed_db_futures::transaction::{TransactionDurability, TransactionMode, TransactionOptions};
use indexed_db_futures::{KeyRange, Result};
use wasm_bindgen_futures::spawn_local;

const NAME: &str = "noughts";
const STORE: &str = "progress";

/// In order. A key with no value is removed.
pub(super) type Records = Vec<(String, Option<String>)>;

thread_local! {
    static OPEN: RefCell<Option<Database>> = const { RefCell::new(None) };
    static WAS_CREATED: Cell<bool> = const { Cell::new(false) };
}

pub(super) async fn open() -> Option<Database> {
    if let Some(database) = OPEN.with_borrow(Clone::clone) {
        return Some(database);
    }
    let opening = Database::open(NAME).with_on_upgrade_needed(|_, database| {
        WAS_CREATED.set(true);
        database.create_object_store(STORE).build().map(drop)
    });
    let database = opening.await.ok()?;
    let (mut changes, closing) = (database.version_changes().ok()?, database.clone());
    // The browser is erasing it, or a later version wants it.
    spawn_local(async move {
        changes.recv().await;
        OPEN.set(None);
        closing.close();
    });
    OPEN.set(Some(database.clone()));
    Some(database)
}

/// Whether the database has had to be made since this was last asked.
pub(super) fn take_was_created() -> bool {
    WAS_CREATED.take()
}

/// Gives the values in each range of keys in turn. Each range comes as a task of its own, so that taps get in between.
pub(super) async fn read(ranges: Vec<KeyRange<String>>, mut take: impl FnMut(Vec<String>)) -> Option<()> {
    let database = open().await?;
    let transaction = database.transaction(STORE).build().ok()?;
    let store = transaction.object_store(STORE).ok()?;
    let ask = |range| store.get_all::<String>().with_query::<String, _>(range).primitive();
    for request in ranges.into_iter().map(ask).collect::<Result<Vec<_>>>().ok()? {
        take(request.await.ok()?.flatten().collect());
    }
    Some(())
}

/// Whether they are all on the disk. With `None`, it empties the store.
pub(super) async fn write(records: Option<&Records>) -> bool {
    // Safari drops connections without a word, and a new one works.
    for _ in 0..2 {
        match open().await {
            Some(database) if try_to_write(&database, records).await.is_ok() => return true,
            _ => OPEN.set(None),
        }
    }
    false
}

async fn try_to_write(database: &Database, records: Option<&Records>) -> Result<()> {
    let options = TransactionOptions::new().with_durability(TransactionDurability::Strict);
    let transaction =
        database.transaction(STORE).with_mode(TransactionMode::Readwrite).with_options(options).build()?;
    let store = transaction.object_store(STORE)?;
    if records.is_none() {
        drop(store.clear()?);
    }
    // A request goes out when it is built, and the commit fails if any of them does.
    for (key, value) in records.into_iter().flatten() {
        match value {
            Some(value) => {
                drop(store.put(value.as_str()).with_key(key.as_str()).without_key_type().primitive()?)
            }
            None => drop(store.delete::<&str, _>(key.as_str()).primitive()?),
        }
    }
    transaction.commit().await
}
