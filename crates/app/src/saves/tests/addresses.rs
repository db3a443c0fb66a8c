//! An address changes only the round that it names.

use super::*;
use crate::screens::review::Review;
use crate::testing::{followed, replaced};
use crate::words;

#[test]
fn an_old_address_with_no_id_is_a_position_to_try() {
    let tab = Tab::new();
    tab.play(FRIEND, &[5, 1, 3, 2, 7]);
    let stored = tab.stored();
    let mut tried = tab.open("classic?vs=friend&moves=5");
    let commands = tab.press(&mut tried, &[1, 9, 2, 4, 3]);
    assert!(tried.is_practice() && tried.round.record().is_over());
    assert_eq!(moves(&tab.revisit(followed(&commands).unwrap())), "5-1-9-2-4-3");
    assert_eq!(tab.stored(), stored);
}

#[test]
fn an_old_address_with_an_id_opens_its_round_as_it_stands() {
    let tab = Tab::new();
    let mut play = tab.play(FRIEND, &[5]);
    let old = tab.send_link(&mut play);
    tab.press(&mut play, &[1, 3, 2, 7]);
    assert_eq!((moves(&tab.open(&old)).as_str(), together(&tab)), ("5-1-3-2-7", 1));
}

#[test]
fn moves_with_no_id_resume_only_an_unfinished_round_that_stands_exactly_there() {
    let tab = Tab::new();
    let key = tab.play(FRIEND, &[1, 4]).round.key;
    assert_eq!(tab.open("classic?moves=1-4").round.key, key);
    for other in ["classic?moves=1", "classic?moves=1-4-2", "classic?vs=easy&moves=1-4", "misere?moves=1-4"] {
        assert!(tab.open(other).is_practice(), "{other}");
    }
    assert_eq!(tab.under_way(), ["1-4"]);
}

#[test]
fn typed_moves_earn_no_star_even_after_a_real_round_s_id() {
    let tab = Tab::new();
    let real = address(&tab.play("classic?vs=perfect", &[1]));
    for typed in ["classic?vs=perfect&moves=1-4-2-5".to_owned(), format!("{real}-4-2-5")] {
        let play = tab.play(&typed, &[3]);
        assert_eq!((play.new_star, play.has_missed_star()), (None, false));
    }
    assert_eq!((tab.stars().count(game("classic")), tab.statistics().rounds()), (0, 0));
    assert_eq!(tab.under_way(), ["1"]);
}

#[test]
fn a_finished_game_from_elsewhere_is_someone_else_s() {
    let (theirs, tab) = (Tab::new(), Tab::new());
    let mut own = tab.play(FRIEND, &[1, 4]);
    tab.act(&mut own, Act::Name(Player::One, "Ann".into()));
    let stored = tab.stored();
    let links =
        [theirs.send_link(&mut beat(&theirs, "easy")), theirs.send_link(&mut theirs.play(FRIEND, &X_WINS))];
    for link in links
        .iter()
        .map(String::as_str)
        .chain(["classic?vs=easy&moves=1-4-2-5-3", "classic?by=link&moves=1-4-2-5-3"])
    {
        let play = tab.open(link);
        assert_eq!(
            (words::remark(&play.remark()).as_str(), play.is_celebrating()),
            ("Player 1 wins", false),
            "{link}"
        );
        assert_eq!(tab.make(|world| Review::new(play.round.played(), None, world)).own, None);
    }
    assert_eq!(tab.stored(), stored);
}

#[test]
fn a_deleted_round_is_not_counted_again_from_any_of_its_addresses() {
    let tab = Tab::new();
    let mut play = tab.play(FRIEND, &[1, 4, 2, 5]);
    let own = address(&play);
    tab.press(&mut play, &[3]);
    tab.delete(play.round.key);
    for old in ["classic?vs=friend&moves=1-4-2-5", &own] {
        for mut again in [tab.open(old), tab.revisit(old)] {
            tab.press(&mut again, &[3]);
            assert_eq!(again.round.referee.score().wins, [1, 0]);
        }
    }
    assert_eq!((together(&tab), tab.finished().len()), (1, 0));
}

#[test]
fn an_earlier_round_s_address_does_not_score_it_again() {
    let tab = Tab::new();
    let mut play = tab.play(FRIEND, &[1, 4, 2, 5]);
    let first = address(&play);
    tab.press(&mut play, &[3]);
    tab.act(&mut play, Act::NextRound);
    tab.press(&mut play, &[5, 1, 3, 2, 7]);
    tab.play("classic?vs=friend&moves=1-4-2-5", &[3]);
    let mut old = tab.play(&first, &[3]);
    tab.act(&mut old, Act::NextRound);
    assert_eq!(
        (moves(&old).as_str(), old.round.referee.score().wins, together(&tab)),
        ("5-1-3-2-7", [1, 1], 2)
    );
}

#[test]
fn a_new_round_keeps_its_id_through_a_reload_and_stores_nothing_until_it_is_played() {
    let tab = Tab::new();
    let play = tab.open(FRIEND);
    assert_eq!(tab.revisit(&address(&play)).round.id, play.round.id);
    assert!(tab.browser.borrow().records.is_empty());
}

#[test]
fn restarting_a_retry_gives_the_same_practice_and_restarting_a_typed_position_a_real_round() {
    let tab = Tab::new();
    let mut retry = tab.open("classic/retry?vs=friend&moves=1-4");
    let commands = tab.press(&mut retry, &[2, 5, 3]);
    let mut retry = tab.revisit(followed(&commands).unwrap());
    tab.act(&mut retry, Act::Restart);
    assert_eq!((moves(&retry).as_str(), retry.is_practice()), ("1-4", true));

    let mut typed = tab.play("classic?vs=friend&moves=1-4", &[2, 5, 3]);
    assert_eq!(replaced(&tab.act(&mut typed, Act::Restart)), Some("#/classic?vs=friend"));
}

#[test]
fn a_deleted_round_by_link_comes_back_only_with_the_friend_s_reply() {
    let (tab, friend) = (Tab::new(), Tab::new());
    let mut play = tab.play("classic?by=link", &[5]);
    let sent = tab.send_link(&mut play);
    tab.delete(play.round.key);
    let reply = friend.send_link(&mut friend.play(&sent, &[1]));
    assert!([tab.revisit(&sent), tab.open(&sent), tab.revisit(&reply)].iter().all(Play::is_practice));
    assert_eq!(tab.under_way().len(), 0);
    tab.open(&reply);
    assert_eq!(tab.under_way(), ["5-1"]);
}
