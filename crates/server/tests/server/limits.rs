//! Each limit refuses, and says which it is.

use std::time::Duration;

use futures_util::SinkExt;
use noughts_game::live::{Refusal, Request};
use noughts_game::referee::Player;
use tokio::time::{sleep, timeout};
use tungstenite::Message;

use crate::database::Database;
use crate::peer::{PATIENCE, Peer, seated, secret};
use crate::program::{Program, command, failure};

const CLASSIC: &str = "game=classic&you=x";

async fn server(flags: &[&str]) -> (Program, Database) {
    let database = Database::sqlite();
    (Program::start(&database, flags).await, database)
}

#[tokio::test]
async fn a_bad_message_closes_the_socket_with_its_cause() {
    let (server, _database) = server(&[]).await;
    let hello = |fields: String| Message::text(format!("hello secret={}&{CLASSIC}&{fields}", secret(1)));
    for (message, why) in [
        (Message::text("{}"), Refusal::Unreadable),
        (Message::text("ping"), Refusal::Unreadable),
        (Message::binary(vec![0xff]), Refusal::Unreadable),
        (hello("protocol=0".into()), Refusal::Outdated),
        (hello(format!("protocol=1&name={}", "a".repeat(21))), Refusal::NameTooLong),
        (hello(format!("protocol=1&name={}", "a".repeat(10_000))), Refusal::TooLarge),
    ] {
        let mut peer = Peer::connect(&server).await;
        peer.socket.send(message).await.unwrap();
        assert_eq!(peer.dismissal().await, why);
    }
}

#[tokio::test]
async fn a_limit_that_would_let_nobody_play_stops_the_start() {
    let database = Database::sqlite();
    for flag in
        ["--max-message=0", "--max-connections=0", "--rooms-per-hour=0", "--keep=0s", "--sweep-every=0s"]
    {
        let log = failure(&mut command(&database.address, &[flag])).await;
        assert!(log.contains("For no limit") || log.contains("For never"), "{log}");
    }
}

#[tokio::test]
async fn a_flood_is_dropped() {
    let (server, _database) = server(&["--messages-per-second", "2"]).await;
    let [mut maker, mut friend] = seated([&server; 2], "classic").await;
    for _ in 0..40 {
        maker.socket.feed(Message::text("ping")).await.unwrap();
    }
    maker.socket.flush().await.unwrap();
    assert_eq!(maker.dismissal().await, Refusal::TooFast);
    friend.until(|room| room.sitter(Player::One).unwrap().forfeits_at.is_some()).await;
}

#[tokio::test]
async fn a_client_that_talks_but_never_reads_is_dropped() {
    let (server, _database) = server(&["--messages-per-second", "1000"]).await;
    let [mut deaf, mut friend] = seated([&server; 2], "classic").await;
    let talk = async {
        while deaf.socket.send(Message::text("ping")).await.is_ok() {
            sleep(Duration::from_millis(20)).await;
        }
    };
    let notice = friend.until(|room| room.sitter(Player::One).unwrap().forfeits_at.is_some());
    timeout(PATIENCE, async { tokio::join!(talk, notice) }).await.unwrap();
}

#[tokio::test]
async fn a_silent_client_is_dropped_but_not_one_that_answers_pings() {
    let (server, _database) = server(&[]).await;
    let [_silent, mut friend] = seated([&server; 2], "classic").await;
    friend.until(|room| room.sitter(Player::One).unwrap().forfeits_at.is_some()).await;
    assert_eq!(friend.room().sitter(Player::Two).unwrap().forfeits_at, None);
}

#[tokio::test]
async fn an_address_makes_rooms_only_so_fast() {
    let (server, _database) = server(&["--rooms-per-hour", "1"]).await;
    Peer::hello(&server, 1, CLASSIC).await.state().await;
    assert_eq!(Peer::hello(&server, 2, CLASSIC).await.dismissal().await, Refusal::TooManyRooms);
}

/// Each pupil makes eight rooms and eight typing mistakes, with no pause at all.
#[tokio::test]
async fn a_class_of_30_is_not_locked_out() {
    let (server, _database) = server(&[]).await;
    let pupil = async |number: u8| {
        for room in 0..8 {
            assert_eq!(
                Peer::hello(&server, number, "room=222222").await.dismissal().await,
                Refusal::UnknownRoom
            );
            Peer::hello(&server, number * 8 + room, CLASSIC).await.state().await;
        }
    };
    futures_util::future::join_all((0..30).map(pupil)).await;
}

#[tokio::test]
async fn guessing_from_many_addresses_shuts_out_all_but_the_seated() {
    let (server, _database) =
        server(&["--all-wrong-codes-per-hour", "2", "--proxy-header", "x-real-ip"]).await;
    let code = Peer::hello(&server, 1, CLASSIC).await.state().await.code.to_string();
    let origin = format!("http://127.0.0.1:{}", server.port);
    for (address, guess, why) in [
        ("192.0.2.1", "222222", Refusal::UnknownRoom),
        ("192.0.2.2", "333333", Refusal::UnknownRoom),
        ("192.0.2.3", "444444", Refusal::TooManyCodes),
        ("192.0.2.4", &code, Refusal::TooManyCodes),
    ] {
        let mut peer =
            Peer::connect_with(&server, &[("origin", &origin), ("x-real-ip", address)]).await.unwrap();
        peer.send(&format!("hello protocol=1&secret={}&room={guess}", secret(2))).await;
        assert_eq!(peer.dismissal().await, why);
    }
    assert_eq!(Peer::hello(&server, 1, &format!("room={code}")).await.state().await.code.to_string(), code);
}

#[tokio::test]
async fn guessing_codes_shuts_out_all_but_the_seated() {
    let (server, _database) = server(&["--wrong-codes-per-hour", "1"]).await;
    let code = Peer::hello(&server, 1, CLASSIC).await.state().await.code;
    assert_eq!(Peer::hello(&server, 2, "room=222222").await.dismissal().await, Refusal::UnknownRoom);
    for guess in ["room=333333".into(), format!("room={code}")] {
        assert_eq!(Peer::hello(&server, 2, &guess).await.dismissal().await, Refusal::TooManyCodes);
    }
    Peer::enter(&server, 1, code).await;
}

#[tokio::test]
async fn a_full_room_still_lets_its_players_in() {
    let (server, _database) = server(&["--max-watchers", "1"]).await;
    let [maker, _friend] = seated([&server; 2], "classic").await;
    let code = maker.room().code;
    let mut watcher = Peer::enter(&server, 3, code).await;
    assert_eq!(Peer::hello(&server, 4, &format!("room={code}")).await.dismissal().await, Refusal::FullRoom);
    Peer::enter(&server, 2, code).await.ask(Request::Resign).await;
    watcher.until(|room| room.referee.outcome().is_some()).await;
}

#[tokio::test]
async fn connections_are_limited_by_address_and_in_all() {
    for (flag, why) in [
        ("--max-connections", Refusal::ServerFull),
        ("--connections-per-address", Refusal::TooManyConnections),
        ("--connections-per-minute", Refusal::TooManyConnections),
    ] {
        let (server, _database) = server(&[flag, "2"]).await;
        let _peers = seated([&server; 2], "classic").await;
        assert_eq!(Peer::connect(&server).await.dismissal().await, why);
    }
}

#[tokio::test]
async fn a_proxy_s_header_counts_only_when_a_flag_says_so() {
    for flags in [&[][..], &["--proxy-header", "x-real-ip"]] {
        let limited =
            [flags, &["--connections-per-address", "1", "--allow-origin", "http://site.test"]].concat();
        let (server, _database) = server(&limited).await;
        let from = async |address| {
            Peer::connect_with(&server, &[("origin", "http://site.test"), ("x-real-ip", address)])
                .await
                .unwrap()
        };
        let (_first, mut second) = (from("192.0.2.1").await, from("192.0.2.2").await);
        second.send("nonsense").await;
        let expected = if flags.is_empty() { Refusal::TooManyConnections } else { Refusal::Unreadable };
        assert_eq!(second.refusal().await, expected);
    }
}

#[tokio::test]
async fn a_socket_must_come_from_our_own_origin_or_a_listed_one() {
    let (server, _database) = server(&["--allow-origin", "https://Site.test/path/"]).await;
    assert!(Peer::connect_with(&server, &[("origin", "https://site.test")]).await.is_ok());
    for headers in [
        &[][..],
        &[("origin", "null")],
        &[("origin", "http://site.test")],
        &[("origin", "http://127.0.0.1:1")],
    ] {
        let Err(tungstenite::Error::Http(response)) = Peer::connect_with(&server, headers).await else {
            panic!("{headers:?} was let in")
        };
        assert_eq!(response.status(), 403);
    }
}
