use noughts_game::live::{Phrase, Secret};
use noughts_game::rules::{Move, Outcome};
use noughts_game::testing::game;

use super::*;

const HERE: ServerId = 7;

fn key(number: u8) -> Key {
    Key::of(&Secret::from_bytes([number; 16]))
}

/// Key 1 made it and plays X, and key 2 has joined. Both are here, and these moves were made at time 0.
fn room(id: &str, moves: &[u8]) -> Room {
    let plan = Plan { game: game(id), options: Options::default(), mark: Mark::X, name: "Ann".into() };
    let mut room = Room::new(key(1).code(0), key(1), &plan, &Limits::default(), 0).unwrap();
    ask(&mut room, 2, Request::Join("Bo".into()), 0).unwrap();
    attend(&mut room, &[1, 2], 0);
    for (&number, who) in moves.iter().zip([1, 2].into_iter().cycle()) {
        ask(&mut room, who, Request::Move(Move(number)), 0).unwrap();
    }
    room
}

/// X is on the clock, until 10,000.
fn timed() -> Room {
    room("advanced", &[1, 4, 2, 5])
}

fn ask(room: &mut Room, who: u8, request: Request, now: Millis) -> Result<(), Refusal> {
    room.ask(key(who), room.state.stamp(), &request, &Limits::default(), now)
}

fn move_at(room: &mut Room, stamp: Stamp, number: u8, now: Millis) {
    assert_eq!(room.ask(key(1), stamp, &Request::Move(Move(number)), &Limits::default(), now), Ok(()));
}

fn attend(room: &mut Room, who: &[u8], now: Millis) {
    room.note_presence(HERE, &who.iter().copied().map(key).collect::<Vec<_>>(), &Limits::default(), now);
}

fn agree(room: &mut Room, offer: Offer) {
    for who in [1, 2] {
        ask(room, who, Request::Offer(offer), 0).unwrap();
    }
}

fn moves(room: &Room) -> String {
    room.state.referee.record().moves_text()
}

#[test]
fn only_the_seat_whose_turn_it_is_can_move() {
    let mut room = room("classic", &[5, 1]);
    let before = room.clone();
    assert_eq!(ask(&mut room, 2, Request::Move(Move(2)), 0), Err(Refusal::NotYourTurn));
    assert_eq!(ask(&mut room, 3, Request::Move(Move(2)), 0), Err(Refusal::NoSeat));
    assert_eq!(ask(&mut room, 3, Request::Say(Phrase::Oops), 0), Err(Refusal::NoSeat));
    assert_eq!(ask(&mut room, 3, Request::Join("Cy".into()), 0), Err(Refusal::SeatTaken));
    assert_eq!(ask(&mut room, 1, Request::Move(Move(5)), 0), Err(Refusal::IllegalMove));
    assert_eq!(room, before);
}

#[test]
fn nothing_is_played_until_someone_joins() {
    let plan =
        Plan { game: game("classic"), options: Options::default(), mark: Mark::O, name: String::new() };
    let mut room = Room::new(key(1).code(0), key(1), &plan, &Limits::default(), 0).unwrap();
    assert_eq!(ask(&mut room, 1, Request::Resign, 0), Err(Refusal::NotNow));
    ask(&mut room, 1, Request::Join("Ann".into()), 0).unwrap();
    assert!(room.state.has_free_seat(), "the maker's own Join only renames them");
    ask(&mut room, 2, Request::Join(String::new()), 0).unwrap();
    assert_eq!(ask(&mut room, 2, Request::Move(Move(5)), 0), Ok(()));
}

#[test]
fn a_repeat_of_a_move_that_was_taken_back_does_not_play_it_again() {
    let mut room = room("four-in-a-row", &[]);
    let stamp = room.state.stamp();
    move_at(&mut room, stamp, 4, 0);
    move_at(&mut room, stamp, 4, 0);
    assert_eq!(moves(&room), "4");
    agree(&mut room, Offer::TakeBack);
    move_at(&mut room, stamp, 4, 0);
    assert_eq!(moves(&room), "");
}

#[test]
fn a_repeat_of_a_declined_offer_does_not_make_it_again_and_a_move_may_cross_the_declining() {
    let mut room = room("classic", &[5, 1]);
    let stamp = room.state.stamp();
    ask(&mut room, 1, Request::Offer(Offer::Restart), 0).unwrap();
    ask(&mut room, 2, Request::Decline, 0).unwrap();
    room.ask(key(1), stamp, &Request::Offer(Offer::Restart), &Limits::default(), 0).unwrap();
    assert_eq!(room.state.referee.offer(), None);
    move_at(&mut room, stamp, 9, 0);
    assert_eq!(moves(&room), "5-1-9");
}

#[test]
fn a_move_counts_for_one_second_after_its_deadline() {
    for (now, played) in [(10_999, "1-4-2-5-9"), (11_000, "1-4-2-5-t")] {
        let mut room = timed();
        let stamp = room.state.stamp();
        attend(&mut room, &[1, 2], now - 1);
        move_at(&mut room, stamp, 9, now);
        assert_eq!(moves(&room), played);
    }
}

#[test]
fn the_clock_stops_only_while_both_are_away() {
    let mut room = timed();
    attend(&mut room, &[2], 1_000);
    assert_eq!(room.state.referee.clock(), Clock::Running { deadline: 10_000 });
    attend(&mut room, &[], 4_000);
    room.wake(50_000);
    attend(&mut room, &[1], 60_000);
    assert_eq!(room.state.referee.clock(), Clock::Running { deadline: 66_000 });
}

#[test]
fn a_turn_cut_by_a_restart_starts_afresh() {
    let stored = timed();
    let mut room = Room::read(&stored.state.text(), &stored.seats_text(), &Limits::default()).unwrap();
    assert_eq!(room, stored);
    room.forget_stopped_servers(&[HERE + 1], 50_000);
    room.note_presence(HERE + 1, &[key(2)], &Limits::default(), 50_000);
    room.wake(50_000);
    assert_eq!(
        (moves(&room), room.state.referee.clock()),
        ("1-4-2-5".into(), Clock::Running { deadline: 60_000 })
    );
    assert_eq!(ask(&mut room, 2, Request::Claim, 109_999), Err(Refusal::NotNow));
}

#[test]
fn a_win_can_be_claimed_after_a_minute_s_absence_counted_from_the_last_leaving() {
    let mut room = room("classic", &[5]);
    attend(&mut room, &[1], 1_000);
    assert!(!room.state.may_claim(Player::One, 60_999) && room.state.may_claim(Player::One, 61_000));
    attend(&mut room, &[1, 2], 70_000);
    assert_eq!(ask(&mut room, 1, Request::Claim, 70_000), Err(Refusal::NotNow));
    attend(&mut room, &[1], 80_000);
    assert_eq!(ask(&mut room, 1, Request::Claim, 139_999), Err(Refusal::NotNow));
    ask(&mut room, 1, Request::Claim, 140_000).unwrap();
    assert_eq!(room.state.referee.conceded(), Some((Mark::O, Concession::Left)));
}

#[test]
fn only_time_spent_waiting_in_this_round_counts_towards_a_claim() {
    let claimable_from = |room: &Room, time: Millis| {
        !room.state.may_claim(Player::Two, time - 1) && room.state.may_claim(Player::Two, time)
    };
    let plan =
        Plan { game: game("classic"), options: Options::default(), mark: Mark::X, name: String::new() };
    let mut room = Room::new(key(1).code(0), key(1), &plan, &Limits::default(), 0).unwrap();
    ask(&mut room, 2, Request::Join(String::new()), 100_000).unwrap();
    attend(&mut room, &[2], 100_000);
    assert!(claimable_from(&room, 160_000), "after joining");
    attend(&mut room, &[], 110_000);
    attend(&mut room, &[2], 500_000);
    assert!(claimable_from(&room, 560_000), "after both were away");
    ask(&mut room, 2, Request::Resign, 500_000).unwrap();
    ask(&mut room, 1, Request::Offer(Offer::NextRound), 500_000).unwrap();
    ask(&mut room, 2, Request::Offer(Offer::NextRound), 900_000).unwrap();
    assert!(claimable_from(&room, 960_000), "in the next round");
}

#[test]
fn a_name_cannot_be_changed_into_a_message() {
    let mut room = room("classic", &[5]);
    let before = room.clone();
    for who in [1, 2] {
        ask(&mut room, who, Request::Join("any text".into()), 0).unwrap();
    }
    assert_eq!(room, before);
}

#[test]
fn a_result_stands_and_the_next_round_changes_sides() {
    let mut room = room("classic", &[5, 1]);
    let (stamp, first_id) = (room.state.stamp(), room.state.round_id);
    ask(&mut room, 2, Request::Resign, 0).unwrap();
    ask(&mut room, 1, Request::Resign, 0).unwrap();
    assert_eq!(ask(&mut room, 1, Request::Move(Move(9)), 0), Err(Refusal::IllegalMove));
    assert_eq!(ask(&mut room, 2, Request::Offer(Offer::TakeBack), 0), Err(Refusal::NotNow));
    assert_eq!(room.state.referee.outcome(), Some(Outcome::Won(Mark::X)));
    agree(&mut room, Offer::NextRound);
    room.ask(key(2), stamp, &Request::Resign, &Limits::default(), 0).unwrap();
    assert_eq!(room.state.referee.score(), Series { x: Player::Two, wins: [1, 0], draws: 0 });
    assert_eq!((room.state.round, room.state.referee.outcome()), (2, None));
    assert_ne!(room.state.round_id, first_id);
}

#[test]
fn a_win_on_the_board_cannot_be_taken_back() {
    let mut room = room("classic", &[1, 4, 2, 5, 3]);
    assert_eq!(ask(&mut room, 2, Request::Offer(Offer::TakeBack), 0), Err(Refusal::NotNow));
}

#[test]
fn a_name_is_plain_text_of_limited_length() {
    let name = |given: &str| plain_name(given, &Limits::default());
    assert_eq!(name(" <b>\u{202e}أحمد\0\n</b> "), Ok("<b>أحمد</b>".into()));
    assert_eq!(name(&"熊".repeat(20)), Ok("熊".repeat(20)));
    assert_eq!(name(&"a".repeat(21)), Err(Refusal::NameTooLong));
}

#[test]
fn what_is_sent_holds_no_key_and_what_is_stored_no_secret() {
    let room = timed();
    assert!(!room.state.text().contains(&key(1).to_string()));
    assert!(!room.seats_text().contains(Secret::from_bytes([1; 16]).reveal()));
}
