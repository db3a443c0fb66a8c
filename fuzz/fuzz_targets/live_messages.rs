//! Both directions of the live protocol: whatever is read writes back as the same, and no message breaks a page.

#![no_main]

use noughts_game::live::{Client, Code, Destination, FromServer, Hello, Input, Request, Secret, ToServer};
use noughts_game::rules::Move;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let destination = Destination::Room(Code::from_bits(0));
    let mut client = Client::new(Hello { destination, secret: Secret::from_bytes([0; 16]), page: String::new() });
    for (now, line) in (0..).step_by(900).zip(text.lines()) {
        if let Ok(message) = ToServer::parse(line) {
            assert_eq!(ToServer::parse(&message.text()), Ok(message));
        }
        if let Some(message) = FromServer::parse(line) {
            assert_eq!(FromServer::parse(&message.text()), Some(message));
        }
        for input in [Input::Heard(line.into()), Input::Ask(Request::Move(Move(1))), Input::Tick] {
            client.handle(input, now);
        }
        if let Some(room) = client.room() {
            room.referee.clock().seconds(client.server_time(now));
            room.referee.score();
        }
    }
});
