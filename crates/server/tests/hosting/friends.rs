//! The web's side of friends: who may make the menu's request, and invitations.

use noughts_game::address::LiveAddress;
use noughts_game::live::friends::{LONGEST, MOST_SEATS};
use noughts_game::live::{Code, FromServer, Refusal, Request};

use crate::peer::{Peer, seated, secret};
use crate::program::Program;
use crate::server;

async fn inquire(server: &Program, origin: &str, body: &str) -> (String, String) {
    let (head, body) = server.post("/friends", &format!("origin: {origin}\r\n"), body).await;
    (head, String::from_utf8(body).unwrap())
}

async fn invitation(peer: &mut Peer) -> String {
    loop {
        if let FromServer::Invitation(invitation) = peer.receive().await.unwrap() {
            return invitation.link;
        }
    }
}

#[tokio::test]
async fn only_our_own_page_and_a_listed_site_s_can_read_a_report() {
    let (server, _database) = server(&["--allow-origin", "https://site.test"]).await;
    for origin in ["http://localhost", "https://site.test"] {
        let (head, body) = inquire(&server, origin, "").await;
        assert!(head.contains(&format!("access-control-allow-origin: {origin}\r\n")), "{head}");
        assert!(head.contains("no-store") && body.starts_with("report "), "{head}{body}");
    }
    let (head, _) = inquire(&server, "https://other.test", "").await;
    assert!(head.starts_with("http/1.1 403") && !head.contains("access-control"), "{head}");
}

#[tokio::test]
async fn a_bad_inquiry_is_refused_by_name() {
    let (server, _database) = server(&[]).await;
    let too_many = format!("seat room=222222&secret={}\n", secret(1)).repeat(MOST_SEATS + 1);
    for (body, why) in [
        ("{}".into(), "unreadable"),
        ("seat room=222222".into(), "unreadable"),
        (too_many, "too-large"),
        ("\n".repeat(LONGEST + 1), "too-large"),
    ] {
        assert_eq!(inquire(&server, "http://localhost", &body).await.1, format!("refused why={why}"));
    }
}

#[tokio::test]
async fn an_address_may_ask_only_so_often() {
    let (server, _database) = server(&["--inquiries-per-minute", "1"]).await;
    assert!(inquire(&server, "http://localhost", "").await.1.starts_with("report "));
    assert_eq!(inquire(&server, "http://localhost", "").await.1, "refused why=too-many-connections");
}

#[tokio::test]
async fn a_player_s_invitations_carry_their_tokens() {
    let (server, _database) = server(&[]).await;
    let mut maker = Peer::hello(&server, 1, "game=classic&you=x&page=https://example.org/").await;
    let link = invitation(&mut maker).await;
    let room = maker.state().await;
    let (code, token) = (room.code, room.token.unwrap());
    assert_eq!(link, format!("https://example.org/#/live/{code}/{token}"));
    maker.ask(Request::Link(LiveAddress::Seat(code, token))).await;
    assert_eq!(invitation(&mut maker).await, format!("https://example.org/#/live/{code}/seat/{token}"));
}

#[tokio::test]
async fn a_qr_code_is_drawn_only_for_a_player_and_for_their_own_room() {
    let (server, _database) = server(&[]).await;
    let [mut maker, _friend] = seated([&server; 2], "classic").await;
    let (code, token) = (maker.room().code, maker.room().token.unwrap());
    maker.ask(Request::Link(LiveAddress::Link(Code::parse("222222").unwrap(), token))).await;
    assert_eq!(maker.refusal().await, Refusal::NotNow);
    let mut watcher = Peer::enter(&server, 3, code).await;
    watcher.ask(Request::Link(LiveAddress::Link(code, token))).await;
    assert_eq!(watcher.refusal().await, Refusal::NoSeat);
}
