//! A room as two friends: its life, its ending, its devices and its watchers. With PostgreSQL, on two servers.

use noughts_game::live::friends::{Inquiry, PushChange, SeatInquiry, Standing, Subscription};
use noughts_game::live::{Refusal, Request, Token};
use noughts_game::referee::Player;
use noughts_game::rules::Move;

use crate::database::{Database, on_both_stores};
use crate::menu::{report, seat, standing};
use crate::peer::{Peer, play, seated};
use crate::program::{Servers, eventually};

on_both_stores! {
    a_room_lasts_a_year_from_a_player_s_last_use,
    an_invitation_can_be_cancelled_and_a_joiner_turned_away,
    removing_a_friend_tells_them_and_erases_everything,
    a_link_to_a_seat_adds_one_device_and_displaces_nobody,
    watchers_are_counted_and_a_code_alone_shows_no_names,
    a_ninth_tab_displaces_the_first_for_good,
}

const CLASSIC: &str = "game=classic&you=x";
const DAY: i64 = 24 * 3_600_000;

async fn a_room_lasts_a_year_from_a_player_s_last_use(database: Database) {
    let servers = Servers::start(&database, &[]).await;
    let mut peers = seated(servers.pair(), "classic").await;
    let now = peers[0].now.cast_signed();
    let days_left =
        async || (database.number_in_rooms("SELECT expires_at FROM noughts_rooms").await - now) / DAY;
    assert_eq!(days_left().await, 365);
    database
        .execute(&format!("UPDATE noughts_rooms SET expires_at = expires_at - 100 * CAST({DAY} AS BIGINT)"))
        .await;
    let watcher = Peer::enter(servers.pair()[0], 3, peers[0].room().code).await;
    assert_eq!((watcher.room().watchers, days_left().await), (1, 265));
    play(&mut peers, &[5]).await;
    assert_eq!(days_left().await, 365);
}

async fn an_invitation_can_be_cancelled_and_a_joiner_turned_away(database: Database) {
    let servers = Servers::start(&database, &[]).await;
    let [first, second] = servers.pair();
    let mut maker = Peer::hello(first, 5, CLASSIC).await;
    let room = maker.state().await.clone();
    let visitor = Peer::enter(second, 6, room.code).await;
    let cancel = SeatInquiry { unsent: Some((room.stamp(), Request::Cancel)), ..seat(5, room.code) };
    assert_eq!(standing(first, cancel).await, Standing::Gone(Refusal::Cancelled));
    let late = Peer::hello(second, 7, &format!("room={}&token={}", room.code, room.token.unwrap())).await;
    for peer in [maker, visitor, late] {
        assert_eq!(peer.dismissal().await, Refusal::Cancelled);
    }

    let [mut maker, joiner] = seated([first, second], "classic").await;
    let code = maker.room().code;
    maker.ask(Request::TurnAway).await;
    assert_eq!(
        (maker.dismissal().await, joiner.dismissal().await),
        (Refusal::Cancelled, Refusal::TurnedAway)
    );
    assert_eq!(Peer::hello(first, 2, &format!("room={code}")).await.dismissal().await, Refusal::TurnedAway);
}

async fn removing_a_friend_tells_them_and_erases_everything(database: Database) {
    let push_service = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let host = push_service.local_addr().unwrap().to_string();
    let servers = Servers::start(&database, &["--push-host", &host]).await;
    let [first, second] = servers.pair();
    let mut peers = seated([first, second], "classic").await;
    play(&mut peers, &[1, 4, 2, 5, 3]).await;
    let code = peers[0].room().code;
    // The key is P-256's generator.
    let p256dh =
        "BGsX0fLhLEJH-Lzm5WOkQPJ3A32BLeszoPShOUXYmMKWT-NC4v4af5uO5-tKfA-eFivOM1drMV7Oy7ZAaDe_UfU".into();
    let subscription =
        Subscription { endpoint: format!("https://{host}/doorbell"), p256dh, auth: "A".repeat(22) };
    let inquiry = Inquiry { seats: vec![seat(2, code)], push: Some(PushChange::On(subscription)) };
    let key = report(first, inquiry).await.push_key;
    assert!(
        key.is_some() && key == report(second, Inquiry::default()).await.push_key,
        "all servers have one key"
    );
    let stored = || {
        let dump = database.dump();
        ["Annabel", "Boris", "doorbell", "1-4-2-5-3"]
            .map(|text| dump.windows(text.len()).any(|at| at == text.as_bytes()))
    };
    assert_eq!(stored(), [true; 4]);
    let [mut maker, friend] = peers;
    maker.ask(Request::Remove).await;
    assert_eq!((maker.dismissal().await, friend.dismissal().await), (Refusal::Parted, Refusal::Removed));
    assert_eq!(standing(second, seat(2, code)).await, Standing::Gone(Refusal::Removed));
    eventually(async || stored() == [false; 4]).await;
}

async fn a_link_to_a_seat_adds_one_device_and_displaces_nobody(database: Database) {
    let servers = Servers::start(&database, &["--max-watchers", "0", "--wrong-codes-per-hour", "0"]).await;
    let [first, second] = servers.pair();
    let mut maker = Peer::hello(first, 1, CLASSIC).await;
    let room = maker.state().await.clone();
    let with = |token: Token| format!("room={}&token={token}", room.code);
    let mut friend = Peer::hello(second, 2, &with(room.token.unwrap())).await;
    friend.state().await;
    friend.ask(Request::Join("Boris".into())).await;
    maker.until(|room| !room.has_free_seat()).await;
    let token = Token(77);
    maker.ask(Request::Invite(token)).await;
    maker.until(|room| room.sitter(Player::Two).unwrap().seat_link.is_some()).await;
    let mut rivals = [Peer::hello(first, 3, &with(token)).await, Peer::hello(second, 4, &with(token)).await];
    for rival in &mut rivals {
        rival.state().await;
    }
    for rival in &mut rivals {
        rival.ask(Request::Rejoin(token)).await;
    }
    for rival in &mut rivals {
        rival.until(|room| room.sitter(Player::Two).unwrap().seat_link.is_none()).await;
    }
    rivals.sort_by_key(|rival| rival.you.is_none());
    let [mut device, mut late] = rivals;
    assert_eq!((device.you, late.refusal().await, late.you), (Some(Player::Two), Refusal::UsedLink, None));
    for peer in [&mut maker, &mut friend] {
        peer.until(|room| room.seats.iter().flatten().any(|sitter| sitter.new_device == Some(Player::Two)))
            .await;
    }
    let mut peers = [maker, friend];
    play(&mut peers, &[1, 4, 2]).await;
    device.until(|room| room.referee.record().len() == 3).await;
    device.ask(Request::Move(Move(5))).await;
    peers[1].until(|room| room.referee.record().len() == 4).await;
}

async fn watchers_are_counted_and_a_code_alone_shows_no_names(database: Database) {
    let servers = Servers::start(&database, &[]).await;
    let [first, second] = servers.pair();
    let [mut maker, friend] = seated([first, second], "classic").await;
    let (code, token) = (maker.room().code, maker.room().token.unwrap());
    let name = |peer: &Peer| peer.room().sitter(Player::One).unwrap().name.clone();
    assert_eq!(name(&friend), "Annabel", "whoever came by the code sees names once seated");
    let guesser = Peer::enter(first, 3, code).await;
    assert_eq!((name(&guesser).as_str(), guesser.room().token), ("", None));
    let mut invited = Peer::hello(second, 4, &format!("room={code}&token={token}")).await;
    invited.state().await;
    assert_eq!(name(&invited), "Annabel");
    maker.until(|room| room.watchers == 2).await;
    drop(invited);
    maker.until(|room| room.watchers == 1).await;
}

async fn a_ninth_tab_displaces_the_first_for_good(database: Database) {
    let servers = Servers::start(&database, &[]).await;
    let [maker, _friend] = seated(servers.pair(), "classic").await;
    let mut tabs = Vec::new();
    for _ in 0..8 {
        tabs.push(Peer::enter(servers.pair()[0], 1, maker.room().code).await);
    }
    let why = maker.dismissal().await;
    assert!(why == Refusal::Displaced && why.is_final());
}
