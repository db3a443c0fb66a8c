//! The menu's request, and the past rounds and the time that it settles.

use std::time::Instant;

use noughts_game::live::friends::{Inquiry, Report, SeatInquiry, Standing};
use noughts_game::live::{Code, PastRound, Refusal, Request, RoomState, Secret, Waits};
use noughts_game::referee::{Clock, Concession, Offer, Player};
use noughts_game::rules::{Mark, Move};

use crate::database::{Database, on_both_stores};
use crate::peer::{Peer, play, seated};
use crate::program::{Program, Servers, eventually};

on_both_stores! {
    it_tells_who_waits_and_makes_nobody_present,
    it_delivers_a_move_once_and_only_if_it_is_saved,
    the_last_50_rounds_outlast_the_server,
    time_that_ran_out_in_an_empty_room_is_settled_when_it_is_read,
    an_empty_room_s_clock_gets_back_the_time_that_no_server_ran,
}

pub fn seat(owner: u8, code: Code) -> SeatInquiry {
    SeatInquiry { code, secret: Secret::from_bytes([owner; 16]), after: 0, unsent: None }
}

pub async fn report(server: &Program, inquiry: Inquiry) -> Report {
    let (_, body) = server.post("/friends", "origin: http://localhost\r\n", &inquiry.text()).await;
    let text = String::from_utf8(body).unwrap();
    Report::parse(&text).expect(&text)
}

pub async fn standing(server: &Program, seat: SeatInquiry) -> Standing {
    report(server, Inquiry { seats: vec![seat], push: None }).await.rooms.pop().unwrap().1
}

pub async fn open(server: &Program, seat: SeatInquiry) -> (RoomState, Vec<PastRound>) {
    match standing(server, seat).await {
        Standing::Open { room, rounds, .. } => (*room, rounds),
        gone => panic!("{gone:?}"),
    }
}

/// Gives the room once both are known to have gone.
async fn leave(server: &Program, peers: [Peer; 2]) -> RoomState {
    let code = peers[0].room().code;
    drop(peers);
    let room = async || open(server, seat(1, code)).await.0;
    eventually(async || {
        let room = room().await;
        Player::BOTH.into_iter().all(|player| room.is_away(player))
    })
    .await;
    room().await
}

async fn it_tells_who_waits_and_makes_nobody_present(database: Database) {
    let servers = Servers::start(&database, &["--wrong-codes-per-hour", "1"]).await;
    let [first, second] = servers.pair();
    let mut peers = seated([first, second], "classic").await;
    play(&mut peers, &[5]).await;
    let room = leave(first, peers).await;
    let expired = Peer::hello(first, 4, "game=classic&you=x").await.state().await.code;
    // With a new version, or the write that notes the maker's leaving could undo it.
    let expire = "UPDATE noughts_rooms SET expires_at = 1, version = version + 1";
    database.execute(&format!("{expire} WHERE code = '{expired}'")).await;
    let unknown = Code::parse("222222").unwrap();
    let seats =
        vec![seat(3, room.code), seat(3, unknown), seat(4, expired), seat(2, room.code), seat(2, room.code)];
    let gone = Standing::Gone(Refusal::UnknownRoom);
    let theirs = Standing::Open { room: Box::new(room.clone()), you: Player::Two, rounds: Vec::new() };
    assert_eq!(
        report(second, Inquiry { seats, push: None }).await.rooms,
        [(room.code, gone.clone()), (unknown, gone.clone()), (expired, gone), (room.code, theirs)]
    );
    assert_eq!(Player::BOTH.map(|you| room.waits(you)), [Waits::Friend, Waits::You]);
    assert_eq!(open(first, seat(1, room.code)).await.0, room, "asking changed the room");
    assert_eq!(report(first, Inquiry::default()).await.rooms, []);
    // Seats that have gone are no guesses.
    Peer::enter(second, 9, room.code).await;
}

async fn it_delivers_a_move_once_and_only_if_it_is_saved(database: Database) {
    let servers = Servers::start(&database, &[]).await;
    let [first, second] = servers.pair();
    let [maker, mut friend] = seated([first; 2], "classic").await;
    let unsent = Some((maker.room().stamp(), Request::Move(Move(5))));
    let asked = SeatInquiry { unsent, ..seat(1, maker.room().code) };
    drop(maker);
    database.refuse("moves=5").await;
    assert!(open(second, asked.clone()).await.0.referee.record().is_empty());
    database.stop_refusing().await;
    for _ in 0..2 {
        assert_eq!(open(second, asked.clone()).await.0.referee.record().moves_text(), "5");
    }
    friend.until(|room| room.referee.record().len() == 1).await;
}

async fn the_last_50_rounds_outlast_the_server(database: Database) {
    let server = Program::start(&database, &["--messages-per-second", "1000"]).await;
    let mut peers = seated([&server; 2], "classic").await;
    let code = peers[0].room().code;
    for round in 1..=52 {
        peers[0].ask(Request::Resign).await;
        for peer in &mut peers {
            peer.until(|room| room.results() == round).await;
            peer.ask(Request::Offer(Offer::NextRound)).await;
        }
        for peer in &mut peers {
            peer.until(|room| room.round == round + 1).await;
        }
    }
    // A round is kept in the commit that ends it, or not at all.
    database.refuse("conceded=resigned").await;
    peers[0].ask(Request::Resign).await;
    assert_eq!(peers[0].refusal().await, Refusal::NotSaved);
    server.kill().await;
    assert_eq!(database.number_in_rooms("SELECT count(*) FROM noughts_rounds").await, 50);
    let server = Program::start(&database, &[]).await;
    for (after, first) in [(0, 3), (49, 50), (52, 53)] {
        let (_, rounds) = open(&server, SeatInquiry { after, ..seat(2, code) }).await;
        assert_eq!(rounds.iter().map(|round| round.number).collect::<Vec<_>>(), Vec::from_iter(first..=52));
        assert!(
            rounds.iter().all(|round| matches!(round.referee.conceded(), Some((_, Concession::Resigned))))
        );
    }
}

/// Gives the room, and X's deadline in it.
async fn desert_a_timed_round(server: &Program) -> (Code, u64) {
    let mut peers = seated([server; 2], "four-in-a-row&time=10").await;
    play(&mut peers, &[1, 2]).await;
    let room = leave(server, peers).await;
    (room.code, deadline(&room))
}

fn deadline(room: &RoomState) -> u64 {
    let Clock::Running { deadline } = room.referee.clock() else { panic!("the clock has stopped") };
    deadline
}

async fn time_that_ran_out_in_an_empty_room_is_settled_when_it_is_read(database: Database) {
    let server = Program::start(&database, &[]).await;
    let (code, deadline) = desert_a_timed_round(&server).await;
    let past = deadline - 3_600_000;
    database
        .execute(&format!("UPDATE noughts_rooms SET state = replace(state, '{deadline}', '{past}')"))
        .await;
    let (room, rounds) = open(&server, seat(2, code)).await;
    let lost = Some((Mark::X, Concession::OutOfTime));
    assert_eq!((room.referee.conceded(), rounds.len(), rounds[0].referee.conceded()), (lost, 1, lost));
}

async fn an_empty_room_s_clock_gets_back_the_time_that_no_server_ran(database: Database) {
    let server = Program::start(&database, &[]).await;
    let (code, before) = desert_a_timed_round(&server).await;
    server.kill().await;
    let killed_at = Instant::now();
    eventually(async || killed_at.elapsed().as_millis() >= 300).await;
    let server = Program::start(&database, &[]).await;
    let reported = deadline(&open(&server, seat(1, code)).await.0);
    assert!(reported >= before + 300, "{before} became {reported}");
    assert!(deadline(Peer::enter(&server, 1, code).await.room()) >= reported);
}
