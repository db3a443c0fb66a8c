//! Rooms that expire, and rooms that make way.

use noughts_game::live::{Code, Refusal};
use noughts_server::store::{Row, Stage, Store, Write};

use crate::database::{Database, on_both_stores};
use crate::peer::{Peer, play, seated};
use crate::program::{Program, eventually};

on_both_stores! {
    thousands_are_swept_and_their_space_comes_back,
    in_a_full_server_the_unjoined_go_first_and_the_played_never,
    an_address_makes_way_only_with_its_own_rooms,
}

const CLASSIC: &str = "game=classic&you=x";
const UNSWEPT: &str = "SELECT count(*) FROM noughts_rooms WHERE state <> ''";

/// Stores rooms that have just expired.
async fn fill(database: &Database, count: u64) {
    let (store, _) = Store::open(&database.address).await.unwrap();
    let expires_at = store.load(&[]).await.unwrap().1.now;
    let write = |number| {
        let (code, state) = (Code::from_bits(number), "name1=Zebedee&".repeat(40));
        Write::new(Row { code, version: 1, expires_at, state, seats: String::new() }, Stage::Played)
    };
    store.save((0..count).map(write).collect()).await.unwrap();
}

fn holds_a_name(database: &Database) -> bool {
    database.dump().windows(7).any(|bytes| bytes == b"Zebedee")
}

async fn thousands_are_swept_and_their_space_comes_back(database: Database) {
    fill(&database, 2_000).await;
    let size = || std::fs::metadata(&database.address).map_or(0, |file| file.len());
    let before = size();
    let server = Program::start(&database, &[]).await;
    play(&mut seated([&server; 2], "classic").await, &[1, 4]).await;
    eventually(async || database.number_in_rooms(UNSWEPT).await == 1).await;
    eventually(async || size() <= before / 4 && !holds_a_name(&database)).await;
}

#[tokio::test]
async fn names_that_a_reader_kept_in_the_log_go_once_it_has_left() {
    let database = Database::sqlite();
    fill(&database, 10).await;
    database.execute("UPDATE noughts_rooms SET expires_at = expires_at * 2").await;
    let server = Program::start(&database, &["--sweep-every", "20ms"]).await;
    let reader = rusqlite::Connection::open(&database.address).unwrap();
    reader.execute_batch("BEGIN").unwrap();
    assert_eq!(reader.query_row(UNSWEPT, [], |row| row.get(0)), Ok(10));
    database.execute("UPDATE noughts_rooms SET expires_at = expires_at / 2").await;
    eventually(async || database.number_in_rooms(UNSWEPT).await == 0).await;
    // Some heartbeats on, the server has tried to empty the log, and has found the reader there.
    for _ in 0..3 {
        let beat = async || database.number_in_rooms("SELECT beat_at FROM noughts_pulse").await;
        let last = beat().await;
        eventually(async || beat().await > last).await;
    }
    play(&mut seated([&server; 2], "classic").await, &[1, 4]).await;
    drop(reader);
    eventually(async || !holds_a_name(&database)).await;
}

async fn in_a_full_server_the_unjoined_go_first_and_the_played_never(database: Database) {
    let server = Program::start(&database, &["--max-rooms", "3"]).await;
    let pair = async |maker| Peer::pair([&server; 2], [maker, maker + 1], "classic").await;
    let played = async |maker| play(&mut pair(maker).await, &[1, 4, 2, 5, 3]).await;
    let is_there = async |code: Code| {
        let select = format!("{UNSWEPT} AND code = '{code}'");
        database.number_in_rooms(&select).await == 1
    };
    played(10).await;
    let joined = pair(20).await[0].room().code;
    let mut unjoined = Peer::hello(&server, 30, CLASSIC).await;
    unjoined.state().await;
    let (refusal, ()) = tokio::join!(unjoined.dismissal(), played(40));
    assert_eq!((refusal, is_there(joined).await), (Refusal::ExpiredRoom, true));
    played(50).await;
    assert!(!is_there(joined).await);
    assert_eq!(Peer::hello(&server, 60, CLASSIC).await.dismissal().await, Refusal::ServerFull);
    assert_eq!(database.number_in_rooms(UNSWEPT).await, 3);
}

async fn an_address_makes_way_only_with_its_own_rooms(database: Database) {
    let flags = ["--rooms-per-address", "2", "--max-rooms", "6"];
    let server = Program::start(&database, &flags).await;
    let other = Peer::hello(&server, 9, CLASSIC).await.state().await.code;
    database.execute("UPDATE noughts_rooms SET maker = -1").await;
    let first = Peer::hello(&server, 10, CLASSIC).await.state().await.code;
    for maker in [20, 30] {
        play(&mut Peer::pair([&server; 2], [maker, maker + 1], "classic").await, &[1, 4, 2, 5, 3]).await;
    }
    assert_eq!(
        Peer::hello(&server, 10, &format!("room={first}")).await.dismissal().await,
        Refusal::ExpiredRoom
    );
    // The count is in the database, so a restart does not forget it.
    server.kill().await;
    let server = Program::start(&database, &flags).await;
    assert_eq!(Peer::hello(&server, 40, CLASSIC).await.dismissal().await, Refusal::TooManyRooms);
    Peer::enter(&server, 9, other).await;
    server.kill().await;
    let roomy = Program::start(&database, &flags[..2]).await;
    Peer::hello(&roomy, 40, CLASSIC).await.state().await;
}
