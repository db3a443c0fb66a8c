//! PostgreSQL far away, stalled, restarted and replaced.

use std::time::Duration;

use noughts_game::live::{Code, Refusal, Request};
use noughts_game::rules::Move;
use noughts_progress::copy::{Answer, CopyRefusal};

use crate::browser::{Browser, round};
use crate::cluster::Cluster;
use crate::database::Database;
use crate::peer::{Peer, play, seated};
use crate::program::{Program, command, eventually};
use crate::proxy::Proxy;

async fn behind_proxy() -> (Program, Proxy) {
    let proxy = Proxy::start(&Database::postgres().await.address).await.unwrap();
    (Program::spawn(&mut command(&proxy.address, &[])).await, proxy)
}

/// The copies' connection comes back by itself, but maybe a moment after the rooms'.
async fn copies_come_back(server: &Program, browser: &mut Browser) {
    eventually(async || matches!(browser.offer(server, &[round(2, 1)]).await, Answer::Changes(_))).await;
    assert_eq!(browser.emptied().send(server, &[]).await.lines.len(), 2);
}

/// For a room whose moves were 1 and 4.
async fn the_game_goes_on(server: &Program, code: Code) {
    server.wait_for_health(true).await;
    let mut peers = [Peer::enter(server, 1, code).await, Peer::enter(server, 2, code).await];
    play(&mut peers, &[2, 5]).await;
    assert_eq!(peers[1].moves(), "1-4-2-5");
}

#[tokio::test]
#[ignore = "needs PostgreSQL, which scripts/test starts"]
async fn play_goes_on_with_a_database_700_ms_away() {
    let (server, proxy) = behind_proxy().await;
    proxy.delay(Duration::from_millis(700));
    let mut peers = seated([&server; 2], "classic").await;
    play(&mut peers, &[1, 4]).await;
    assert!(server.is_healthy().await);
}

#[tokio::test]
#[ignore = "needs PostgreSQL, which scripts/test starts"]
async fn a_stall_is_refused_leaves_nothing_behind_and_ends_by_itself() {
    let (server, proxy) = behind_proxy().await;
    let mut browser = Browser::with(&server, &[round(1, 1)]).await;
    let mut peers = seated([&server; 2], "classic").await;
    let room = format!("room={}", peers[0].room().code);
    proxy.stall(true);
    peers[0].ask(Request::Move(Move(5))).await;
    let turned_away = async |wish: &str| Peer::hello(&server, 3, wish).await.dismissal().await;
    let refusals =
        tokio::join!(peers[0].refusal(), turned_away(&room), turned_away("game=classic&you=x"), async {
            browser.offer(&server, &[]).await
        });
    let unavailable = Refusal::Unavailable;
    assert_eq!(
        refusals,
        (Refusal::NotSaved, unavailable, unavailable, Answer::Refused(CopyRefusal::Unavailable))
    );
    assert!(!server.is_healthy().await);
    for _ in 0..50 {
        assert_eq!(turned_away(&room).await, unavailable);
    }
    assert!(proxy.connections() <= 4 * 7, "each of four connections has at most seven attempts under way");
    proxy.stall(false);
    server.wait_for_health(true).await;
    // The refused move was already on its way, and may have got through after all. Sent again, it is played once.
    let code = peers[0].room().code;
    let mut peers = [Peer::enter(&server, 2, code).await, Peer::enter(&server, 1, code).await];
    peers[1].send("move at=1-1-0-0&move=5").await;
    let [friend, _] = &mut peers;
    friend.until(|room| room.referee.record().len() == 1).await;
    friend.ask(Request::Move(Move(1))).await;
    friend.until(|room| room.referee.record().moves_text() == "5-1").await;
    copies_come_back(&server, &mut browser).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL, which scripts/test installs"]
async fn a_restart_loses_nothing() {
    let cluster = Cluster::new().unwrap();
    cluster.start().unwrap();
    let server = Program::spawn(&mut command(&cluster.address(), &[])).await;
    let mut browser = Browser::with(&server, &[round(1, 1)]).await;
    let mut peers = seated([&server; 2], "classic").await;
    let code = peers[0].room().code;
    play(&mut peers, &[1, 4]).await;
    cluster.stop().unwrap();
    server.wait_for_health(false).await;
    assert_eq!(
        Peer::hello(&server, 1, &format!("room={code}")).await.dismissal().await,
        Refusal::Unavailable
    );
    cluster.start().unwrap();
    the_game_goes_on(&server, code).await;
    copies_come_back(&server, &mut browser).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL, which scripts/test installs"]
async fn of_several_hosts_the_primary_is_found_and_found_again() {
    let primary = Cluster::new().unwrap();
    primary.start().unwrap();
    let standby = primary.standby().unwrap();
    standby.start().unwrap();
    let address =
        format!("postgres://noughts@127.0.0.1:{},127.0.0.1:{}/postgres", standby.port, primary.port);
    let server = Program::spawn(&mut command(&address, &[])).await;
    let mut browser = Browser::with(&server, &[round(1, 1)]).await;
    let mut peers = seated([&server; 2], "classic").await;
    let code = peers[0].room().code;
    play(&mut peers, &[1, 4]).await;
    // A clean stop waits until the standby has everything.
    primary.run("pg_ctl stop --pgdata data --mode fast").unwrap();
    server.wait_for_health(false).await;
    standby.run("pg_ctl promote --pgdata data").unwrap();
    the_game_goes_on(&server, code).await;
    copies_come_back(&server, &mut browser).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL, which scripts/test starts"]
async fn a_refused_statement_is_logged_with_its_cause() {
    let database = Database::postgres().await;
    let mut server = Program::start(&database, &[]).await;
    database.execute("ALTER TABLE noughts_devices RENAME TO devices").await;
    Browser::default().offer(&server, &[round(1, 1)]).await;
    server.wait_for_log("42P01: relation \"noughts_devices\" does not exist").await;
    database.execute("ALTER TABLE noughts_rooms RENAME TO rooms").await;
    server.wait_for_log("42P01: relation \"noughts_rooms\" does not exist").await;
    server.wait_for_health(false).await;
}

/// As on a full disk, where the heartbeat still fits in its page.
#[tokio::test]
#[ignore = "needs PostgreSQL, which scripts/test starts"]
async fn a_failure_that_only_a_room_meets_lasts_until_a_room_can_be_written() {
    let database = Database::postgres().await;
    let mut server = Program::start(&database, &[]).await;
    let mut peers = seated([&server; 2], "classic").await;
    database.execute("ALTER TABLE noughts_rooms ADD CONSTRAINT refuse CHECK (false) NOT VALID").await;
    peers[0].ask(Request::Move(Move(5))).await;
    assert_eq!(peers[0].refusal().await, Refusal::NotSaved);
    // The second report comes seconds later, and is of the heartbeat's own row.
    for _ in 0..2 {
        server.wait_for_log("23514").await;
    }
    assert!(!server.is_healthy().await);
    database.stop_refusing().await;
    server.wait_for_health(true).await;
}
