use noughts_game::testing::game;

use super::*;
use crate::testing::replaced;

const EASY: &str = "classic?vs=easy&moves=1-4-2-5";
const FRIEND: &str = "classic?vs=friend";

#[test]
fn a_round_counts_once_with_its_last_result() {
    let mut tab = Tab::new();
    let mut play = tab.open(&format!("{EASY}-9"));
    reply(&mut tab, &mut play, 6);
    for act in [Act::Undo, Act::Redo] {
        tab.act(&mut play, act);
    }
    assert_eq!(tab.results(EASY), [0, 0, 0, 1]);
    for _ in 0..2 {
        tab.act(&mut play, Act::Undo);
        tab.press(&mut play, &[3]);
        assert!(play.has_missed_star());
        assert_eq!((tab.results(EASY), tab.saves.past_games(None).len()), ([0, 1, 0, 0], 1));
    }
}

#[test]
fn after_an_undo_the_score_and_the_statistics_name_the_same_winner() {
    let tab = Tab::new();
    let mut play = tab.open(FRIEND);
    tab.press(&mut play, &[1, 4, 2, 5, 3]);
    tab.act(&mut play, Act::Undo);
    tab.press(&mut play, &[9, 6]);
    assert_eq!((play.round.referee.score().wins, tab.results(FRIEND)), ([0, 1], [0, 0, 0, 1]));
}

#[test]
fn an_earlier_point_of_a_finished_round_is_not_counted_again() {
    let tab = Tab::new();
    let mut play = tab.open(&format!("{EASY}-9-7"));
    tab.act(&mut play, Act::Undo);
    let (resume, link) = (play.round.resume_address(), tab.send_link(&mut play));
    tab.press(&mut play, &[3]);
    for _ in 0..2 {
        for mut again in [tab.revisit(EASY), tab.open(&resume)] {
            assert_eq!(moves(&again), "1-4-2-5-3");
            tab.press(&mut again, &[3]);
        }
        tab.act(&mut play, Act::Restart);
    }
    for address in [EASY, &link] {
        let mut again = tab.open(address);
        tab.press(&mut again, &[3]);
        assert!(again.round.is_helped);
    }
    assert_eq!((tab.results(EASY), tab.saves.stars().count(game("classic"))), ([0, 1, 0, 0], 0));
}

#[test]
fn an_older_address_finished_another_way_replaces_the_result_in_the_score_too() {
    let tab = Tab::new();
    tab.press(&mut tab.open(FRIEND), &[1, 4, 2, 5, 3]);
    for (ending, wins, results) in [(&[9, 6][..], [0, 1], [0, 0, 0, 1]), (&[3], [1, 0], [1, 0, 0, 0])] {
        let mut again = tab.open("classic?moves=1425");
        tab.press(&mut again, ending);
        assert_eq!((again.round.referee.score().wins, tab.results(FRIEND)), (wins, results));
    }
}

#[test]
fn the_same_moves_in_a_new_round_count_again() {
    let tab = Tab::new();
    let mut play = tab.open(FRIEND);
    for _ in 0..3 {
        tab.press(&mut play, &[1, 4, 2, 5, 3]);
        tab.act(&mut play, Act::Restart);
    }
    assert_eq!(tab.results(FRIEND), [3, 0, 0, 0]);
}

#[test]
fn a_game_that_arrives_finished_and_practice_are_never_counted() {
    let tab = Tab::new();
    for address in ["classic?vs=easy&moves=14253", "classic/retry?vs=easy&moves=14253"] {
        let mut play = tab.open(address);
        tab.act(&mut play, Act::Undo);
        tab.press(&mut play, &[3]);
    }
    assert_eq!((tab.results(EASY), tab.saves.past_games(None)), ([0; 4], vec![]));
}

#[test]
fn a_first_star_is_celebrated_once_and_offers_the_next_level() {
    let mut tab = Tab::new();
    let mut play = tab.open(EASY);
    assert!(tab.press(&mut play, &[3]).contains(&Command::Play(Sound::Star)));
    assert_eq!(play.next_level(), Some(Level::Medium));
    tab.act(&mut play, Act::Undo);
    tab.press(&mut play, &[9]);
    reply(&mut tab, &mut play, 6);
    assert!(tab.saves.stars().has(game("classic"), Level::Easy));
    assert_eq!(replaced(&tab.act(&mut play, Act::Challenge(Level::Medium))), Some("#/classic?vs=medium"));

    let mut play = tab.open("classic?vs=easy&moves=1-5-2-6");
    assert!(tab.press(&mut play, &[3]).contains(&Command::Play(Sound::Win)));
}

#[test]
fn perfects_star_is_for_the_best_that_is_possible_without_help() {
    let drawn_five = "2-1-4-3-6-7-10-8-12-9-13-11-14-15-16-17-18-19-20-21-22-23-24";
    let drawn_ultimate = "8779955446644113377553366559911661177883399886666772255118855556\
                          69999332269229977444433442277111122115577335812328822477768988";
    for (address, last, is_helped, has_star) in [
        (format!("ultimate?vs=expert&you=o&moves={drawn_ultimate}"), 84, false, false),
        ("classic?vs=perfect&moves=5-1-3-7-4-6-2-8".to_owned(), 9, false, true),
        ("classic?vs=perfect&moves=5-1-3-7-4-6-2-8".to_owned(), 9, true, false),
        ("classic?vs=hard&moves=5-1-3-7-4-6-2-8".to_owned(), 9, false, false),
        ("misere?vs=perfect&moves=5-1-9-2-8-6-4-7".to_owned(), 3, false, true),
        ("pyramid?vs=perfect&moves=1-7-3-2-4-9-8-5".to_owned(), 6, false, false),
        ("pyramid?vs=perfect&moves=7-1-6-3".to_owned(), 8, false, true),
        (format!("five-by-five?vs=perfect&you=o&moves={drawn_five}"), 25, false, false),
    ] {
        let tab = Tab::new();
        let mut play = tab.open(&address);
        play.round.is_helped = is_helped;
        tab.press(&mut play, &[last]);
        assert!(play.round.record().is_over());
        assert_eq!(tab.saves.stars().count(play.round.game()), usize::from(has_star), "{address}");
    }
}

#[test]
fn my_games_keeps_the_ending_that_was_played_last() {
    let tab = Tab::new();
    let mut play = tab.open(FRIEND);
    tab.press(&mut play, &[1, 4, 2, 5, 3]);
    tab.act(&mut play, Act::Undo);
    tab.press(&mut play, &[9, 7, 3]);
    let [past] = &tab.saves.past_games(None)[..] else { panic!("one game was played") };
    assert_eq!((past.round.record().moves_text(), past.round.is_helped), ("1-4-2-5-9-7-3".into(), false));
    assert_eq!(tab.results(FRIEND), [1, 0, 0, 0]);
}

#[test]
fn practice_shows_the_name_that_was_given() {
    let tab = Tab::new();
    let mut play = tab.open("classic/retry?vs=easy&moves=5-1");
    tab.act(&mut play, Act::Name(noughts_game::referee::Player::One, "Ada".into()));
    assert_eq!(play.round.names[0], "Ada");
}
