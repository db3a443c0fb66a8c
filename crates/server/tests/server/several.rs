//! What only PostgreSQL does: servers that share rooms, and a connection that can break.

use std::net::TcpListener;

use noughts_game::live::friends::{Inquiry, PushChange, Subscription};
use noughts_game::live::{Phrase, Refusal, Request};
use noughts_game::referee::{Offer, Player};
use noughts_game::rules::Move;

use crate::database::Database;
use crate::menu::{report, seat};
use crate::peer::{Peer, play, seated};
use crate::program::{Program, command, eventually};

/// Any point on the curve will do. This is P-256's generator.
const BROWSER_KEY: &str =
    "BGsX0fLhLEJH-Lzm5WOkQPJ3A32BLeszoPShOUXYmMKWT-NC4v4af5uO5-tKfA-eFivOM1drMV7Oy7ZAaDe_UfU";

/// Two press Join at once, and then the players press Next round at once.
pub async fn race(servers: [&Program; 2]) {
    let mut maker = Peer::hello(servers[0], 1, "game=classic&you=x").await;
    let code = maker.state().await.code;
    let mut rivals = [Peer::enter(servers[0], 2, code).await, Peer::enter(servers[1], 3, code).await];
    for rival in &mut rivals {
        rival.ask(Request::Join(String::new())).await;
    }
    for rival in &mut rivals {
        rival.until(|room| !room.has_free_seat()).await;
    }
    rivals.sort_by_key(|rival| rival.you.is_none());
    let [friend, mut late] = rivals;
    assert_eq!((friend.you, late.refusal().await, late.you), (Some(Player::Two), Refusal::SeatTaken, None));
    let mut peers = [maker, friend];
    play(&mut peers, &[1, 4, 2, 5, 3]).await;
    for side in [0, 1, 0, 1] {
        peers[side].ask(Request::Offer(Offer::NextRound)).await;
    }
    for peer in &mut peers {
        peer.ask(Request::Say(Phrase::GoodLuck)).await;
    }
    late.until(|room| room.seats.iter().flatten().all(|sitter| sitter.remark.is_some())).await;
    assert_eq!((late.room().round, late.room().referee.offer()), (2, None));
}

#[tokio::test]
#[ignore = "needs PostgreSQL, which scripts/test starts"]
async fn a_race_between_servers_has_one_winner() {
    let database = Database::postgres().await;
    let (first, second) = tokio::join!(Program::start(&database, &[]), Program::start(&database, &[]));
    race([&first, &second]).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL, which scripts/test starts"]
async fn a_game_outlives_the_server_of_one_player() {
    let database = Database::postgres().await;
    let (first, second) = (Program::start(&database, &[]).await, Program::start(&database, &[]).await);
    let mut peers = seated([&first, &second], "classic").await;
    play(&mut peers, &[1, 4]).await;
    first.kill().await;
    peers[1].until(|room| room.sitter(Player::One).unwrap().forfeits_at.is_some()).await;
    peers[0] = Peer::enter(&second, 1, peers[1].room().code).await;
    play(&mut peers, &[2, 5, 3]).await;
    assert_eq!(peers[1].room().referee.score().wins, [1, 0]);
}

#[tokio::test]
#[ignore = "needs PostgreSQL, which scripts/test starts"]
async fn both_servers_agree_on_one_time_out() {
    let database = Database::postgres().await;
    let (first, second) = (Program::start(&database, &[]).await, Program::start(&database, &[]).await);
    let mut peers = seated([&first, &second], "advanced").await;
    play(&mut peers, &[1, 4, 2, 5]).await;
    let [x, o] = &mut peers;
    tokio::join!(x.state(), o.state());
    assert_eq!((x.moves().as_str(), x.room()), ("1-4-2-5-t", o.room()));
}

#[tokio::test]
#[ignore = "needs PostgreSQL, which scripts/test starts"]
async fn a_server_that_was_cut_off_catches_up() {
    let database = Database::postgres().await;
    let server = Program::start(&database, &[]).await;
    let mut peers = seated([&server; 2], "classic").await;
    // A write that it hears nothing of, as if made while it was away.
    let cut = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity
        WHERE datname = current_database() AND pid <> pg_backend_pid()";
    let write = "UPDATE noughts_rooms SET version = version + 1, state =
        replace(replace(state, 'moves=', 'moves=5'), 'version=' || version, 'version=' || version + 1)";
    database.execute(write).await;
    database.execute(cut).await;
    peers[1].until(|room| !room.referee.record().is_empty()).await;
    peers[1].ask(Request::Move(Move(1))).await;
    peers[0].until(|room| room.referee.record().len() == 2).await;
}

/// Each player has a push service that never answers, so a notification is one connection, and is not tried again.
#[tokio::test]
#[ignore = "needs PostgreSQL, which scripts/test starts"]
async fn a_move_sends_one_notification_though_both_servers_see_it() {
    let database = Database::postgres().await;
    let services = [(); 2].map(|()| TcpListener::bind("127.0.0.1:0").unwrap());
    services.iter().for_each(|service| service.set_nonblocking(true).unwrap());
    let hosts = services.each_ref().map(|service| service.local_addr().unwrap().to_string());
    let start = async || {
        let mut command = command(&database.address, &["--push-host", &hosts.join(",")]);
        // It sends nothing without a root to trust, and the machine may have none.
        Program::spawn(command.env("SSL_CERT_FILE", std::env::var("NOUGHTS_TEST_CERTIFICATE").unwrap())).await
    };
    let (first, second) = tokio::join!(start(), start());
    let mut peers = seated([&first, &second], "classic").await;
    for ((owner, peer), host) in (1..).zip(&mut peers).zip(&hosts) {
        let (endpoint, auth) = (format!("https://{host}/"), "A".repeat(22));
        let push = Some(PushChange::On(Subscription { endpoint, p256dh: BROWSER_KEY.into(), auth }));
        report(&first, Inquiry { seats: vec![seat(owner, peer.room().code)], push }).await;
        peer.ask(Request::Hidden(true)).await;
        // Hiding has no answer, but is saved no later than what follows it.
        peer.ask(Request::Say(Phrase::Bye)).await;
    }
    for peer in &mut peers {
        peer.until(|room| room.seats.iter().flatten().all(|sitter| sitter.remark.is_some())).await;
    }
    // A server sends in order, so a repeat of the other's notification would come before its own.
    let mut calls = Vec::new();
    for (mover, cell) in [(0, 1), (1, 4), (0, 2)] {
        peers[mover].ask(Request::Move(Move(cell))).await;
        for peer in &mut peers {
            peer.until(|room| room.referee.record().len() > calls.len()).await;
        }
        eventually(async || services[1 - mover].accept().map(|call| calls.push(call)).is_ok()).await;
    }
    assert!(services.iter().all(|service| service.accept().is_err()), "a player was notified twice");
}
