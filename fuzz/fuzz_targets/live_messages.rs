//! Both directions of the live protocol, and the menu's request: whatever is read writes back as the same, and no
//! message breaks a page or the rules that it shares with the server.

#![no_main]

use noughts_game::live::friends::{Inquiry, Report};
use noughts_game::live::{
    Client, Code, Destination, FromServer, Hello, Input, Request, RoomState, Secret, ToServer,
};
use noughts_game::referee::{Millis, Player};
use noughts_game::rules::Move;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(inquiry) = Inquiry::parse(text) {
        assert_eq!(Inquiry::parse(&inquiry.text()), Ok(inquiry));
    }
    if let Some(report) = Report::parse(text) {
        assert_eq!(Report::parse(&report.text()), Some(report));
    }
    let destination = Destination::Room(Code::from_bits(0));
    let mut client = Client::new(Hello::new(destination, Secret::from_bytes([0; 16]), String::new()));
    for (now, line) in (0..).step_by(900).zip(text.lines()) {
        let mut request = Request::Move(Move(1));
        if let Ok(message) = ToServer::parse(line) {
            assert_eq!(ToServer::parse(&message.text()).as_ref(), Ok(&message));
            if let ToServer::Ask(stamp, asked) = message {
                client.room().map(|room| room.has_settled(Player::One, stamp, &asked));
                request = asked;
            }
        }
        if let Some(message) = FromServer::parse(line) {
            assert_eq!(FromServer::parse(&message.text()), Some(message));
        }
        for input in [Input::Heard(line.into()), Input::Ask(request), Input::Tick] {
            client.handle(input, now);
        }
        if let Some(room) = client.room() {
            look_at(room, client.server_time(now));
        }
    }
});

/// As a screen does.
fn look_at(room: &RoomState, now: Millis) {
    room.referee.clock().seconds(now);
    room.referee.offer().map(|(maker, offer)| room.referee.terms(maker, offer));
    room.scores();
    room.finished(now);
    for player in Player::BOTH {
        room.waits(player);
        room.may_claim(player, now);
        room.referee.time_left(room.mark(player), now);
    }
}
