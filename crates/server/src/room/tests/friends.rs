use noughts_game::live::friends::Standing;

use super::*;

const PASS: Token = Token(0x5ea7);

fn with_token(who: u8, token: Option<Token>) -> Visitor {
    Visitor { token, ..visitor(who) }
}

#[test]
fn a_code_alone_shows_no_names_until_its_holder_is_seated() {
    let mut room = invitation("classic");
    assert!(room.shows_names_to(&with_token(2, room.state.token)));
    assert!(!room.shows_names_to(&with_token(2, None)) && !room.shows_names_to(&with_token(2, Some(PASS))));
    ask(&mut room, 2, Request::Join("Bo".into()), 0).unwrap();
    assert!(room.shows_names_to(&with_token(2, None)));
    let shown = room.state.anonymous().text();
    assert!(!["Ann", "Bo", "token"].iter().any(|private| shown.contains(private)), "{shown}");
}

#[test]
fn what_is_sent_holds_no_key_and_what_is_stored_gives_no_seat() {
    let mut room = room("classic", &[]);
    ask(&mut room, 1, Request::Invite(PASS), 0).unwrap();
    let (state, seats) = (room.state.text(), room.seats_text());
    assert!(!state.contains(&key(1).to_string()));
    for secret in [Secret::from_bytes([1; 16]).reveal(), &PASS.to_string()] {
        assert!(!state.contains(secret) && !seats.contains(secret));
    }
}

#[test]
fn watchers_are_counted_across_servers_and_neither_renew_a_room_nor_give_time_back() {
    let mut room = room("four-in-a-row?time=1", &[4, 4]);
    room.take_effects();
    attend(&mut room, &[1, 2, 2, 3], 0);
    room.attend(HERE + 1, &[visitor(4), visitor(5)], 0);
    assert_eq!((room.take_effects().is_use, stored(&mut room).state.watchers), (false, 3));
    room.forget_stopped_servers(&[HERE], 30_000);
    assert_eq!((room.state.watchers, room.state.referee.time_out_at()), (1, Some(61_000)));
}

#[test]
fn cancelling_an_invitation_ends_its_link() {
    let mut room = invitation("classic");
    ask(&mut room, 1, Request::Cancel, 0).unwrap();
    assert_eq!(refusal(&mut stored(&mut room), 2, Request::Join("Bo".into()), 0), Refusal::Cancelled);
}

#[test]
fn the_maker_can_turn_a_joiner_away_until_their_own_first_move() {
    let mut played = room("classic", &[5]);
    agree(&mut played, Offer::TakeBack, 0);
    assert_eq!(refusal(&mut played, 1, Request::TurnAway, 0), Refusal::NotNow);

    let mut room = invitation("classic");
    room.state.referee = Referee::new(start("classic"), Series { x: Player::Two, ..Series::default() }, None);
    ask(&mut room, 2, Request::Join("Bo".into()), 0).unwrap();
    play(&mut room, &[5], 0);
    assert_eq!(refusal(&mut room, 2, Request::TurnAway, 0), Refusal::NotNow);
    ask(&mut room, 1, Request::TurnAway, 0).unwrap();
    let room = stored(&mut room);
    assert_eq!(
        [1, 2, 3].map(|who| room.refusal_for(key(who)).unwrap()),
        [Refusal::Cancelled, Refusal::TurnedAway, Refusal::Cancelled]
    );
}

#[test]
fn removing_a_friend_erases_the_room_and_each_is_told() {
    let mut room = room("classic", &[1, 4, 2, 5, 3]);
    notices::subscribe(&mut room, 1, "https://push.example/ann");
    ask(&mut room, 2, Request::Remove, 0).unwrap();
    let effects = room.take_effects();
    assert!(effects.erases_rounds && effects.rounds.is_empty());
    notices::subscribe(&mut room, 1, "https://push.example/again");
    let row = [room.state.text(), room.seats_text()].join("&");
    assert!(!["Ann", "Bo", "push", "1-4-2"].iter().any(|erased| row.contains(erased)), "{row}");
    let room = stored(&mut room);
    let told = [Refusal::Removed, Refusal::Parted, Refusal::UnknownRoom].map(Standing::Gone);
    assert_eq!([1, 2, 3].map(|who| room.standing(key(who))), told);
}

#[test]
fn a_link_to_a_seat_adds_one_device_displaces_nobody_and_both_are_told() {
    let mut room = room("classic", &[5]);
    ask(&mut room, 1, Request::Invite(PASS), 0).unwrap();
    let mut room = stored(&mut room);
    assert!(room.is_expected(&with_token(3, Some(PASS))));
    assert_eq!(refusal(&mut room, 1, Request::Rejoin(PASS), 0), Refusal::Late);
    ask(&mut room, 3, Request::Rejoin(PASS), DAY - 1).unwrap();
    assert_eq!([2, 3].map(|who| room.seat(key(who))), [Some(Player::Two); 2]);
    assert_eq!(refusal(&mut room, 1, Request::Invite(PASS), DAY - 1), Refusal::Late);
    assert_eq!(refusal(&mut room, 4, Request::Rejoin(PASS), DAY - 1), Refusal::UsedLink);

    let told = |room: &Room| room.state.seats.clone().map(|sitter| sitter.unwrap().new_device);
    ask(&mut room, 3, Request::Move(Move(1)), DAY).unwrap();
    assert_eq!(told(&stored(&mut room)), [Some(Player::Two); 2], "the new device cannot hide its coming");
    play(&mut room, &[2, 8], DAY);
    assert_eq!(told(&room), [None; 2]);
}

#[test]
fn no_other_token_gives_a_taken_seat() {
    let mut room = room("classic", &[]);
    let own = room.state.token.unwrap();
    assert_eq!(refusal(&mut room, 1, Request::Invite(own), 0), Refusal::NotNow);
    for token in [Token(1), PASS] {
        ask(&mut room, 1, Request::Invite(token), 0).unwrap();
    }
    for (token, now) in [(own, 0), (Token(1), 0), (PASS, DAY)] {
        assert_eq!(refusal(&mut room, 3, Request::Rejoin(token), now), Refusal::UsedLink);
    }
    assert_eq!(room.state.sitter(Player::Two).unwrap().seat_link, None);
}

#[test]
fn a_seat_holds_only_so_many_devices() {
    let mut room = room("classic", &[]);
    for device in 3..34 {
        ask(&mut room, 1, Request::Invite(Token(device.into())), 0).unwrap();
        ask(&mut room, device, Request::Rejoin(Token(device.into())), 0).unwrap();
    }
    assert_eq!(refusal(&mut room, 1, Request::Invite(PASS), 0), Refusal::TooManyDevices);
}

#[test]
fn the_menu_delivers_an_unsent_move_once_and_makes_nobody_present() {
    let mut room = room("classic", &[]);
    attend(&mut room, &[], 0);
    let unsent = Some((room.state.stamp(), Request::Move(Move(5))));
    let [own, stranger] =
        [1, 3].map(|who| Errand::Visit { key: key(who), unsent: unsent.clone(), push: None });
    let mut room = stored(&mut room);
    assert!(room.needs(&own, &[HERE], &limits(), 0) && !room.needs(&stranger, &[HERE], &limits(), 0));
    room.run(&own, &limits(), 0);
    assert_eq!((moves(&room), room.state.is_away(Player::One)), ("5".into(), true));
    assert!(!stored(&mut room).needs(&own, &[HERE], &limits(), DAY));
}
