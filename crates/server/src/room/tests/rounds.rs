use noughts_game::live::{Phrase, Stamp, Waits};
use noughts_game::referee::Concession;
use noughts_game::rules::Outcome;

use super::*;

const X_WINS: [u8; 5] = [1, 4, 2, 5, 3];

fn ask_at(room: &mut Room, who: u8, stamp: Stamp, request: Request) -> Result<(), Refusal> {
    room.ask(key(who), stamp, &request, &limits(), 0)
}

fn waits(room: &Room) -> [Waits; 2] {
    Player::BOTH.map(|player| room.state.waits(player))
}

#[test]
fn what_does_not_fit_gets_a_named_refusal() {
    let mut room = room("classic", &[5, 1]);
    for (who, request, why) in [
        (2, Request::Move(Move(2)), Refusal::NotYourTurn),
        (1, Request::Move(Move(5)), Refusal::IllegalMove),
        (3, Request::Move(Move(2)), Refusal::NoSeat),
        (3, Request::Say(Phrase::Oops), Refusal::NoSeat),
        (3, Request::Remove, Refusal::NoSeat),
        (3, Request::Invite(Token(1)), Refusal::NoSeat),
        (3, Request::Join("Cy".into()), Refusal::SeatTaken),
        (2, Request::Join("any text".into()), Refusal::Late),
        (1, Request::Decline, Refusal::NotNow),
        (1, Request::Withdraw, Refusal::NotNow),
        (1, Request::Cancel, Refusal::NotNow),
        (1, Request::Offer(Offer::NextRound), Refusal::NotNow),
        (1, Request::Offer(another("ultimate")), Refusal::NotNow),
    ] {
        assert_eq!(refusal(&mut room, who, request.clone(), 0), why, "{request:?}");
    }
}

#[test]
fn nothing_is_played_until_someone_joins() {
    let mut room = invitation("classic");
    assert_eq!(refusal(&mut room, 1, Request::Move(Move(5)), 0), Refusal::NotNow);
    ask(&mut room, 1, Request::Join("Annie".into()), 0).unwrap();
    assert_eq!(room.state.waits(Player::One), Waits::Joiner, "the maker's own Join only renames them");
    ask(&mut room, 2, Request::Join(String::new()), 0).unwrap();
    assert_eq!(ask(&mut room, 1, Request::Move(Move(5)), 0), Ok(()));
}

#[test]
fn a_room_says_whom_it_waits_for() {
    let mut room = room("classic", &[5]);
    assert_eq!(waits(&room), [Waits::Friend, Waits::You]);
    ask(&mut room, 2, Request::Offer(Offer::Restart), 0).unwrap();
    assert_eq!(waits(&room), [Waits::You; 2]);
    ask(&mut room, 2, Request::Resign, 0).unwrap();
    assert_eq!(waits(&room), [Waits::Nobody; 2]);
    ask(&mut room, 2, Request::Offer(Offer::NextRound), 0).unwrap();
    attend(&mut room, &[], 0);
    room.wake(100 * DAY);
    assert_eq!(waits(&stored(&mut room)), [Waits::You, Waits::Friend]);
}

#[test]
fn a_repeat_of_a_move_that_was_taken_back_does_not_play_it_again() {
    let mut room = room("four-in-a-row", &[]);
    let stamp = room.state.stamp();
    assert_eq!(
        [0; 2].map(|_| ask_at(&mut room, 1, stamp, Request::Move(Move(4)))),
        [Ok(()), Err(Refusal::Late)]
    );
    agree(&mut room, Offer::TakeBack, 0);
    assert_eq!(ask_at(&mut room, 1, stamp, Request::Move(Move(4))), Err(Refusal::Late));
    assert_eq!(moves(&room), "");
}

#[test]
fn a_repeat_of_an_offer_that_has_gone_does_not_make_it_again_and_a_move_may_cross_its_going() {
    for (who, answer) in [(2, Request::Decline), (1, Request::Withdraw)] {
        let mut room = room("classic", &[5, 1]);
        let (stamp, restart) = (room.state.stamp(), Request::Offer(Offer::Restart));
        ask(&mut room, 1, restart.clone(), 0).unwrap();
        assert_eq!(refusal(&mut room, 1, restart.clone(), 0), Refusal::Late);
        ask(&mut room, who, answer, 0).unwrap();
        for who in [1, 2] {
            assert_eq!(ask_at(&mut room, who, stamp, restart.clone()), Err(Refusal::Late));
        }
        assert_eq!((room.state.offer(), room.state.decliner), (None, (who == 2).then_some(Player::Two)));
        assert_eq!(ask_at(&mut room, 1, stamp, Request::Move(Move(9))), Ok(()));
        assert_eq!(room.state.decliner, None);
    }
}

#[test]
fn accepting_one_offer_never_accepts_another() {
    let offers = [Offer::Restart, Offer::NextRound, another("ultimate"), another("ultimate?time=3")];
    for (first, second) in offers.into_iter().flat_map(|first| offers.map(|second| (first, second))) {
        let mut room = room("classic", &X_WINS);
        ask(&mut room, 1, Request::Offer(first), 0).unwrap();
        let (seen, mut changed) = (room.state.stamp(), room.clone());
        ask(&mut room, 2, Request::Offer(second), 0).unwrap();
        assert_eq!(room.state.round == 2, first == second);
        if ask(&mut changed, 1, Request::Offer(second), 0).is_ok() {
            assert_eq!(ask_at(&mut changed, 2, seen, Request::Offer(first)), Err(Refusal::Late));
        }
    }
}

#[test]
fn accepting_an_offer_that_went_with_the_round_s_end_makes_no_new_one() {
    for (played, ending) in
        [(&[4, 4][..], Some(Request::Resign)), (&[4], Some(Request::CallOff)), (&[4, 4], None)]
    {
        let mut room = room("four-in-a-row?time=1", played);
        ask(&mut room, 1, Request::Offer(Offer::Restart), 0).unwrap();
        let seen = room.state.stamp();
        match ending {
            Some(request) => ask(&mut room, 1, request, 0).unwrap(),
            None => room.wake(DAY),
        }
        assert_eq!(ask_at(&mut room, 2, seen, Request::Offer(Offer::Restart)), Err(Refusal::Late));
    }
}

#[test]
fn a_result_stands_and_the_next_round_changes_sides() {
    let mut room = room("classic", &[5, 1]);
    let (stamp, first_id) = (room.state.stamp(), room.state.round_id);
    ask(&mut room, 2, Request::Resign, 0).unwrap();
    assert_eq!(refusal(&mut room, 1, Request::Resign, 0), Refusal::NotNow);
    assert_eq!(refusal(&mut room, 1, Request::Move(Move(9)), 0), Refusal::IllegalMove);
    assert_eq!(refusal(&mut room, 2, Request::Offer(Offer::TakeBack), 0), Refusal::NotNow);
    assert_eq!(room.state.referee.outcome(), Some(Outcome::Won(Mark::X)));
    agree(&mut room, Offer::NextRound, 0);
    assert_eq!(ask_at(&mut room, 2, stamp, Request::Resign), Err(Refusal::Late));
    assert_eq!(room.state.referee.score(), Series { x: Player::Two, wins: [1, 0], draws: 0 });
    assert_eq!((room.state.round, room.state.referee.outcome()), (2, None));
    assert_ne!(room.state.round_id, first_id);
}

#[test]
fn a_win_on_the_board_cannot_be_taken_back() {
    let mut room = room("classic", &X_WINS);
    assert_eq!(refusal(&mut room, 2, Request::Offer(Offer::TakeBack), 0), Refusal::NotNow);
}

#[test]
fn the_start_alternates_and_each_game_has_its_score_and_each_result_its_past_round() {
    let mut room = room("classic", &X_WINS);
    agree(&mut room, another("five-by-five?count=once"), 0);
    assert_eq!((room.state.mover(), room.state.scores().len()), (Some(Player::Two), 1));
    ask(&mut room, 1, Request::Resign, 5_000).unwrap();
    agree(&mut room, another("classic"), 6_000);
    agree(&mut room, Offer::Restart, 6_000);
    play(&mut room, &X_WINS, 9_000);
    let past = room.take_effects().rounds;
    let summary =
        |past: &PastRound| (past.number, past.ended_at, past.referee.conceded().map(|ending| ending.1));
    assert_eq!(
        past.iter().map(summary).collect::<Vec<_>>(),
        [(1, 0, None), (2, 5_000, Some(Concession::Resigned)), (3, 9_000, None)]
    );
    let scores: Vec<_> =
        stored(&mut room).state.scores().iter().map(|(game, score)| (game.id(), score.wins)).collect();
    assert_eq!(scores, [("classic", [2, 0]), ("five-by-five", [0, 1])]);
}

#[test]
fn a_name_is_plain_text_of_limited_length() {
    let name = |given: &str| plain_name(given, &limits());
    assert_eq!(name(" <b>\u{202e}أحمد\0\n</b> "), Ok("<b>أحمد</b>".into()));
    assert_eq!(name(&"熊".repeat(20)), Ok("熊".repeat(20)));
    assert_eq!(name(&"a".repeat(21)), Err(Refusal::NameTooLong));
}

#[test]
fn a_room_of_the_first_release_opens_whole_and_its_three_days_begin_then() {
    let state = "room=KD7M2Q&version=9&game=classic&id=0123abcd&series=2-3-1-2&round=7&undone=0&declined=0\
        &moves=5-1&name1=Ann&away1=60000&name2=Bo&away2=60000";
    let mut room =
        Room::read(state, &format!("key1={}&on1=&key2={}&on2=", key(1), key(2)), &limits()).unwrap();
    attend(&mut room, &[1], 20 * DAY);
    assert_eq!((room.seat(key(2)), moves(&room)), (Some(Player::Two), "5-1".into()));
    assert_eq!(room.state.scores()[0].1, Series { wins: [3, 1], draws: 2, ..Series::default() });
    assert_eq!(room.state.claim_time(Player::One), Some(23 * DAY));
    assert_eq!(refusal(&mut room, 1, Request::TurnAway, 20 * DAY), Refusal::NotNow);
}
