use noughts_progress::copy::{Answer, CopyRefusal};

use super::*;
use crate::screens::Signal;
use crate::screens::copy::CopyStatus;
use crate::testing::replaced;

/// Two devices that share a copy, in which a round stands at these moves.
fn pair(server: &mut Server, moves: &[u8]) -> (Tab, Tab, String) {
    let (phone, laptop) = (Tab::new(), Tab::new());
    beat(&phone, "easy");
    let round = address(&phone.play(FRIEND, moves));
    phone.sync(server);
    laptop.browser.borrow_mut().cookie = phone.browser.borrow().cookie;
    laptop.sync(server);
    (phone, laptop, round)
}

fn level(server: &mut Server, [first, second]: [&Tab; 2]) {
    for tab in [first, second, first] {
        tab.sync(server);
    }
}

#[test]
fn a_visit_that_earns_nothing_makes_no_copy() {
    let (mut server, tab) = (Server::default(), Tab::new());
    let mut play = tab.play(FRIEND, &[1, 4, 2, 5]);
    tab.sync(&mut server);
    assert_eq!((tab.browser.borrow().cookie, CopyStatus::of(&tab.saves())), (None, CopyStatus::NothingYet));
    tab.press(&mut play, &[3]);
    tab.sync(&mut server);
    assert_eq!(CopyStatus::of(&tab.saves()), CopyStatus::Kept(tab.date, 1));
}

#[test]
fn erased_storage_comes_back_and_so_does_the_round_that_is_on_screen() {
    let mut server = Server::default();
    let (phone, _, round) = pair(&mut server, &[5, 1]);
    phone.browser.borrow_mut().erase_storage();
    let phone = phone.beside();
    let mut play = phone.revisit(&round);
    assert!(play.is_practice());
    phone.sync(&mut server);
    let mut play = phone.open(replaced(&phone.signal(&mut play, Signal::Wake)).unwrap());
    phone.press(&mut play, &[9]);
    assert_eq!((phone.stars().count(game("classic")), phone.under_way()), (1, vec!["5-1-9".into()]));
}

#[test]
fn one_more_round_sends_the_same_few_bytes_however_many_are_stored() {
    let bytes = [20, 2_000].map(|rounds| {
        let (mut server, tab) = (Server::default(), Tab::new());
        (0..rounds).for_each(|_| drop(beat(&tab, "random")));
        tab.sync(&mut server);
        let tab = tab.beside();
        beat(&tab, "random");
        tab.sync(&mut server)
    });
    assert!(bytes[0].abs_diff(bytes[1]) < 8 && bytes[1] < 300, "{bytes:?}");
}

#[test]
fn a_round_goes_on_from_one_device_to_the_other() {
    let mut server = Server::default();
    let (phone, laptop, round) = pair(&mut server, &[1, 4]);
    let mut on_phone = phone.open(&round);
    laptop.play(&round, &[2, 5]);
    level(&mut server, [&laptop, &phone]);
    phone.press(&mut on_phone, &[3]);
    level(&mut server, [&phone, &laptop]);
    assert_eq!([phone, laptop].map(|tab| (tab.under_way().len(), together(&tab))), [(0, 1); 2]);
}

#[test]
fn lines_that_have_parted_are_both_kept_and_each_counts_once() {
    let mut server = Server::default();
    let (phone, laptop, round) = pair(&mut server, &[1, 4]);
    phone.play(&round, &[2, 5]);
    laptop.play(&round, &[5, 2]);
    level(&mut server, [&phone, &laptop]);
    assert_eq!([phone.under_way(), laptop.under_way()], [["1-4-2-5", "1-4-5-2"]; 2]);
    phone.play("classic?moves=1-4-2-5", &[3]);
    level(&mut server, [&phone, &laptop]);
    laptop.play("classic?moves=1-4-5-2", &[9]);
    level(&mut server, [&laptop, &phone]);
    assert_eq!([phone, laptop].map(|tab| (tab.under_way().len(), together(&tab))), [(0, 2); 2]);
}

#[test]
fn the_higher_revision_of_a_result_wins_whatever_the_dates_say() {
    let mut server = Server::default();
    let (phone, mut laptop, round) = pair(&mut server, &X_WINS);
    laptop.date = 1;
    let mut play = laptop.open(&round);
    laptop.act(&mut play, Act::Undo);
    laptop.press(&mut play, &[9, 6]);
    level(&mut server, [&laptop, &phone]);
    assert_eq!((moves(&phone.revisit(&round)).as_str(), together(&phone)), ("1-4-2-5-9-6", 1));
}

#[test]
fn a_lost_cookie_makes_a_new_copy_and_a_refused_one_stops_the_trying() {
    let (mut server, tab) = (Server::default(), Tab::new());
    beat(&tab, "easy");
    for _ in 0..4 {
        assert_ne!(CopyStatus::of(&tab.saves()), CopyStatus::NoCookie);
        tab.sync(&mut server);
        assert!(tab.browser.borrow_mut().cookie.take().is_some());
    }
    assert_eq!((CopyStatus::of(&tab.saves()), tab.sync(&mut server)), (CopyStatus::NoCookie, 0));
}

#[test]
fn a_refusal_leaves_the_copy_behind_and_an_erasure_elsewhere_ends_it() {
    let mut server = Server::default();
    let (phone, ..) = pair(&mut server, &[5]);
    beat(&phone, "hard");
    for (why, status) in [
        (CopyRefusal::CopyFull, CopyStatus::Behind(Some(CopyRefusal::CopyFull))),
        (CopyRefusal::Erased, CopyStatus::Declined),
    ] {
        let request = phone.saves().next_exchange().unwrap();
        assert!(!phone.change(|saves| saves.hear_from_copy(&request, Some(&Answer::Refused(why)), 0)));
        assert_eq!(CopyStatus::of(&phone.saves()), status);
    }
    assert_eq!(take_notices(&phone), [Notice::CopyIsBehind]);
    assert_eq!((phone.beside().sync(&mut server), phone.beside().statistics().rounds()), (0, 2));
}

#[test]
fn two_devices_that_each_play_on_from_one_result_have_a_round_each() {
    let mut server = Server::default();
    let (phone, laptop, round) = pair(&mut server, &X_WINS);
    for (tab, moves) in [(&phone, [5, 1, 3, 2, 7]), (&laptop, [7, 1, 8, 2, 9])] {
        let mut play = tab.open(&round);
        tab.act(&mut play, Act::NextRound);
        tab.press(&mut play, &moves);
    }
    level(&mut server, [&phone, &laptop]);
    assert_eq!([together(&phone), together(&laptop)], [3, 3]);
}

/// Opens a link in a browser whose storage has been erased, and lets the copy come back.
fn open_after_a_holiday(tab: &Tab, link: &str, server: &mut Server) -> (Tab, Play) {
    tab.sync(server);
    tab.browser.borrow_mut().erase_storage();
    let tab = tab.beside();
    let mut guess = tab.open(link);
    tab.sync(server);
    let play = tab.open(replaced(&tab.signal(&mut guess, Signal::Wake)).unwrap());
    (tab, play)
}

#[test]
fn a_link_opened_before_the_copy_has_come_back_finds_its_round_and_its_seat() {
    let (mut server, me, friend) = (Server::default(), Tab::new(), Tab::new());
    let sent = me.send_link(&mut me.play("classic?by=link&moves=1-4-2", &[5]));
    let (me, play) = open_after_a_holiday(&me, &sent, &mut server);
    assert_eq!((play.turn_here(), me.under_way().len()), (None, 1));

    let mut theirs = friend.play(&sent, &[3]);
    friend.act(&mut theirs, Act::NextRound);
    let (me, _) = open_after_a_holiday(&me, &friend.send_link(&mut theirs), &mut server);
    assert_eq!((me.results(FRIEND), me.under_way()), ([0, 0, 0, 1], vec![String::new()]));
}

#[test]
fn a_friend_s_link_that_is_only_opened_makes_no_copy() {
    let (mut server, tab) = (Server::default(), Tab::new());
    let mut play = tab.open("classic?by=link&moves=5");
    for (moves, has_copy) in [(&[][..], false), (&[1], true)] {
        tab.press(&mut play, moves);
        tab.sync(&mut server);
        assert_eq!(tab.saves().copy.exists(), has_copy);
    }
}

#[test]
fn a_device_goes_on_looking_until_one_that_has_joined_has_sent_its_progress() {
    let mut server = Server::default();
    let (phone, laptop, _) = pair(&mut server, &[5]);
    assert!(!phone.saves().copy.expects_more());
    server.joined = 1;
    for _ in 0..3 {
        phone.sync(&mut server);
        assert!(phone.saves().copy.expects_more());
    }
    beat(&laptop, "medium");
    laptop.sync(&mut server);
    let looks = [(); 6].map(|()| {
        phone.sync(&mut server);
        phone.saves().copy.expects_more()
    });
    assert_eq!(looks, [true, true, true, true, true, false]);
}
