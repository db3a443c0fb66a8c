use noughts_game::address::Match;
use noughts_game::rules::Mark;

use super::*;
use crate::screens::my_games::{self, MyGames};
use crate::testing::replaced;

const START: &str = "classic?by=link";

/// The two take turns, each sending the link. Gives every link, and the last screen on each phone.
fn exchange(phones: [&Tab; 2], first: Play, moves: &[u8]) -> (Vec<String>, [Play; 2]) {
    let (mut links, mut mover, mut sender) = (Vec::new(), first, None);
    for (turn, &chosen) in moves.iter().enumerate() {
        phones[turn % 2].press(&mut mover, &[chosen]);
        links.push(phones[turn % 2].send_link(&mut mover));
        sender = Some(std::mem::replace(&mut mover, phones[(turn + 1) % 2].open(&links[turn])));
    }
    let sender = sender.unwrap();
    (links, if moves.len() % 2 == 1 { [sender, mover] } else { [mover, sender] })
}

#[test]
fn each_phone_counts_the_round_once_for_its_own_side() {
    let (x, o) = (Tab::new(), Tab::new());
    let (links, [loser, winner]) = exchange([&x, &o], x.open(START), &[1, 4, 2, 5, 9, 6]);
    assert_eq!((said(&loser).as_str(), winner.is_celebrating()), ("Your friend wins", true));
    for link in &links {
        assert_eq!([moves(&x.open(link)), moves(&o.open(link))], ["1-4-2-5-9-6"; 2]);
    }
    assert_eq!([x.results(START), o.results(START)], [[0, 0, 0, 1], [1, 0, 0, 0]]);
}

#[test]
fn after_a_move_the_phone_waits_and_reminds_until_the_link_has_gone() {
    let tab = Tab::new();
    let mut play = tab.open(START);
    tab.press(&mut play, &[5, 1]);
    tab.act(&mut play, Act::Share);
    tab.signal(&mut play, Signal::Shared(Shared::Cancelled));
    let mut play = tab.revisit(&play.round.played().address(""));
    assert_eq!(
        (moves(&play).as_str(), play.remark(), play.round.my_mark()),
        ("5", Remark::SendLink, Some(Mark::X))
    );
    tab.send_link(&mut play);
    tab.press(&mut play, &[1]);
    assert_eq!(
        (moves(&play).as_str(), play.remark(), play.allows(&Act::Undo)),
        ("5", Remark::AwaitFriend, false)
    );
}

#[test]
fn a_result_that_was_not_sent_goes_with_the_next_round_s_link() {
    for (moves, results, first_move) in
        [(&[1, 4, 2, 5, 3][..], [0, 0, 0, 1], &[][..]), (&[1, 4, 2, 5, 9, 6], [0, 0, 0, 1], &[7])]
    {
        let phones = [Tab::new(), Tab::new()];
        let ((&last, earlier), mover) = (moves.split_last().unwrap(), (moves.len() + 1) % 2);
        let (_, screens) = exchange([&phones[0], &phones[1]], phones[0].open(START), earlier);
        let (winner, loser, mut play) =
            (&phones[mover], &phones[1 - mover], screens.into_iter().nth(mover).unwrap());
        winner.press(&mut play, &[last]);
        winner.act(&mut play, Act::NextRound);
        winner.press(&mut play, first_move);
        let mut theirs = loser.open(&winner.send_link(&mut play));
        assert_eq!((said(&theirs).as_str(), loser.results(START)), ("Your friend wins", results));
        loser.act(&mut theirs, Act::NextRound);
        assert_eq!(
            (address(&theirs), theirs.turn_here().is_some()),
            (Match { previous: None, ..play.round.played() }.address(""), true)
        );
        assert_eq!([winner.under_way().len(), loser.under_way().len()], [1, 1]);
    }
}

#[test]
fn after_a_result_restart_on_one_phone_and_next_round_on_the_other_are_one_round() {
    let (x, o) = (Tab::new(), Tab::new());
    let (_, [mut winner, mut loser]) = exchange([&x, &o], x.open(START), &[1, 4, 2, 5, 3]);
    x.act(&mut winner, Act::Restart);
    o.act(&mut loser, Act::NextRound);
    exchange([&o, &x], loser, &[5, 1]);
    assert_eq!([x.under_way(), o.under_way()], [["5-1"]; 2]);
}

#[test]
fn a_restart_in_mid_game_takes_the_old_round_s_place_on_both_phones() {
    for (restarter, presses) in [(0, &[9][..]), (1, &[])] {
        let phones = [Tab::new(), Tab::new()];
        let (_, screens) = exchange([&phones[0], &phones[1]], phones[0].open(START), &[5, 1]);
        let mut play = screens.into_iter().nth(restarter).unwrap();
        phones[restarter].act(&mut play, Act::Restart);
        phones[restarter].press(&mut play, presses);
        let theirs = phones[1 - restarter].open(&phones[restarter].send_link(&mut play));
        assert!(theirs.turn_here().is_some());
        assert_eq!(phones.each_ref().map(Tab::under_way), [[moves(&play)], [moves(&play)]]);
    }
}

#[test]
fn one_link_sent_to_two_friends_is_two_games() {
    let (me, friends) = (Tab::new(), [Tab::new(), Tab::new()]);
    let link = me.send_link(&mut me.play(START, &[1]));
    for (friend, moves) in friends.iter().zip([&[4, 2, 5, 3][..], &[5, 9, 2, 8, 7, 3, 6, 4]]) {
        exchange([friend, &me], friend.open(&link), moves);
    }
    assert_eq!((me.results(START), me.under_way().len()), ([1, 0, 1, 0], 0));
    assert_eq!(friends.map(|friend| friend.results(START)), [[0, 0, 0, 1], [0, 0, 1, 0]]);
}

#[test]
fn exit_says_when_the_friend_has_not_been_sent_the_result() {
    let tab = Tab::new();
    let mut play = tab.play("classic?by=link&moves=1425", &[3]);
    assert_eq!(replaced(&tab.act(&mut play, Act::Exit)), None);
    assert_eq!((&play.overlay, tab.under_way().len()), (&Some(Overlay::ConfirmExit(Leaving::UnsentLink)), 1));
    assert_eq!(replaced(&tab.act(&mut play, Act::Exit)), Some("#/goodbye"));
}

#[test]
fn both_phones_have_one_score_whoever_begins_the_next_round() {
    for pressed_by in [[true, false], [false, true], [true, true]] {
        let phones = [Tab::new(), Tab::new()];
        let mut earlier = phones[1].open("classic?vs=friend");
        phones[1].press(&mut earlier, &[1, 4, 2, 5, 3]);
        let (_, mut screens) = exchange([&phones[0], &phones[1]], phones[0].open(START), &[1, 4, 2, 5, 3]);
        for index in (0..2).filter(|&index| pressed_by[index]) {
            phones[index].act(&mut screens[index], Act::NextRound);
        }
        let [mut waiting, pressed] = screens;
        let starter =
            if pressed_by[1] { pressed } else { phones[1].open(&phones[0].send_link(&mut waiting)) };
        let (_, screens) = exchange([&phones[1], &phones[0]], starter, &[1, 4, 2, 5, 3]);
        assert_eq!(screens.map(|play| play.round.referee.score().wins), [[1, 1]; 2]);
        assert_eq!(phones[0].results(START), [1, 0, 0, 1]);
    }
}

#[test]
fn several_games_by_link_go_on_beside_one_on_the_device() {
    let (me, friends) = (Tab::new(), [Tab::new(), Tab::new()]);
    me.begin("classic?moves=5");
    let links = friends.each_ref().map(|friend| exchange([&me, friend], me.open(START), &[5, 1]).0);
    assert_eq!(me.under_way().len(), 3);
    let mut first = me.open(&links[0][1]);
    me.press(&mut first, &[9]);
    assert_eq!([moves(&me.open(&links[0][0])), moves(&me.open(&links[1][0]))], ["5-1-9", "5-1"]);
}

#[test]
fn links_from_the_first_release_find_their_game_by_its_moves() {
    let tab = Tab::new();
    for (address, chosen) in [("classic?by=link&moves=1", 4), ("classic?by=link&moves=142", 5)] {
        tab.press(&mut tab.open(address), &[chosen]);
    }
    assert_eq!(moves(&tab.open("classic?by=link&moves=142")), "1-4-2-5");
    tab.open("classic?by=link&moves=14253");
    assert_eq!(
        (tab.results(START), moves(&tab.open("classic?by=link&moves=1")).as_str()),
        ([0, 0, 0, 1], "1")
    );
}

#[test]
fn a_finished_link_that_rewrites_a_known_round_changes_nothing() {
    let (x, o) = (Tab::new(), Tab::new());
    let (_, [play, _]) = exchange([&x, &o], x.open(START), &[5, 1]);
    let stored = x.stored();
    x.open(&address(&play).replace("5-1", "4-1-5-2-9-3"));
    assert_eq!(x.stored(), stored);
}

#[test]
fn sharing_a_game_on_one_device_leaves_it_there() {
    let tab = Tab::new();
    let mut play = tab.open("classic?moves=5");
    assert!(!tab.send_link(&mut play).contains("by=link"));
    tab.press(&mut play, &[1, 9]);
    assert_eq!((moves(&play).as_str(), play.round.seating.is_link()), ("5-1-9", false));
}

#[test]
fn an_old_round_reopened_or_shared_changes_no_later_one() {
    let (x, o) = (Tab::new(), Tab::new());
    let (links, [_, mut loser]) = exchange([&x, &o], x.open(START), &[1, 4, 2, 5, 3]);
    o.act(&mut loser, Act::NextRound);
    let mut games = o.show(MyGames::default());
    let share = my_games::Act::Share(games.finished.rows[0].start.key);
    let [Command::Share(shared, _)] = &o.act(&mut games, share)[..] else { panic!() };
    o.open(shared);
    assert_eq!(o.results(START), [0, 0, 0, 1]);

    let (_, [mut winner, _]) = exchange([&o, &x], loser, &[5, 1, 3, 2, 7]);
    o.act(&mut winner, Act::NextRound);
    let mut old = o.open(&links[4]);
    o.act(&mut old, Act::NextRound);
    assert_eq!((moves(&old).as_str(), o.results(START)), ("", [1, 0, 0, 1]));
    assert_eq!(old.round.key, winner.round.key, "Next round leads to where the series has got to");
}

#[test]
fn a_round_that_the_friend_finishes_after_a_restart_here_still_counts() {
    let (x, o) = (Tab::new(), Tab::new());
    let (_, [mut winner, mut loser]) = exchange([&x, &o], x.open(START), &[1, 4, 2, 5]);
    o.act(&mut loser, Act::Restart);
    x.press(&mut winner, &[3]);
    assert_eq!(
        (said(&o.open(&x.send_link(&mut winner))).as_str(), o.results(START)),
        ("Your friend wins", [0, 0, 0, 1])
    );
}

#[test]
fn an_empty_board_is_not_sent_by_its_first_player_or_taken_for_a_friends_game() {
    let tab = Tab::new();
    assert!(!tab.open(START).allows(&Act::Share));
    assert_eq!(tab.open("classic?by=link&moves=5").round.turn_here(), Some(Mark::O));
}
