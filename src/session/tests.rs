use super::puzzle::{Puzzle, Stage};
use super::review::Review;
use super::*;
use crate::protocol::{Advice, Forecast, Judgement, Verdict};
use crate::rules::{Cell, Cells, Illegal, Mark, Move, Outcome};
use crate::testing::{played, record};

/// X has two marks and is on the clock.
const TIMED: &str = "advanced?moves=1-4-2-5";

/// A session that someone is looking at from time 0.
fn open(address: &str) -> Session {
    let mut session = Session::new(played(address));
    session.apply(Event::Pause(false), 0);
    session
}

fn press(session: &mut Session, chosen: u8, now: Millis) -> Vec<Effect> {
    session.apply(Event::Press(Move(chosen)), now)
}

fn reply(session: &mut Session, chosen: u8) -> Vec<Effect> {
    session.apply(Event::Reply(*session.position(), Move(chosen)), 0)
}

fn moves(session: &Session) -> String {
    session.record().moves_text()
}

#[test]
fn time_runs_out_at_ten_seconds_and_once() {
    let mut session = open(TIMED);
    session.apply(Event::Wake, 9_999);
    assert_eq!((moves(&session).as_str(), session.clock.seconds(9_999)), ("1-4-2-5", Some(1)));
    session.apply(Event::Wake, 10_000);
    session.apply(Event::Wake, 60_000);
    assert_eq!((moves(&session).as_str(), session.times_up), ("1-4-2-5-t", true));
    assert_eq!(session.apply(Event::Continue, 70_000), [Effect::ClockStarted(10)]);
    assert_eq!(session.clock.left(71_000), Some(9_000));
}

#[test]
fn a_tap_after_the_deadline_loses_to_the_time_out() {
    let mut session = open(TIMED);
    press(&mut session, 3, 10_001);
    assert_eq!(moves(&session), "1-4-2-5-t");
}

#[test]
fn a_refused_move_costs_no_turn_and_does_not_reset_the_clock() {
    let mut session = open(TIMED);
    assert_eq!(press(&mut session, 4, 3_000), [Effect::Refused(Illegal::CellTaken(Move(4)))]);
    assert_eq!((session.position().to_move(), session.clock.left(3_000)), (Mark::X, Some(7_000)));
}

#[test]
fn a_pause_keeps_the_time_left() {
    let mut session = open(TIMED);
    session.apply(Event::Pause(true), 4_000);
    assert_eq!(session.apply(Event::Pause(false), 64_000), []);
    assert_eq!(session.clock.left(64_000), Some(6_000));
}

#[test]
fn the_last_three_seconds_tick_and_warn_once() {
    let (mut session, mut now, mut ticks) = (open(TIMED), 0, Vec::new());
    while let Some(wait) = session.clock.next_tick(now) {
        now += wait;
        ticks.extend(
            session.apply(Event::Wake, now).into_iter().filter(|effect| matches!(effect, Effect::Tick(..))),
        );
    }
    assert_eq!(
        (now, ticks),
        (10_000, vec![Effect::Tick(3, true), Effect::Tick(2, false), Effect::Tick(1, false)])
    );
}

#[test]
fn the_computer_is_never_timed() {
    assert_eq!(open(&format!("{TIMED}&vs=easy&you=o")).clock, Clock::Off);
}

#[test]
fn presses_on_the_computers_turn_and_late_replies_are_dropped() {
    let mut session = open("classic?vs=easy&moves=5");
    let asked = *session.position();
    assert_eq!(press(&mut session, 1, 0), []);
    session.apply(Event::Undo, 0);
    press(&mut session, 1, 0);
    assert_eq!(session.apply(Event::Reply(asked, Move(9)), 0), []);
    assert_eq!(moves(&session), "1");
}

#[test]
fn undo_and_redo_stop_on_the_persons_turn() {
    let mut session = open("classic?vs=easy&you=o&moves=5-1-9");
    session.apply(Event::Undo, 0);
    assert_eq!((moves(&session).as_str(), session.can_undo()), ("5", false));
    session.apply(Event::Redo, 0);
    assert_eq!(moves(&session), "5-1-9");
    session.apply(Event::Undo, 0);
    press(&mut session, 2, 0);
    assert_eq!(session.undone, []);
}

#[test]
fn undo_brings_a_mark_back_with_its_age() {
    for address in ["advanced?moves=1-4-2-5-t", "advanced?moves=1-4-2-5-9-7-6"] {
        let mut session = open(address);
        session.apply(Event::Undo, 0);
        assert_eq!(session.position().oldest(Mark::X), Some(Cell(1)));
    }
}

#[test]
fn restart_keeps_the_tally_and_a_swap_carries_it_across() {
    let mut session = open("classic?vs=easy&moves=1-4-2-5");
    press(&mut session, 3, 0);
    session.apply(Event::Restart, 0);
    assert_eq!((session.tally(), session.record().len(), session.helped), ([1, 0, 0], 0, false));
    session.apply(Event::SwapSides, 0);
    assert_eq!((session.tally(), session.setup().you), ([0, 1, 0], Mark::O));
}

#[test]
fn a_result_counts_once_and_a_comeback_counts_as_helped() {
    let counts = |effects: Vec<Effect>| {
        effects.into_iter().filter(|effect| matches!(effect, Effect::Count(_))).collect::<Vec<_>>()
    };
    let mut session = open("classic?vs=easy&moves=1-4-2-5-9");
    assert_eq!(counts(reply(&mut session, 6)), [Effect::Count(Outcome::Won(Mark::O))]);
    session.apply(Event::Undo, 0);
    assert_eq!(counts(session.apply(Event::Redo, 0)), []);
    session.apply(Event::Undo, 0);
    assert_eq!(
        (counts(press(&mut session, 3, 0)), session.helped),
        (vec![Effect::Count(Outcome::Won(Mark::X))], true)
    );
    session.apply(Event::Undo, 0);
    assert_eq!((counts(press(&mut session, 3, 0)), session.tally()), (vec![], [1, 0, 0]));
}

#[test]
fn moves_are_put_into_words() {
    let report = |address| narration::last_action_report(&record(address)).unwrap();
    assert_eq!(report("four-in-a-row?moves=44"), "O plays column 4, row 2.");
    assert_eq!(report("advanced?moves=1425976"), "X plays cell 6. X’s mark in cell 1 vanishes.");
    assert_eq!(report("five-by-five?moves=1-6-2-7-3"), "X plays cell 3. X has 1 three, O has 0.");
    assert_eq!(
        narration::move_label(record("four-in-a-row?moves=44").position(), Move(4)),
        "Column 4: X, O from the bottom"
    );
}

#[test]
fn a_review_opens_on_the_last_mistake_unless_the_player_has_moved_on() {
    let better = Advice { chosen: Move(1), cells: Cells::NONE, text: "Why.".into() };
    let mistake = |ply| Judgement {
        ply,
        standing: [Forecast::Draw; 2],
        verdict: Verdict::Mistake(better.clone(), None),
    };
    let mut review = Review::new(record("classic?moves=1-4-2-5-3"));
    review.receive(mistake(4));
    review.receive(mistake(2));
    assert_eq!((review.shown, review.commentary().as_str(), review.retry_point().len()), (4, "Why.", 3));
    let mut review = Review::new(record("classic?moves=1-4-2-5-3"));
    review.go_to(1);
    review.receive(mistake(4));
    assert_eq!(review.shown, 1);
}

#[test]
fn a_puzzle_refutes_a_slow_win_and_allows_a_retry() {
    let mut puzzle = Puzzle::new(record("classic?moves=1-2-5-9"), 2);
    assert_eq!((puzzle.press(Move(3)), puzzle.press(Move(7))), (Ok(true), Ok(false)));
    puzzle.defend(Move(7), Forecast::Loss(Some(2)));
    assert!(matches!(puzzle.stage, Stage::Refuted(_)));
    puzzle.retry();
    puzzle.press(Move(7)).unwrap();
    puzzle.defend(Move(3), Forecast::Loss(Some(1)));
    puzzle.press(Move(4)).unwrap();
    assert_eq!((puzzle.stage, puzzle.record.moves_text().as_str()), (Stage::Solved, "1-2-5-9-7-3-4"));
}

#[test]
fn a_result_names_the_level_only_when_it_was_beaten() {
    for (address, detail) in [
        ("classic?vs=hard&moves=14253", "Three across, against Hard"),
        ("classic?vs=hard&you=o&moves=14253", "Three across"),
        ("classic?vs=hard&moves=513746289", "The board is full"),
        ("classic?moves=14253", "Three across"),
    ] {
        let session = open(address);
        assert_eq!(narration::result_detail(session.position(), session.setup()), detail);
    }
}
