use noughts_game::messages::{Grade, Question};
use noughts_game::rules::Move;

use super::review::{fault_at, grade, judge};
use super::*;
use crate::screens::mistakes::{Act, Mistakes};
use crate::screens::puzzle::home::Home;
use crate::screens::quiz::Act::{Press, Reveal};
use crate::screens::review::Review;
use crate::testing::members;

const FORKED: [u8; 7] = [1, 5, 9, 3, 7, 4, 8];

/// Judges each game that the screen asks about. `faults` gives the numbers of its faults, from its moves.
fn answer(tab: &Tab, mistakes: &mut Mistakes, faults: fn(&str) -> &'static [usize]) {
    while let Some(Question::Review(record)) = mistakes.thinking.unfinished() {
        let judgements: Vec<_> =
            faults(&record.moves_text()).iter().map(|&ply| fault_at(ply, None)).collect();
        judge(tab, mistakes, &judgements);
    }
}

fn visit_at(tab: &Tab, from: Option<String>, faults: fn(&str) -> &'static [usize]) -> Mistakes {
    let mut mistakes = tab.make(|world| Mistakes::new(from, world));
    answer(tab, &mut mistakes, faults);
    mistakes
}

fn visit(tab: &Tab) -> Mistakes {
    visit_at(tab, None, |_| &[6, 4])
}

/// The moves that lead to the position that is asked about.
fn asking(mistakes: &Mistakes) -> Option<String> {
    Some(mistakes.current.as_ref()?.quiz.before.moves_text())
}

fn solve(tab: &Tab, mistakes: &mut Mistakes) {
    tab.act(mistakes, Act::Quiz(Press(Move(2))));
    grade(tab, mistakes, 2, Grade::Best);
}

#[test]
fn a_mistake_comes_back_until_it_is_solved() {
    let tab = Tab::new();
    assert!(visit(&tab).current.is_none());
    tab.play("classic?vs=friend", &FORKED);

    let mut mistakes = visit(&tab);
    assert_eq!(asking(&mistakes).unwrap(), "1-5-9-3-7");
    tab.act(&mut mistakes, Act::Quiz(Reveal));
    tab.act(&mut mistakes, Act::Next);
    assert_eq!(asking(&mistakes).unwrap(), "1-5-9");
    solve(&tab, &mut mistakes);
    tab.act(&mut mistakes, Act::Next);
    assert!(mistakes.current.is_none() && mistakes.has_unsolved());

    let mut mistakes = tab.make(|world| Mistakes::new(None, world));
    assert_eq!(
        asking(&mistakes).unwrap(),
        "1-5-9-3-7",
        "it was only shown, and the game is not judged again"
    );
    solve(&tab, &mut mistakes);
    tab.act(&mut mistakes, Act::Next);
    assert!(mistakes.current.is_none() && !mistakes.has_unsolved());
}

#[test]
fn it_asks_for_what_was_there_to_find_and_says_you_only_to_a_lone_player() {
    let asked_after = |play: fn(&Tab)| {
        let tab = Tab::new();
        play(&tab);
        let mistakes = visit_at(&tab, None, |_| &[3]);
        assert_eq!(mistakes.thinking.unfinished(), None, "the earlier moves are not judged again");
        words::headline(&mistakes.current.unwrap().quiz.commentary())
    };
    assert_eq!(
        asked_after(|tab| drop(tab.play("classic?vs=friend", &FORKED))),
        "X could have held the draw."
    );
    assert_eq!(
        asked_after(|tab| drop(tab.press(&mut tab.begin("classic?vs=easy&moves=1-5-9-3-7-4"), &[8]))),
        "You could have held the draw."
    );
}

#[test]
fn an_answer_that_comes_before_the_question_is_graded_after_it() {
    let tab = Tab::new();
    tab.play("classic?vs=friend", &FORKED);
    visit(&tab);
    let mut mistakes = tab.make(|world| Mistakes::new(None, world));
    assert_eq!(asked(&tab.act(&mut mistakes, Act::Quiz(Press(Move(2))))), None);
    let commands = tab.signal(&mut mistakes, Signal::Heard(Answer::Judgement(Box::new(fault_at(6, None)))));
    assert!(matches!(asked(&commands), Some(Question::Grade(..))));
    assert!(mistakes.current.unwrap().quiz.fault().is_some());
}

#[test]
fn a_solved_one_returns_mirrored_after_three_days_and_two_weeks_and_then_retires() {
    let mut tab = Tab::new();
    tab.play("classic?vs=friend", &FORKED);
    let (first_day, mut asked) = (tab.today, Vec::new());
    for day in 0..60 {
        tab.today = first_day + day;
        let mut mistakes = visit_at(&tab, None, |_| &[4]);
        if let Some(moves) = asking(&mistakes) {
            asked.push(format!("{day}: {moves}"));
            solve(&tab, &mut mistakes);
        }
    }
    assert_eq!(asked, ["0: 1-5-9", "3: 3-5-7", "17: 3-5-7"]);
}

#[test]
fn a_position_that_two_games_share_is_asked_once() {
    let tab = Tab::new();
    tab.play("misere?vs=friend", &[1, 6, 2, 4, 3]);
    tab.play("misere?vs=friend", &[1, 2, 3, 8, 4, 6, 5, 9, 7]);
    let mut mistakes = visit_at(&tab, None, |_| &[1]);
    assert_eq!(asking(&mistakes).unwrap(), "");
    solve(&tab, &mut mistakes);
    tab.act(&mut mistakes, Act::Next);
    answer(&tab, &mut mistakes, |_| &[1]);
    assert!(mistakes.current.is_none() && mistakes.sifter.is_finished() && !mistakes.has_unsolved());
}

#[test]
fn the_same_moves_from_the_other_side_have_mistakes_of_their_own() {
    let mut tab = Tab::new();
    tab.press(&mut tab.begin("classic?vs=easy&moves=1-5-9-3-7-4"), &[8]);
    assert_eq!(asking(&visit(&tab)), None, "the faults are O's");
    let mut play = tab.begin("classic?vs=easy&you=o&moves=1-5-9-3-7-4");
    tab.answer(&mut play, Answer::Move(Move(8)));
    tab.wait(&mut play, 1_000);
    assert_eq!(asking(&visit(&tab)).unwrap(), "1-5-9-3-7");
}

#[test]
fn two_rounds_with_the_same_moves_are_both_judged() {
    let tab = Tab::new();
    tab.play("classic?vs=friend", &FORKED);
    tab.press(&mut tab.begin("classic?vs=easy&moves=1-5-9-3-7-4"), &[8]);
    assert!(visit_at(&tab, None, |_| &[]).sifter.is_finished());
}

#[test]
fn review_opens_at_the_mistake_that_is_on_screen_and_back_returns_to_it() {
    let tab = Tab::new();
    tab.play("classic?vs=friend", &FORKED);
    tab.play("pyramid?vs=friend", &[2, 1, 4, 3, 5, 7]);
    let mut mistakes = visit(&tab);
    let mut address = String::new();
    for _ in 0..3 {
        address = followed(&tab.act(&mut mistakes, Act::Next)).unwrap().to_owned();
        answer(&tab, &mut mistakes, |_| &[6, 4]);
    }
    assert_eq!(asking(&mistakes).unwrap(), "1-5-9");
    let Command::Go(Navigation::Push(game)) = &tab.act(&mut mistakes, Act::OpenGame)[0] else {
        panic!("no review")
    };
    let route::Route::Review(played, at) = tab.route(game, false) else { panic!("{game}") };
    assert_eq!(tab.make(|world| Review::new(played, None, world).opening_at(at)).shown, 3);

    let route::Route::Mistakes(from) = tab.route(&address, true) else { panic!("{address}") };
    assert_eq!(asking(&visit_at(&tab, from, |_| &[])).unwrap(), "1-5-9");
    assert_eq!(asking(&visit_at(&tab, Some("gone".into()), |_| &[])).unwrap(), "2-1-4-3-5");
}

#[test]
fn one_that_was_solved_under_the_last_release_rests_for_three_days() {
    let mut tab = Tab::new();
    tab.import(members(include_str!("../../../../../tests/fixtures/export-v2.json"))).unwrap();
    let faults = |moves: &str| if moves == "1-5-9-3-7-4-8" { &[4][..] } else { &[] };
    let mistakes = visit_at(&tab, None, faults);
    assert_eq!((asking(&mistakes), mistakes.sifter.next_return(tab.today)), (None, Some(3)));
    tab.today += 3;
    assert_eq!(asking(&visit_at(&tab, None, faults)).unwrap(), "3-5-7");
}

#[test]
fn the_home_counts_those_that_are_due() {
    let tab = Tab::new();
    tab.play("classic?vs=friend", &FORKED);
    let mut home = tab.make(Home::new);
    let commands = tab.answer(&mut home, Answer::Puzzle(record("pyramid?moves=1-2")));
    assert!(matches!(asked(&commands), Some(Question::Review(_))));
    judge(&tab, &mut home, &[fault_at(6, None), fault_at(4, None)]);
    assert_eq!((home.mistakes(), home.sifter.is_finished()), (2, true));
    solve(&tab, &mut visit(&tab));
    assert_eq!(tab.make(Home::new).mistakes(), 1);
}

#[test]
fn one_that_is_found_after_a_wrong_answer_is_asked_again() {
    let tab = Tab::new();
    tab.play("classic?vs=friend", &FORKED);
    let mut mistakes = visit(&tab);
    tab.act(&mut mistakes, Act::Quiz(Press(Move(6))));
    grade(&tab, &mut mistakes, 6, Grade::Wrong);
    solve(&tab, &mut mistakes);
    assert_eq!(asking(&visit(&tab)), asking(&mistakes));
}
