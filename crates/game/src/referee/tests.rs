use super::*;
use crate::testing::record;

/// X has two marks and is on the clock.
const TIMED: &str = "advanced?moves=1-4-2-5";
const REPEATING: &str = "advanced?moves=123486791234867912348679";

fn running(address: &str) -> Referee {
    let mut referee = Referee::new(record(address), Series::default(), None);
    referee.set_paused(false, 0);
    referee
}

fn agree(referee: &mut Referee, seat: Mark, offer: Offer) -> Vec<Event> {
    assert_eq!(referee.act(seat, Request::Offer(offer), 0), [Event::Offered(seat, offer)]);
    referee.act(seat.other(), Request::Accept, 0)
}

#[test]
fn only_the_seat_to_move_may_move() {
    let mut referee = running("classic?moves=5");
    let before = referee.clone();
    assert_eq!(referee.act(Mark::X, Request::Move(Move(1)), 0), [Event::Refused(Mark::X, Foul::NotYourTurn)]);
    assert_eq!(referee, before);
}

#[test]
fn time_runs_out_at_ten_seconds_and_the_next_turn_starts_afresh() {
    let mut referee = running(TIMED);
    assert_eq!((referee.wake(9_999), referee.clock().seconds(9_999)), (vec![], Some(1)));
    assert!(matches!(referee.wake(10_000)[..], [Event::Played(_, Action::TimeOut)]));
    assert_eq!((referee.turn(), referee.clock().left(11_000)), (Some(Mark::O), Some(9_000)));
}

#[test]
fn a_move_after_the_deadline_loses_to_the_time_out() {
    let mut referee = running(TIMED);
    let events = referee.act(Mark::X, Request::Move(Move(3)), 10_001);
    assert_eq!(events[1], Event::Refused(Mark::X, Foul::NotYourTurn));
    assert_eq!(referee.record().moves_text(), "1-4-2-5-t");
}

#[test]
fn a_refused_move_costs_no_turn_and_does_not_reset_the_clock() {
    let mut referee = running(TIMED);
    let taken = Foul::Illegal(Illegal::CellTaken(Move(4)));
    assert_eq!(referee.act(Mark::X, Request::Move(Move(4)), 3_000), [Event::Refused(Mark::X, taken)]);
    assert_eq!((referee.turn(), referee.clock().left(3_000)), (Some(Mark::X), Some(7_000)));
}

#[test]
fn a_pause_keeps_the_time_left() {
    let mut referee = running(TIMED);
    referee.set_paused(true, 4_000);
    assert_eq!(referee.wake(64_000), []);
    referee.set_paused(false, 64_000);
    assert_eq!(referee.clock().left(64_000), Some(6_000));
}

#[test]
fn the_computer_is_never_timed() {
    assert_eq!(Referee::new(record(TIMED), Series::default(), Some(Player::One)).clock(), Clock::Off);
}

#[test]
fn an_offer_needs_the_other_seat_and_lapses_with_a_move() {
    let mut referee = running(REPEATING);
    let refused = |seat| [Event::Refused(seat, Foul::NotOnOffer)];
    referee.act(Mark::X, Request::Offer(Offer::Draw), 0);
    assert_eq!(referee.act(Mark::X, Request::Accept, 0), refused(Mark::X));
    assert_eq!(referee.act(Mark::O, Request::Decline, 0), [Event::Declined(Mark::O, Offer::Draw)]);
    referee.act(Mark::X, Request::Offer(Offer::Draw), 0);
    referee.act(Mark::X, Request::Move(Move(1)), 0);
    assert_eq!(referee.act(Mark::O, Request::Accept, 0), refused(Mark::O));
    assert_eq!(agree(&mut referee, Mark::O, Offer::Draw).last(), Some(&Event::Ended(Outcome::Draw)));
}

#[test]
fn offers_that_do_not_fit_are_refused() {
    for (seat, offer) in [(Mark::O, Offer::TakeBack), (Mark::X, Offer::Draw), (Mark::X, Offer::NextRound)] {
        let events = running("classic?moves=5").act(seat, Request::Offer(offer), 0);
        assert_eq!(events, [Event::Refused(seat, Foul::NotOnOffer)]);
    }
}

#[test]
fn a_take_back_returns_to_the_turn_of_whoever_asks() {
    for (seat, left) in [(Mark::X, "5-1"), (Mark::O, "5")] {
        let mut referee = running("classic?moves=5-1-9");
        agree(&mut referee, seat, Offer::TakeBack);
        assert_eq!(referee.record().moves_text(), left);
    }
}

#[test]
fn the_score_follows_the_people_and_crossing_offers_make_one_round() {
    let mut referee = running("classic?moves=14253");
    referee.act(Mark::X, Request::Offer(Offer::NextRound), 0);
    assert_eq!(referee.act(Mark::O, Request::Offer(Offer::NextRound), 0), [Event::NewRound]);
    assert_eq!(referee.score(), Series { x: Player::Two, wins: [1, 0], draws: 0 });
    for (turn, cell) in [1, 4, 2, 5, 3].into_iter().enumerate() {
        referee.act(Mark::BOTH[turn % 2], Request::Move(Move(cell)), 0);
    }
    agree(&mut referee, Mark::O, Offer::Restart);
    assert_eq!(referee.score(), Series { x: Player::Two, wins: [1, 1], draws: 0 });
}

#[test]
fn a_game_that_reaches_the_limit_is_a_draw() {
    let mut referee = running(&format!("advanced?moves={}1234867", "12348679".repeat(1249)));
    assert_eq!(referee.act(Mark::O, Request::Move(Move(9)), 0).last(), Some(&Event::Ended(Outcome::Draw)));
    assert!(referee.turn().is_none() && !referee.may_offer(Mark::X, Offer::Draw));
}

/// Each has a minute, and both have moved.
const BLITZ: &str = "four-in-a-row?time=1&moves=4-4";

fn times_left(referee: &Referee, now: Millis) -> [Millis; 2] {
    Mark::BOTH.map(|seat| referee.time_left(seat, now).unwrap())
}

#[test]
fn a_timed_round_s_clocks_start_once_both_have_moved_and_each_timed_move_gains_two_seconds() {
    let mut referee = running("four-in-a-row?time=3");
    for (seat, now) in [(Mark::X, 500_000), (Mark::O, 900_000)] {
        referee.act(seat, Request::Move(Move(4)), now);
    }
    assert_eq!(times_left(&referee, 900_000), [180_000; 2]);
    referee.act(Mark::X, Request::Move(Move(8)), 900_500);
    referee.act(Mark::X, Request::Move(Move(4)), 901_000);
    assert_eq!(times_left(&referee, 906_000), [181_000, 175_000]);
}

#[test]
fn whoever_runs_out_of_time_loses_and_that_is_no_move() {
    let mut referee = running(BLITZ);
    assert_eq!(referee.wake(59_999), []);
    assert_eq!(referee.act(Mark::X, Request::Move(Move(1)), 60_000)[0], Event::Ended(Outcome::Won(Mark::O)));
    assert_eq!((referee.conceded(), referee.record().len()), (Some((Mark::X, Concession::OutOfTime)), 2));
    assert!(!referee.may_offer(Mark::X, Offer::TakeBack));
    agree(&mut referee, Mark::X, Offer::NextRound);
    assert_eq!((times_left(&referee, 0), referee.score().wins), ([60_000; 2], [0, 1]));
}

#[test]
fn a_take_back_gives_back_no_time_and_playing_the_move_again_gains_none() {
    let mut referee = running(BLITZ);
    referee.act(Mark::X, Request::Move(Move(1)), 10_000);
    referee.act(Mark::X, Request::Offer(Offer::TakeBack), 15_000);
    referee.act(Mark::O, Request::Accept, 17_000);
    assert_eq!((referee.turn(), times_left(&referee, 17_000)), (Some(Mark::X), [52_000, 53_000]));
    referee.replay(Action::Place(Move(1)), 18_000);
    assert_eq!(times_left(&referee, 18_000), [51_000, 53_000]);
}

#[test]
fn a_long_round_has_the_same_repetition_whether_it_is_replayed_or_played() {
    let (whole, mut played) = (record(REPEATING), record("advanced?vs=friend"));
    for &action in whole.actions() {
        let mut replayed = record("advanced?moves=1");
        played.push(action).unwrap();
        replayed.replay(&played.moves_text()[1..]).unwrap();
        assert_eq!(replayed, played);
    }
    assert!(played.may_agree_draw() && !played.truncated(16).may_agree_draw());
}
