use std::fs;

use noughts_game::address::Level;
use noughts_game::rules::{Cell, Cells};
use noughts_game::testing::game;
use noughts_progress::PlayerId;

use super::*;
use crate::saves::{Change, players};
use crate::screens::learn::Learn;
use crate::testing::{Server, Tab, replaced};
use crate::words;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets/lessons");

fn read(name: &str) -> String {
    fs::read_to_string(format!("{FOLDER}/{name}")).unwrap()
}

fn classic(number: usize) -> LessonId {
    LessonId::numbered(game("classic"), number).unwrap()
}

fn open(tab: &Tab, id: LessonId) -> Lesson {
    let mut lesson = tab.make(|world| Lesson::new(id, world));
    tab.act(&mut lesson, Act::Loaded(Some(read("words/en.txt") + &read("positions.txt"))));
    lesson
}

fn course(lesson: &Lesson) -> &Course {
    lesson.course.as_ref().unwrap()
}

fn board(lesson: &Lesson) -> String {
    course(lesson).attempt.shown().moves_text()
}

fn said(lesson: &Lesson) -> String {
    words::remark(&course(lesson).remark())
}

fn watch(tab: &mut Tab, lesson: &mut Lesson) {
    while course(lesson).attempt.is_showing() {
        tab.wait(lesson, 1000);
    }
}

fn play(tab: &mut Tab, lesson: &mut Lesson, chosen: Move) {
    tab.act(lesson, Act::Press(chosen));
    tab.wait(lesson, 1000);
    watch(tab, lesson);
}

/// Plays what the hints give away, to the lesson's end.
fn finish(tab: &mut Tab, id: LessonId) -> Lesson {
    let mut lesson = open(tab, id);
    while !course(&lesson).is_finished() {
        match course(&lesson).attempt.suggested() {
            _ if course(&lesson).attempt.is_solved() => drop(tab.act(&mut lesson, Act::Next)),
            Some(chosen) => play(tab, &mut lesson, chosen),
            None => drop(tab.act(&mut lesson, Act::Hint)),
        }
    }
    lesson
}

fn done(tab: &Tab) -> Vec<usize> {
    tab.show(Learn::default()).paths.iter().map(|path| path.done()).collect()
}

#[test]
fn a_wrong_move_is_punished_on_the_board_and_taken_back_with_more_help() {
    let mut tab = Tab::new();
    let mut lesson = open(&tab, classic(1));
    assert_eq!(course(&lesson).attempt.marked(), [Cell(1), Cell(2)].into_iter().collect::<Cells>());
    tab.act(&mut lesson, Act::Press(Move(9)));
    assert_eq!(said(&lesson), "That lets your opponent win at once. Try again.");
    tab.wait(&mut lesson, 1000);
    assert_eq!(board(&lesson), "1-4-2-5-9-6");
    watch(&mut tab, &mut lesson);
    assert_eq!((board(&lesson), course(&lesson).attempt.suggested()), ("1-4-2-5".into(), Some(Move(3))));
    assert_eq!(course(&lesson).attempt.answer.map(|answer| answer.grade), Some(Grade::Wrong));
}

#[test]
fn a_press_during_a_punishment_only_takes_it_back_and_a_taken_square_is_no_answer() {
    let mut tab = Tab::new();
    let mut lesson = open(&tab, classic(1));
    tab.act(&mut lesson, Act::Press(Move(1)));
    assert!(
        matches!(course(&lesson).remark(), Remark::Refused(_)) && course(&lesson).attempt.answer.is_none()
    );
    tab.act(&mut lesson, Act::Press(Move(9)));
    tab.wait(&mut lesson, 1000);
    tab.act(&mut lesson, Act::Press(Move(3)));
    assert_eq!((board(&lesson), course(&lesson).solved()), ("1-4-2-5".into(), 0));
}

#[test]
fn a_double_tap_hides_neither_a_success_nor_a_punishment() {
    for chosen in [3, 9] {
        let mut tab = Tab::new();
        let mut lesson = open(&tab, classic(1));
        tab.act(&mut lesson, Act::Press(Move(chosen)));
        tab.wait(&mut lesson, 500);
        tab.act(&mut lesson, Act::Press(Move(chosen)));
        assert_eq!(board(&lesson), format!("1-4-2-5-{chosen}"));
    }
}

#[test]
fn a_lesson_opens_after_its_last_solved_position_and_once_finished_at_its_first() {
    let mut tab = Tab::new();
    let mut lesson = open(&tab, classic(1));
    play(&mut tab, &mut lesson, Move(3));
    assert_eq!((course(&open(&tab.beside(), classic(1))).index, done(&tab)[0]), (1, 0));
    finish(&mut tab, classic(1));
    assert_eq!((course(&open(&tab.beside(), classic(1))).index, done(&tab)[0]), (0, 1));
}

#[test]
fn every_move_that_does_the_job_is_accepted() {
    for side in [2, 4, 6, 8] {
        let mut tab = Tab::new();
        let mut lesson = open(&tab, classic(7));
        play(&mut tab, &mut lesson, Move(side));
        assert_eq!((board(&lesson), said(&lesson)), (format!("1-5-9-{side}"), "Yes! That is it.".into()));
    }
}

#[test]
fn the_first_three_lessons_can_be_finished_from_the_board_alone() {
    let mut tab = Tab::new();
    for number in 1..=3 {
        let mut lesson = open(&tab, classic(number));
        // A child who presses the star if there is one, and otherwise the first empty square.
        for _ in 0..40 {
            let attempt = &course(&lesson).attempt;
            let first = attempt.shown().position().legal_moves().next().unwrap_or(Move(1));
            let chosen = attempt.suggested().unwrap_or(first);
            if !course(&lesson).is_finished() {
                play(&mut tab, &mut lesson, chosen);
            }
        }
        let next = format!("#/learn/classic/{}", number + 1);
        assert_eq!(replaced(&tab.act(&mut lesson, Act::Press(Move(1)))), Some(next.as_str()));
    }
    assert_eq!(done(&tab)[0], 3);
}

#[test]
fn every_lesson_can_be_finished_and_has_words_for_every_answer() {
    let mut tab = Tab::new();
    for id in LessonId::all() {
        let lesson = finish(&mut tab, id);
        let Course { words, exercises, .. } = course(&lesson);
        for exercise in exercises {
            assert!(!words.task(exercise).is_empty() && !words.task(exercise).contains('{'), "{exercise}");
            for chosen in exercise.start.position().legal_moves() {
                let mut attempt = Attempt::new(exercise.clone());
                assert!(tab.with_world(|world| attempt.press(chosen, world, &mut Vec::new())));
                let Answer { grade, lost_after } = attempt.answer.unwrap();
                assert!(grade != Grade::Wrong || !words.miss(exercise, lost_after).is_empty(), "{exercise}");
            }
        }
    }
    assert_eq!(done(&tab), [8, 11, 8, 3, 3, 3, 3]);
}

#[test]
fn in_every_language_an_idea_is_at_most_two_sentences() {
    let (english, files) = (read("words/en.txt"), fs::read_dir(format!("{FOLDER}/words")).unwrap());
    let sources: Vec<String> = files.map(|file| fs::read_to_string(file.unwrap().path()).unwrap()).collect();
    assert!(sources.len() >= 9);
    for source in sources {
        words::pack(&source, &english).unwrap();
        for id in LessonId::all() {
            let idea = LessonWords::new(source.clone(), id).idea();
            let sentences = idea.matches(['.', '?', '!', '。', '？', '।', '؟']).count();
            assert!((1..=2).contains(&sentences), "{id:?}: {idea}");
        }
    }
}

#[test]
fn a_lesson_is_done_for_its_player_alone_and_is_exported_and_copied() {
    let mut tab = Tab::new();
    open(&tab, classic(2));
    finish(&mut tab, classic(3));
    let path = tab.show(Learn::default()).paths.remove(0);
    assert_eq!((path.done(), path.lessons[2].1, path.next()), (1, true, Some(classic(1))));

    let imported = Tab::new();
    imported.import(tab.export()).unwrap();
    assert_eq!(done(&imported), done(&tab));

    let mut server = Server::default();
    tab.sync(&mut server);
    let restored = Tab::new();
    restored.browser.borrow_mut().cookie = tab.browser.borrow().cookie;
    let restored = restored.beside();
    restored.sync(&mut server);
    assert_eq!(done(&restored), done(&tab));

    let sibling = players::Profile { id: PlayerId(7), ..players::Profile::default() };
    let fact = sibling.fact(&tab.saves());
    tab.apply(Change::Fact(fact));
    tab.apply(players::switch_to(sibling.id));
    assert_eq!(done(&tab), [0; 7]);
}

#[test]
fn a_path_ends_by_offering_the_level_above_the_highest_star() {
    let mut tab = Tab::new();
    let mut last = finish(&mut tab, classic(8));
    assert_eq!(replaced(&tab.act(&mut last, Act::Next)), Some("#/classic?vs=easy"));

    let mut round = tab.begin("classic?vs=hard&moves=1-4-2-5");
    tab.press(&mut round, &[3]);
    let challenge = tab.show(Learn::default()).paths[0].challenge;
    assert_eq!((challenge.level, words::challenge(challenge)), (Level::Perfect, "Draw with Perfect".into()));
}

#[test]
fn a_file_that_does_not_come_or_is_not_ours_can_be_asked_for_again() {
    let tab = Tab::new();
    let mut lesson = tab.make(|world| Lesson::new(classic(1), world));
    for file in [None, Some("<!doctype html>".into()), Some("lesson three\nposition win-now 1-1".into())] {
        tab.act(&mut lesson, Act::Loaded(file));
        assert!(lesson.has_failed);
        tab.act(&mut lesson, Act::Reload);
        assert!(lesson.is_loading());
    }
}
