use crate::live::*;
use crate::referee::{Millis, Player};
use crate::rules::Move;

const SERVER_TIME: Millis = 1_700_000_000_000;

fn state(version: u32, moves: &str, now: Millis) -> Input {
    let room = format!(
        "room=KD7M2Q&version={version}&game=advanced&id=0123abcd&series=1-0-0-0&round=1&undone=0&declined=0\
         &moves={moves}&name1=&name2="
    );
    Input::Heard(FromServer::state_text(&room, Some(Player::One), SERVER_TIME + now))
}

/// X, to move, at time 0.
fn seated(moves: &str) -> Client {
    let destination = Destination::Room(Code::parse("KD7M2Q").unwrap());
    let mut client = Client::new(Hello::new(destination, Secret::from_bytes([1; 16]), String::new()));
    assert_eq!(client.handle(Input::Tick, 0), [Output::Connect]);
    client.handle(Input::Opened, 0);
    client.handle(state(1, moves, 0), 0);
    client
}

fn play(client: &mut Client, number: u8) -> Vec<Output> {
    client.handle(Input::Ask(Request::Move(Move(number))), 0)
}

#[test]
fn a_move_is_pending_until_the_table_holds_it() {
    let mut client = seated("");
    assert_eq!(play(&mut client, 5), [Output::Send("move at=1-1-0-0&move=5".into())]);
    assert_eq!(play(&mut client, 6), []);
    assert!(!client.is_overdue(999) && client.is_overdue(1000));
    assert!(!client.handle(state(2, "5", 0), 0).contains(&Output::Withdrawn));
    assert_eq!(client.pending(), None);
}

#[test]
fn a_move_is_sent_again_on_a_new_connection() {
    let mut client = seated("");
    client.handle(Input::Closed, 0);
    assert_eq!(play(&mut client, 5), []);
    assert_eq!(client.handle(Input::Tick, 200), [Output::Connect]);
    client.handle(Input::Heard("refused why=unavailable".into()), 250);
    assert!(client.handle(state(3, "", 300), 300).contains(&Output::Send("move at=1-1-0-0&move=5".into())));
}

#[test]
fn a_move_that_lost_to_a_time_out_or_was_not_saved_is_withdrawn() {
    for answer in [state(2, "1-4-2-5-t", 0), Input::Heard("refused why=not-saved".into())] {
        let mut client = seated("1-4-2-5");
        play(&mut client, 3);
        assert!(client.handle(answer, 0).contains(&Output::Withdrawn));
        assert_eq!(client.pending(), None);
    }
}

#[test]
fn a_refusal_of_something_else_leaves_a_move_pending() {
    for why in ["too-fast", "unavailable", "not-now"] {
        let mut client = seated("");
        play(&mut client, 5);
        assert!(!client.handle(Input::Heard(format!("refused why={why}")), 0).contains(&Output::Withdrawn));
        assert_eq!(client.pending_move(), Some(Move(5)), "{why}");
    }
}

#[test]
fn a_silent_socket_is_replaced_within_ten_seconds() {
    let mut client = seated("");
    let mut ticks = (0..).step_by(250);
    let replaced_at = ticks.find(|&now| client.handle(Input::Tick, now).contains(&Output::Connect));
    assert!((5_000..10_000).contains(&replaced_at.unwrap()));
}

#[test]
fn a_page_whose_timers_were_held_back_asks_before_giving_up() {
    let mut client = seated("");
    assert_eq!(client.handle(Input::Tick, 60_000), [Output::Send("ping ".into())]);
}

#[test]
fn waking_checks_the_socket_at_once() {
    let mut client = seated("");
    assert_eq!(client.handle(Input::Woke, 10), [Output::Send("ping ".into())]);
    assert_eq!(client.handle(Input::Tick, 1_010), [Output::Disconnect]);
    assert_eq!(client.handle(Input::Woke, 1_011), [Output::Connect]);
}

#[test]
fn a_late_state_changes_neither_the_table_nor_the_time() {
    let mut client = seated("");
    client.handle(state(3, "5-1", 100), 100);
    assert_eq!(client.handle(state(2, "5", 50), 900), []);
    assert_eq!((client.room().unwrap().version, client.server_time(1_000)), (3, SERVER_TIME + 1_000));
}

#[test]
fn a_final_refusal_ends_the_reconnecting() {
    let mut client = seated("");
    let out = client.handle(Input::Heard("refused why=expired-room".into()), 0);
    assert_eq!(out, [Output::Refused(Refusal::ExpiredRoom), Output::Disconnect]);
    assert_eq!(client.handle(Input::Woke, 60_000), []);
}
