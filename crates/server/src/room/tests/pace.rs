use noughts_game::live::NEVER;
use noughts_game::referee::{Clock, Concession};

use super::*;

const BLITZ: &str = "four-in-a-row?time=1";

/// X is on the clock, until 10,000.
fn advanced() -> Room {
    room("advanced", &[1, 4, 2, 5])
}

fn times_left(room: &Room, now: Millis) -> [Millis; 2] {
    Mark::BOTH.map(|mark| room.state.referee.time_left(mark, now).unwrap())
}

fn away(room: &Room) -> [Option<Millis>; 2] {
    room.state.seats.clone().map(|sitter| sitter.unwrap().forfeits_at)
}

#[test]
fn a_relaxed_round_is_claimed_after_three_days_without_a_move_whoever_is_there() {
    let mut room = room("classic", &[5, 1]);
    play(&mut room, &[9], 1_000);
    attend(&mut room, &[], 2_000);
    assert_eq!(away(&room), [Some(NEVER), Some(1_000 + 3 * DAY)]);
    let mut room = stored(&mut room);
    attend(&mut room, &[1, 2], DAY);
    assert_eq!(refusal(&mut room, 1, Request::Claim, 3 * DAY + 999), Refusal::NotNow);
    ask(&mut room, 1, Request::Claim, 3 * DAY + 1_000).unwrap();
    assert_eq!(room.state.referee.conceded(), Some((Mark::O, Concession::Left)));
}

#[test]
fn nobody_can_claim_on_their_own_turn() {
    for game in ["classic", "advanced", BLITZ] {
        let mut room = room(game, &[]);
        attend(&mut room, &[], 0);
        play(&mut room, &[5, 1], 0);
        attend(&mut room, &[1], 1_000);
        assert_eq!(away(&room)[1], Some(NEVER), "{game}");
        assert_eq!(refusal(&mut room, 1, Request::Claim, 30 * DAY), Refusal::NotNow, "{game}");
    }
}

#[test]
fn until_both_have_moved_a_round_cannot_be_claimed_but_can_be_called_off() {
    for (game, played) in [("classic", &[][..]), ("advanced", &[]), ("advanced", &[5]), (BLITZ, &[5])] {
        let mut room = room(game, played);
        let waiter = 2 - played.len() as u8;
        attend(&mut room, &[waiter], 0);
        assert_eq!(refusal(&mut room, waiter, Request::Claim, 30 * DAY), Refusal::NotNow);
        ask(&mut room, waiter, Request::CallOff, 30 * DAY).unwrap();
        assert_eq!((room.take_effects().rounds, room.state.results()), (vec![], 0));
        let mut room = stored(&mut room);
        assert_eq!(refusal(&mut room, 1, Request::Move(Move(1)), 30 * DAY), Refusal::IllegalMove);
        agree(&mut room, Offer::NextRound, 30 * DAY);
        assert_eq!((room.state.round, room.state.mover()), (2, Some(Player::One)));
    }
    assert_eq!(refusal(&mut room("classic", &[5, 1]), 1, Request::CallOff, 0), Refusal::NotNow);
}

#[test]
fn advanced_is_claimed_after_a_minute_s_absence_counted_from_the_last_leaving() {
    let mut room = room("advanced", &[5, 1, 9]);
    attend(&mut room, &[1], 1_000);
    assert_eq!(away(&room), [None, Some(61_000)]);
    attend(&mut room, &[1, 2], 70_000);
    assert_eq!(refusal(&mut room, 1, Request::Claim, 70_000), Refusal::NotNow);
    attend(&mut room, &[1], 80_000);
    assert_eq!(refusal(&mut room, 1, Request::Claim, 139_999), Refusal::NotNow);
    ask(&mut room, 1, Request::Claim, 140_000).unwrap();
}

#[test]
fn in_advanced_only_time_spent_waiting_counts_towards_a_claim() {
    let mut room = room("advanced", &[5, 1, 9]);
    attend(&mut room, &[], 1_000);
    assert_eq!(room.state.claim_at, None);
    attend(&mut room, &[1], 500_000);
    assert_eq!(room.state.claim_time(Player::One), Some(560_000));
}

#[test]
fn advanced_without_its_clock_is_relaxed() {
    let mut room = room("advanced?clock=off", &[5, 1, 9]);
    attend(&mut room, &[1], 0);
    assert_eq!(room.state.claim_time(Player::One), Some(3 * DAY));
}

#[test]
fn a_move_counts_for_one_second_after_its_deadline() {
    for (now, answer, played) in [(10_999, Ok(()), "1-4-2-5-9"), (11_000, Err(Refusal::Late), "1-4-2-5-t")] {
        let mut room = advanced();
        attend(&mut room, &[1, 2], now - 1);
        assert_eq!((ask(&mut room, 1, Request::Move(Move(9)), now), moves(&room)), (answer, played.into()));
    }
}

#[test]
fn advanced_s_clock_stops_only_while_both_are_away() {
    let mut room = advanced();
    attend(&mut room, &[2], 1_000);
    assert_eq!(room.state.referee.clock(), Clock::Running { deadline: 10_000 });
    attend(&mut room, &[], 4_000);
    room.wake(50_000);
    attend(&mut room, &[1], 60_000);
    assert_eq!(room.state.referee.clock(), Clock::Running { deadline: 66_000 });
}

#[test]
fn a_turn_cut_by_a_restart_starts_afresh() {
    let mut room = stored(&mut advanced());
    room.forget_stopped_servers(&[HERE + 1], 50_000);
    room.attend(HERE + 1, &[visitor(2)], 50_000);
    room.wake(50_000);
    assert_eq!(
        (moves(&room), room.state.referee.clock()),
        ("1-4-2-5".into(), Clock::Running { deadline: 60_000 })
    );
    assert_eq!(refusal(&mut room, 2, Request::Claim, 50_000), Refusal::NotNow);
}

#[test]
fn a_timed_round_s_clocks_start_once_both_have_moved_and_are_there() {
    let mut room = room(BLITZ, &[4]);
    attend(&mut room, &[2], 100_000);
    play(&mut room, &[4], 200_000);
    attend(&mut room, &[1], 250_000);
    play(&mut room, &[3], 300_000);
    room.attend(HERE, &[visitor(1), Visitor { is_hidden: true, ..visitor(2) }], 350_000);
    assert_eq!((times_left(&room, 400_000), room.state.claim_at), ([60_000; 2], Some(300_000 + 3 * DAY)));
    attend(&mut room, &[1, 2], 400_000);
    play(&mut room, &[3], 405_000);
    assert_eq!((times_left(&stored(&mut room), 406_000), room.state.claim_at), ([59_000, 57_000], None));
}

#[test]
fn a_new_timed_round_waits_for_both_again() {
    for first in [BLITZ, "advanced"] {
        let mut room = room(first, &[4, 5]);
        ask(&mut room, 1, Request::Resign, 0).unwrap();
        agree(&mut room, another(BLITZ), 0);
        attend(&mut room, &[1], 0);
        play(&mut room, &[4, 4], 0);
        assert_eq!(room.state.referee.clock(), Clock::Paused { left: 60_000 }, "{first}");
    }
}

#[test]
fn time_runs_out_with_nobody_there_and_is_settled_when_the_menu_next_asks() {
    let mut room = room(BLITZ, &[4, 4]);
    attend(&mut room, &[], 1_000);
    let (mut room, visit) = (stored(&mut room), Errand::Visit { key: key(2), unsent: None, push: None });
    assert!(
        !room.needs(&visit, &[HERE], &limits(), 60_999) && room.needs(&visit, &[HERE], &limits(), 61_000)
    );
    room.wake(DAY);
    let past = room.take_effects().rounds.remove(0);
    assert_eq!((past.ended_at, past.referee.conceded()), (61_000, Some((Mark::X, Concession::OutOfTime))));
    assert_eq!((moves(&room), times_left(&stored(&mut room), DAY)), ("4-4".into(), [0, 60_000]));
}

#[test]
fn a_failure_of_unknown_length_gives_back_the_turn_and_no_earlier_one() {
    let mut room = room(BLITZ, &[4, 4]);
    play(&mut room, &[3, 3], 12_000);
    let mut cut_off = room.clone();
    cut_off.restart_turn(100_000);
    room.forget_stopped_servers(&[HERE + 1], 100_000);
    for mut room in [room, cut_off] {
        room.wake(100_000);
        assert_eq!(times_left(&room, 100_000), [50_000, 62_000]);
    }
}

#[test]
fn a_known_outage_is_given_back_exactly_and_once() {
    let mut room = room(BLITZ, &[4, 4]);
    for _ in 0..2 {
        room.excuse(20_000, 100_000);
        room = stored(&mut room);
    }
    room.forget_stopped_servers(&[HERE + 1], 103_000);
    assert_eq!(times_left(&room, 103_000), [40_000, 60_000]);
}

#[test]
fn an_outage_saves_nobody_whose_time_had_already_run_out() {
    let mut room = room(BLITZ, &[4, 4]);
    attend(&mut room, &[], 0);
    room.excuse(61_000, 100_000);
    assert_eq!(room.state.referee.time_out_at(), Some(61_000));
}

#[test]
fn an_outage_puts_off_a_claim() {
    let mut room = room("classic", &[5, 1]);
    room.excuse(DAY, 5 * DAY);
    assert_eq!(room.state.claim_at, Some(7 * DAY));
}
