//! Databases that a release wrote.

use std::path::Path;

use noughts_game::live::Code;
use noughts_game::referee::Player;

use crate::browser::{Browser, round};
use crate::database::{Database, on_both_stores};
use crate::peer::{Peer, play};
use crate::program::Program;

on_both_stores!(schema_1_opens_whole_and_takes_copies);

/// The fixtures were written by 3d6ee27, which was told to keep rooms for 90 years. Owners 1 and 2 are in their second
/// round of one room, and owner 3 waits in another.
async fn schema_1_opens_whole_and_takes_copies(database: Database) {
    if database.is_sqlite() {
        std::fs::create_dir(Path::new(&database.address).parent().unwrap()).unwrap();
        std::fs::write(&database.address, include_bytes!("../fixtures/schema-1.sqlite")).unwrap();
    } else {
        database.execute(include_str!("../fixtures/schema-1.postgres.sql")).await;
    }
    let server = Program::start(&database, &[]).await;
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
    let mut restored = Browser::with(&server, &[round(1, 1)]).await.emptied();
    assert_eq!(restored.send(&server, &[]).await.lines, [round(1, 1).to_string()]);
}
