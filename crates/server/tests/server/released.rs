//! Databases that a release wrote.

use std::os::unix::fs::MetadataExt;
use std::path::Path;

use noughts_game::live::{Code, Request, Waits};
use noughts_game::referee::{Offer, Player};

use crate::browser::{Browser, round};
use crate::database::{Database, on_both_stores};
use crate::menu::{open, seat};
use crate::peer::{Peer, play};
use crate::program::Program;

on_both_stores!(schema_1_opens_whole_and_takes_copies);

/// The fixtures were written by 3d6ee27, which was told to keep rooms for 90 years. Owners 1 and 2 are in their second
/// round of one room, and owner 3 waits in another. Owner 5 has resigned a third round, and 4 offers the next. Owners 6
/// and 7 have a clock running. One more room has expired.
async fn schema_1_opens_whole_and_takes_copies(database: Database) {
    if database.is_sqlite() {
        std::fs::create_dir(Path::new(&database.address).parent().unwrap()).unwrap();
        std::fs::write(&database.address, include_bytes!("../fixtures/schema-1.sqlite")).unwrap();
    } else {
        database.execute(include_str!("../fixtures/schema-1.postgres.sql")).await;
    }
    let expiry = "SELECT expires_at / 86400000 FROM noughts_rooms WHERE code = 'YHFKX3'";
    let before = database.number_in_rooms(expiry).await;
    let server = Program::start(&database, &[]).await;
    assert_eq!(database.number_in_rooms(expiry).await - before, 365 - 30);
    if database.is_sqlite() {
        let mode = |ending| Path::new(&format!("{}{ending}", database.address)).metadata().unwrap().mode();
        assert_eq!(["", "-wal", "-shm"].map(|ending| mode(ending) & 0o777), [0o600; 3]);
    }
    for (stage, rooms) in [(1, 1), (3, 3)] {
        let count = format!("SELECT count(*) FROM noughts_rooms WHERE stage = {stage}");
        assert_eq!(database.number_in_rooms(&count).await, rooms);
    }
    let [playing, waiting] = ["YHFKX3", "FX2QLL"].map(|code| Code::parse(code).unwrap());
    // The second player starts the second round, and has done so.
    let mut peers = [Peer::enter(&server, 1, playing).await, Peer::enter(&server, 2, playing).await];
    let room = peers[0].room();
    assert_eq!([peers[0].you, peers[1].you], [Some(Player::One), Some(Player::Two)]);
    assert_eq!((room.round, room.referee.score().wins, peers[0].moves().as_str()), (2, [1, 0], "5"));
    assert_eq!(
        [Player::One, Player::Two].map(|player| &room.sitter(player).unwrap().name),
        ["Annabel", "Boris"]
    );
    play(&mut peers, &[1, 9]).await;
    let alone = Peer::enter(&server, 3, waiting).await;
    assert_eq!((alone.you, alone.room().has_free_seat()), (Some(Player::One), true));
    assert_eq!(alone.room().sitter(Player::One).unwrap().name, "熊");
    let resigned = Code::parse("M5WLYW").unwrap();
    let (room, rounds) = open(&server, seat(5, resigned)).await;
    let score = room.referee.score();
    assert_eq!((score.wins, score.draws, room.waits(Player::Two)), ([1, 1], 1, Waits::You));
    assert_eq!((room.scores().len(), rounds), (1, Vec::new()));
    let mut back = Peer::enter(&server, 5, resigned).await;
    back.ask(Request::Offer(Offer::NextRound)).await;
    back.until(|room| room.round == 4).await;
    let timed = Code::parse("6XMFXM").unwrap();
    let mut peers = [Peer::enter(&server, 6, timed).await, Peer::enter(&server, 7, timed).await];
    play(&mut peers, &[3]).await;
    assert_eq!(peers[1].moves(), "1-4-2-5-3", "the clock of a stopped server ran on");
    let mut restored = Browser::with(&server, &[round(1, 1)]).await.emptied();
    assert_eq!(restored.send(&server, &[]).await.lines, [round(1, 1).to_string()]);
}
