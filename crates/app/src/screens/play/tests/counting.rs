use noughts_game::testing::game;

use super::*;
use crate::testing::replaced;

const EASY: &str = "classic?vs=easy&moves=1-4-2-5";
const FRIEND: &str = "classic?vs=friend";

#[test]
fn a_round_counts_once_with_its_last_result() {
    let mut tab = Tab::new();
    let mut play = tab.begin(&format!("{EASY}-9"));
    reply(&mut tab, &mut play, 6);
    for act in [Act::Undo, Act::Redo] {
        tab.act(&mut play, act);
    }
    assert_eq!(tab.results(EASY), [0, 0, 0, 1]);
    for _ in 0..2 {
        tab.act(&mut play, Act::Undo);
        tab.press(&mut play, &[3]);
        assert!(play.has_missed_star());
        assert_eq!((tab.results(EASY), tab.finished().len()), ([0, 1, 0, 0], 1));
    }
}

#[test]
fn after_an_undo_the_score_and_my_games_name_the_same_winner() {
    let tab = Tab::new();
    let mut play = tab.play(FRIEND, &[1, 4, 2, 5, 3]);
    tab.act(&mut play, Act::Undo);
    tab.press(&mut play, &[9, 6]);
    assert_eq!((play.round.referee.score().wins, tab.finished()), ([0, 1], vec!["1-4-2-5-9-6".into()]));
}

#[test]
fn the_same_moves_in_a_new_round_count_again() {
    let tab = Tab::new();
    let mut play = tab.open(FRIEND);
    for _ in 0..3 {
        tab.press(&mut play, &[1, 4, 2, 5, 3]);
        tab.act(&mut play, Act::Restart);
    }
    assert_eq!(tab.statistics().together(game("classic")), 3);
}

#[test]
fn a_game_that_arrives_finished_and_practice_are_never_counted() {
    let tab = Tab::new();
    for address in ["classic?vs=easy&moves=14253", "classic/retry?vs=easy&moves=14253"] {
        let mut play = tab.open(address);
        tab.act(&mut play, Act::Undo);
        tab.press(&mut play, &[3]);
    }
    assert_eq!((tab.results(EASY), tab.finished().len()), ([0; 4], 0));
}

#[test]
fn a_first_star_is_celebrated_once_and_offers_the_next_level() {
    let mut tab = Tab::new();
    let mut play = tab.begin(EASY);
    assert!(tab.press(&mut play, &[3]).contains(&Command::Play(Sound::Star)));
    assert_eq!(play.next_level(), Some(Level::Medium));
    tab.act(&mut play, Act::Undo);
    tab.press(&mut play, &[9]);
    reply(&mut tab, &mut play, 6);
    assert!(tab.stars().has(game("classic"), Level::Easy));
    assert_eq!(replaced(&tab.act(&mut play, Act::Challenge(Level::Medium))), Some("#/classic?vs=medium"));

    let mut play = tab.begin("classic?vs=easy&moves=1-5-2-6");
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
        let mut play = tab.begin(&address);
        play.round.is_helped = is_helped;
        tab.press(&mut play, &[last]);
        assert!(play.round.record().is_over());
        assert_eq!(tab.stars().count(play.round.game()), usize::from(has_star), "{address}");
    }
}

#[test]
fn winning_again_after_an_undo_keeps_the_win_and_the_ending_that_was_played_last() {
    let mut tab = Tab::new();
    let mut play = tab.begin(EASY);
    tab.press(&mut play, &[3]);
    tab.act(&mut play, Act::Undo);
    tab.press(&mut play, &[9]);
    reply(&mut tab, &mut play, 7);
    tab.press(&mut play, &[3]);
    assert_eq!((tab.finished(), tab.results(EASY)), (vec!["1-4-2-5-9-7-3".into()], [1, 0, 0, 0]));
}

#[test]
fn a_new_star_is_still_shown_after_a_look_at_the_review() {
    let tab = Tab::new();
    let mut play = tab.begin(EASY);
    tab.press(&mut play, &[3]);
    assert_eq!(tab.revisit(&address(&play)).next_level(), Some(Level::Medium));
}

#[test]
fn showing_every_move_s_result_belongs_to_one_round() {
    let tab = Tab::new();
    let mut play = tab.begin(EASY);
    tab.act(&mut play, Act::ShowValues(true));
    assert!(
        tab.revisit(&address(&play)).round.shows_values && !tab.open("pyramid?vs=easy").round.shows_values
    );
    tab.act(&mut play, Act::Restart);
    assert!(!play.round.shows_values);
}

#[test]
fn practice_shows_the_name_that_was_given() {
    let tab = Tab::new();
    let mut play = tab.open("classic/retry?vs=easy&moves=5-1");
    tab.act(&mut play, Act::Name(noughts_game::referee::Player::One, "Ada".into()));
    assert_eq!(play.round.names[0], "Ada");
}
