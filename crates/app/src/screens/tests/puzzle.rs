use noughts_game::address::Address;
use noughts_game::calendar::PuzzleId;
use noughts_game::messages::{Forecast, Question};
use noughts_game::puzzle::{Aim, Standing};
use noughts_game::rules::Move;

use super::*;
use crate::saves::puzzles::Effort;
use crate::screens::menu::Menu;
use crate::screens::puzzle::solving::Act::{Hint, PlayAgain, Press, ShowSolution, TryAgain};
use crate::screens::puzzle::{Act, Practice, Puzzle};

/// Today's puzzle, on a Monday, when X is to win in 2.
fn open(tab: &mut Tab) -> Puzzle {
    tab.today -= tab.today % 7;
    let mut puzzle = tab.make(|world| Puzzle::new(None, world));
    tab.answer(&mut puzzle, Answer::Puzzle(record("classic?moves=1-2-5-9")));
    puzzle
}

fn play(tab: &mut Tab, puzzle: &mut Puzzle, chosen: u8, (defence, loses_in): (u8, u32)) {
    assert!(matches!(asked(&tab.act(puzzle, Act::Solve(Press(Move(chosen))))), Some(Question::Defence(_))));
    tab.answer(puzzle, Answer::Defence(Move(defence), Forecast::Loss(Some(loses_in))));
    tab.wait(puzzle, 600);
}

fn tries(tab: &Tab) -> u32 {
    Effort::of(&tab.saves(), tab.today).tries()
}

fn solve(tab: &mut Tab) -> Puzzle {
    let mut puzzle = open(tab);
    play(tab, &mut puzzle, 7, (3, 1));
    tab.act(&mut puzzle, Act::Solve(Press(Move(4))));
    puzzle
}

#[test]
fn a_slow_win_is_refuted_and_can_be_tried_again() {
    let mut tab = Tab::new();
    let mut puzzle = open(&mut tab);
    play(&mut tab, &mut puzzle, 3, (7, 2));
    assert_eq!(
        words::remark(&puzzle.solving.remark()),
        "Not that one: after this reply the win takes too long."
    );
    tab.act(&mut puzzle, Act::Solve(TryAgain));
    assert_eq!((puzzle.solving.standing(), tries(&tab)), (Standing::Start(Aim::Win(2)), 2));
}

#[test]
fn a_reload_keeps_the_puzzle_half_done_or_solved() {
    let mut tab = Tab::new();
    let mut puzzle = open(&mut tab);
    play(&mut tab, &mut puzzle, 7, (3, 1));
    let mut puzzle = open(&mut tab);
    assert_eq!(puzzle.solving.standing(), Standing::Right(1));
    tab.act(&mut puzzle, Act::Solve(Press(Move(4))));
    let mut puzzle = open(&mut tab);
    assert_eq!(puzzle.solving.standing(), Standing::Solved);
    assert!(
        tab.act(&mut puzzle, Act::Share)
            .iter()
            .any(|command| matches!(command, Command::Share(_, Some(Boast { streak: 1, .. }))))
    );
}

#[test]
fn the_menu_and_the_puzzle_move_on_to_the_new_day() {
    let mut tab = Tab::new();
    let (mut puzzle, mut menu) = (solve(&mut tab), tab.show(Menu::default()));
    assert!(menu.today.unwrap().is_solved);
    (tab.today, tab.date) = (tab.today + 1, tab.date + 60);
    assert!(tab.wait(&mut menu, 60_000).contains(&Command::WakeIn(DATE_CHECK)));
    assert_eq!(menu.today, Some(menu::Today { number: tab.today, is_solved: false, streak: 1 }));
    assert_eq!(asked(&tab.wait(&mut puzzle, 0)), None, "a puzzle that was touched a minute ago stays");
    tab.date += 3_600;
    assert_eq!(asked(&tab.wait(&mut puzzle, 0)), Some(&Question::Puzzle(PuzzleId::Daily(tab.today))));
}

#[test]
fn solving_an_older_puzzle_leaves_the_streak_standing() {
    let mut tab = Tab::new();
    let today = solve(&mut tab).id.day().unwrap();
    tab.today -= 14;
    solve(&mut tab);
    tab.today = today;
    assert_eq!(open(&mut tab).days.streak, 1);
}

#[test]
fn the_calendar_keeps_days_from_before_the_latest_streak() {
    let mut tab = Tab::new();
    let first = solve(&mut tab).id.day().unwrap();
    tab.today += 14;
    let puzzle = solve(&mut tab);
    assert_eq!(
        [first, first + 1, first + 7, first + 14].map(|day| puzzle.days.has(day)),
        [true, false, false, true]
    );
}

#[test]
fn seeing_the_solution_takes_back_a_wrong_move_and_counts_as_a_try() {
    let mut tab = Tab::new();
    let mut puzzle = open(&mut tab);
    play(&mut tab, &mut puzzle, 3, (7, 2));
    assert_eq!(
        asked(&tab.act(&mut puzzle, Act::Solve(ShowSolution))),
        Some(&Question::Hint(record("classic?moves=1-2-5-9")))
    );
    assert_eq!(tries(&tab), 3);
    let mut reloaded = open(&mut tab);
    tab.act(&mut reloaded, Act::Solve(ShowSolution));
    assert_eq!(tries(&tab), 3);
}

#[test]
fn another_practice_puzzle_is_of_the_same_difficulty() {
    let tab = Tab::new();
    for (from, next) in [
        (PuzzleId::Practice(0), "#/puzzle/1"),
        (PuzzleId::Practice(2), "#/puzzle/7"),
        (PuzzleId::Practice(4), "#/puzzle/10"),
        (PuzzleId::Practice(6), "#/puzzle/12"),
        (PuzzleId::FiveByFive(0), "#/puzzle/five-by-five/1"),
        (PuzzleId::Ultimate(0), "#/puzzle/ultimate/1"),
    ] {
        let mut puzzle = tab.make(|world| Puzzle::new(Some(from), world));
        assert_eq!(replaced(&tab.act(&mut puzzle, Act::Another)), Some(next));
    }
    let route::Route::Puzzle(Some(hard)) =
        tab.route(&Address::Puzzle(Some(Practice::Hard.first_from(0))).text(), false)
    else {
        panic!("a puzzle")
    };
    assert_eq!(hard.moves(), 5);
}

#[test]
fn a_puzzle_for_points_takes_one_move() {
    for (lead, standing, length) in [(-1, Standing::Solved, 3), (0, Standing::Refuted(Forecast::Lead(0)), 4)]
    {
        let mut tab = Tab::new();
        let mut puzzle = tab.make(|world| Puzzle::new(Some(PuzzleId::FiveByFive(0)), world));
        tab.answer(&mut puzzle, Answer::Puzzle(record("five-by-five?moves=1-2")));
        assert_eq!(puzzle.solving.standing(), Standing::Start(Aim::WinOnPoints));
        tab.act(&mut puzzle, Act::Solve(Press(Move(13))));
        tab.answer(&mut puzzle, Answer::Defence(Move(7), Forecast::Lead(lead)));
        tab.wait(&mut puzzle, 600);
        assert_eq!(
            (puzzle.solving.standing(), puzzle.solving.attempt.unwrap().record.len()),
            (standing, length)
        );
    }
}

#[test]
fn a_puzzle_solved_with_tell_me_is_shared_as_helped() {
    for (hints, is_helped) in [(1, false), (2, true)] {
        let mut tab = Tab::new();
        let mut puzzle = open(&mut tab);
        (0..hints).for_each(|_| drop(tab.act(&mut puzzle, Act::Solve(Hint))));
        let mut puzzle = solve(&mut tab);
        let is_so = |command: &Command| matches!(command, Command::Share(_, Some(boast)) if boast.is_helped == is_helped);
        assert!(tab.act(&mut puzzle, Act::Share).iter().any(is_so));
    }
}

/// The date of the puzzle that [`open`] opens.
const MONDAY: &str = "#/puzzle/2026-12-21";

fn open_monday(tab: &Tab) -> Puzzle {
    let route::Route::Puzzle(id) = tab.route(MONDAY, false) else { panic!("a puzzle") };
    let mut puzzle = tab.make(|world| Puzzle::new(id, world));
    tab.answer(&mut puzzle, Answer::Puzzle(record("classic?moves=1-2-5-9")));
    puzzle
}

fn pass_midnight(tab: &mut Tab, minutes: u32) {
    (tab.today, tab.date) = (tab.today + 1, tab.date + minutes * 60);
}

#[test]
fn a_begun_puzzle_can_be_finished_for_its_own_day() {
    for (minutes, is_reloaded) in [(6, false), (600, false), (600, true)] {
        let mut tab = Tab::new();
        let (mut puzzle, monday) = (open(&mut tab), tab.today);
        play(&mut tab, &mut puzzle, 7, (3, 1));
        pass_midnight(&mut tab, minutes);
        tab.wait(&mut puzzle, 0);
        let mut puzzle = if is_reloaded { open_monday(&tab) } else { puzzle };
        tab.act(&mut puzzle, Act::Solve(Press(Move(4))));
        assert_eq!(
            (puzzle.days.has(monday), puzzle.days.has(tab.today), puzzle.days.streak),
            (true, false, 1)
        );
        assert!(puzzle.is_behind());
    }
}

#[test]
fn midnight_waits_for_someone_who_is_thinking_and_the_address_follows_a_move_or_a_hint() {
    for act in [Act::Solve(Press(Move(7))), Act::Solve(Hint)] {
        let mut tab = Tab::new();
        let mut puzzle = open(&mut tab);
        pass_midnight(&mut tab, 6);
        assert_eq!(followed(&tab.wait(&mut puzzle, 0)), None);
        assert_eq!(followed(&tab.act(&mut puzzle, act)), Some(MONDAY));
        assert!(open_monday(&tab).daily().is_some());
    }
}

#[test]
fn yesterdays_puzzle_is_dropped_if_it_arrives_only_in_the_morning() {
    let mut tab = Tab::new();
    let mut puzzle = tab.make(|world| Puzzle::new(None, world));
    pass_midnight(&mut tab, 600);
    let commands = tab.answer(&mut puzzle, Answer::Puzzle(record("classic?moves=1-2-5-9")));
    assert_eq!(asked(&commands), Some(&Question::Puzzle(PuzzleId::Daily(tab.today))));
    assert!(puzzle.solving.attempt.is_none());
}

#[test]
fn a_late_finish_does_not_excuse_a_missed_day() {
    let mut tab = Tab::new();
    let mut puzzle = open(&mut tab);
    play(&mut tab, &mut puzzle, 7, (3, 1));
    pass_midnight(&mut tab, 23 * 60);
    tab.act(&mut puzzle, Act::Solve(Press(Move(4))));
    pass_midnight(&mut tab, 9 * 60);
    assert_eq!(tab.with_world(|world| world.solved_days()).streak, 0);
}

#[test]
fn a_shared_result_names_its_day_whose_puzzle_is_practice_later_and_hidden_sooner() {
    let mut tab = Tab::new();
    let mut puzzle = solve(&mut tab);
    let Some(Command::Share(link, Some(boast))) = tab.act(&mut puzzle, Act::Share).into_iter().next() else {
        panic!("shared")
    };
    assert_eq!(link, MONDAY);
    assert!(words::boast(boast).starts_with("Noughts puzzle 2026-12-21: Pyramid"));

    let mut friend = Tab::new();
    friend.today = tab.today - 1;
    let route::Route::Menu(Some(why)) = friend.route(&link, false) else { panic!("given away") };
    assert!(words::bad_address(&why).starts_with("That puzzle is for 2026-12-21."));

    friend.today = tab.today + 1;
    let mut late = open_monday(&friend);
    play(&mut friend, &mut late, 7, (3, 1));
    let mut late = open_monday(&friend);
    friend.act(&mut late, Act::Solve(Press(Move(4))));
    assert_eq!((late.id, late.solving.standing(), late.daily()), (puzzle.id, Standing::Solved, None));
    assert!(!late.days.has(tab.today));
}

#[test]
fn a_solved_puzzle_can_be_played_again_and_stays_solved() {
    let mut tab = Tab::new();
    solve(&mut tab);
    let mut puzzle = open(&mut tab);
    tab.act(&mut puzzle, Act::Solve(PlayAgain));
    assert_eq!(open(&mut tab).solving.standing(), Standing::Start(Aim::Win(2)));
    play(&mut tab, &mut puzzle, 3, (7, 2));
    assert_eq!((tries(&tab), puzzle.days.streak), (1, 1));
}
