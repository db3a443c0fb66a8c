//! Rooms on one server, with either store.

use noughts_game::live::{FromServer, Refusal, Request, ToServer};
use noughts_game::referee::{Clock, Offer, Player};
use noughts_game::rules::Move;

use crate::database::{Database, on_both_stores};
use crate::peer::{Peer, play, seated, secret};
use crate::program::Program;

on_both_stores! {
    a_killed_server_keeps_every_confirmed_move_and_restarts_the_turn,
    a_refused_write_confirms_nothing,
    a_repeat_gets_the_state_and_changes_nothing,
    asking_twice_for_a_room_makes_one,
    two_who_press_at_once_get_one_seat_and_one_round,
    a_player_is_there_while_any_of_their_tabs_is,
    an_expired_room_says_so,
    stopping_is_clean_and_the_log_holds_no_secret_or_name,
}

async fn a_killed_server_keeps_every_confirmed_move_and_restarts_the_turn(database: Database) {
    let server = Program::start(&database, &[]).await;
    let mut peers = seated([&server; 2], "advanced&clock=100").await;
    play(&mut peers, &[1, 4, 2, 5]).await;
    server.kill().await;
    let killed_at = peers[0].now;
    let server = Program::start(&database, &[]).await;
    let mut back = Peer::enter(&server, 1, peers[0].room().code).await;
    back.until(|room| room.sitter(Player::Two).unwrap().forfeits_at.is_some()).await;
    assert_eq!((back.moves().as_str(), back.you), ("1-4-2-5", Some(Player::One)));
    let Clock::Running { deadline } = back.room().referee.clock() else { panic!("the clock has stopped") };
    assert!(deadline > killed_at + 100_000);
}

async fn a_refused_write_confirms_nothing(database: Database) {
    let server = Program::start(&database, &[]).await;
    let mut peers = seated([&server; 2], "classic").await;
    database.refuse("moves=5").await;
    peers[0].ask(Request::Move(Move(5))).await;
    assert_eq!((peers[0].refusal().await, peers[0].moves()), (Refusal::NotSaved, String::new()));
    peers[1].send("ping").await;
    assert!(peers[1].state().await.referee.record().is_empty());
    database.stop_refusing().await;
    play(&mut peers, &[5]).await;
}

async fn a_repeat_gets_the_state_and_changes_nothing(database: Database) {
    let server = Program::start(&database, &[]).await;
    let mut peers = seated([&server; 2], "four-in-a-row").await;
    let first_move = ToServer::Ask(peers[0].room().stamp(), Request::Move(Move(4))).text();
    play(&mut peers, &[4, 4]).await;
    let before = peers[0].room().clone();
    peers[0].send(&first_move).await;
    assert_eq!((peers[0].refusal().await, peers[0].room()), (Refusal::Late, &before));
    let mut stranger = Peer::enter(&server, 9, before.code).await;
    for (peer, why) in [(&mut stranger, Refusal::NoSeat), (&mut peers[1], Refusal::NotYourTurn)] {
        peer.ask(Request::Move(Move(1))).await;
        assert_eq!((peer.refusal().await, &peer.room().referee), (why, &before.referee));
    }
}

async fn asking_twice_for_a_room_makes_one(database: Database) {
    let server = Program::start(&database, &["--rooms-per-hour", "2"]).await;
    let wish = "game=pyramid&you=o&page=https://example.org/play/";
    let (mut first, mut again) = tokio::join!(Peer::hello(&server, 1, wish), Peer::hello(&server, 1, wish));
    let Some(FromServer::Invitation(invitation)) = first.receive().await else { panic!("no invitation") };
    let room = first.state().await;
    let (code, token) = (room.code, room.token.unwrap());
    assert_eq!(invitation.link, format!("https://example.org/play/#/live/{code}/{token}"));
    assert_eq!(again.receive().await, Some(FromServer::Invitation(invitation)));

    // The room becomes someone else's, so the same secret must find another code.
    database.execute("UPDATE noughts_rooms SET seats = 'key1=0', version = version + 1").await;
    let mut unlucky = Peer::hello(&server, 1, "game=classic&you=x").await;
    assert_ne!(unlucky.state().await.code, code);
}

async fn two_who_press_at_once_get_one_seat_and_one_round(database: Database) {
    let server = Program::start(&database, &[]).await;
    crate::several::race([&server; 2]).await;
}

async fn a_player_is_there_while_any_of_their_tabs_is(database: Database) {
    let server = Program::start(&database, &[]).await;
    let [mut maker, first_tab] = seated([&server; 2], "classic").await;
    let mut second_tab = Peer::enter(&server, 2, maker.room().code).await;
    drop(first_tab);
    second_tab.ask(Request::Offer(Offer::Restart)).await;
    assert_eq!(maker.state().await.sitter(Player::Two).unwrap().forfeits_at, None);
    drop(second_tab);
    assert!(maker.state().await.sitter(Player::Two).unwrap().forfeits_at.is_some());
}

async fn an_expired_room_says_so(database: Database) {
    let server = Program::start(&database, &["--keep", "1s", "--sweep-every", "1ms"]).await;
    let [maker, _friend] = seated([&server; 2], "classic").await;
    let room = format!("room={}", maker.room().code);
    assert_eq!(maker.dismissal().await, Refusal::ExpiredRoom);
    assert_eq!(Peer::hello(&server, 1, &room).await.dismissal().await, Refusal::ExpiredRoom);
    assert_eq!(Peer::hello(&server, 1, "room=222222").await.dismissal().await, Refusal::UnknownRoom);
}

async fn stopping_is_clean_and_the_log_holds_no_secret_or_name(database: Database) {
    let server = Program::start(&database, &["--log", "trace"]).await;
    let mut peers = seated([&server; 2], "classic").await;
    database.refuse("moves=5").await;
    peers[0].ask(Request::Move(Move(5))).await;
    peers[0].refusal().await;
    let [mut maker, _] = peers;
    let ((status, log), ()) = tokio::join!(server.stop(), async { while maker.receive().await.is_some() {} });
    assert!(status.success() && log.contains("the database failed") && log.contains("stopped"), "{log}");
    assert!(
        [&secret(1), &secret(2), "Annabel", "Boris"].iter().all(|private| !log.contains(private)),
        "{log}"
    );
}
