//! The one suite that both stores must pass.

use noughts_game::live::Code;
use noughts_server::store::{Row, Stage, Store, Write};

use crate::database::{Database, on_both_stores};

on_both_stores! {
    a_row_comes_back_whole_after_reopening,
    a_row_is_written_only_over_its_previous_version,
    a_refused_batch_writes_nothing,
    two_writers_never_both_win,
    an_expired_room_is_emptied_and_later_forgotten,
    a_later_schema_is_left_alone,
}

const DAY: u64 = 24 * 3_600_000;

pub fn row(number: u64, version: u32, state: &str) -> Row {
    Row {
        code: Code::from_bits(number),
        version,
        expires_at: DAY,
        state: state.into(),
        seats: "key1=ab".into(),
    }
}

async fn save(store: &Store, rows: impl IntoIterator<Item = Row>) -> anyhow::Result<Vec<Code>> {
    store.save(rows.into_iter().map(|row| Write::new(row, Stage::Played)).collect()).await
}

/// Gives how many rooms are left.
async fn sweep(store: &Store, now: u64) -> u64 {
    while store.sweep(now).await.unwrap() {}
    store.count_rooms().await.unwrap()
}

async fn open(database: &Database) -> Store {
    Store::open(&database.address).await.unwrap().0
}

async fn stored(store: &Store, number: u64) -> Option<Row> {
    store.load(&[Code::from_bits(number)]).await.unwrap().0.pop()
}

async fn a_row_comes_back_whole_after_reopening(database: Database) {
    let written = Row { expires_at: 1 << 42, ..row(1, 1, "name1=熊'; DROP TABLE noughts_rooms; --") };
    assert_eq!(save(&open(&database).await, [written.clone()]).await.unwrap(), [written.code]);
    let found = open(&database).await.look_up(&[Code::from_bits(2), written.code]).await.unwrap().0;
    assert_eq!(found, [written]);
}

async fn a_row_is_written_only_over_its_previous_version(database: Database) {
    let store = open(&database).await;
    save(&store, (1..=3).map(|number| row(number, 1, "old"))).await.unwrap();
    let saved = save(&store, [row(1, 1, "new"), row(2, 2, "new"), row(3, 3, "new")]).await.unwrap();
    assert_eq!(saved, [Code::from_bits(2)]);
    for (number, expected) in [(1, row(1, 1, "old")), (2, row(2, 2, "new")), (3, row(3, 1, "old"))] {
        assert_eq!(stored(&store, number).await, Some(expected));
    }
}

async fn a_refused_batch_writes_nothing(database: Database) {
    let store = open(&database).await;
    save(&store, [row(2, 1, "fine")]).await.unwrap();
    database.refuse("Annabel").await;
    let why = save(&store, [row(1, 1, "fine"), row(2, 2, "Annabel")]).await.unwrap_err();
    assert!(!format!("{why:#}").contains("Annabel"), "an error is logged, so it must hold no name");
    assert_eq!(stored(&store, 1).await, None);
    assert_eq!(save(&store, [row(1, 1, "fine")]).await.unwrap().len(), 1);
}

async fn two_writers_never_both_win(database: Database) {
    let first = open(&database).await;
    let second = if database.is_sqlite() { first.clone() } else { open(&database).await };
    for version in 1..=5 {
        // More than one notification holds, and in opposite orders, which invites a deadlock.
        let rows = || (0..1500).map(|number| row(number, version, "state"));
        let (ours, theirs) = tokio::join!(save(&first, rows()), save(&second, rows().rev()));
        let mut saved = [ours.unwrap(), theirs.unwrap()].concat();
        assert_eq!(saved.len(), 1500);
        saved.sort();
        saved.dedup();
        assert_eq!(saved.len(), 1500);
    }
}

async fn an_expired_room_is_emptied_and_later_forgotten(database: Database) {
    let store = open(&database).await;
    save(&store, [row(1, 1, "early"), Row { expires_at: 90 * DAY, ..row(2, 1, "late") }]).await.unwrap();
    assert_eq!(sweep(&store, DAY - 1).await, 2);
    assert_eq!(sweep(&store, DAY).await, 1);
    assert_eq!(save(&store, [row(1, 2, "revived")]).await.unwrap(), []);
    assert_eq!(stored(&store, 1).await, Some(Row { seats: String::new(), ..row(1, 2, "") }));
    assert_eq!(sweep(&store, 31 * DAY).await, 1);
    assert_eq!(stored(&store, 1).await, None);
}

async fn a_later_schema_is_left_alone(database: Database) {
    open(&database).await;
    database.execute("INSERT INTO noughts_schema VALUES (99)").await;
    let why = Store::open(&database.address).await.err().unwrap();
    assert!(format!("{why:#}").contains("its schema is version 99"), "{why:#}");
}
