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
