use noughts_game::rules::Mark;

use super::*;
use crate::screens::my_games::{self, MyGames};
use crate::screens::route::Route;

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
fn the_last_link_is_still_owed_after_the_next_round_has_begun() {
    let tab = Tab::new();
    let mut play = tab.open("classic?by=link&moves=1425");
    tab.press(&mut play, &[3]);
    tab.act(&mut play, Act::NextRound);
    let owed: Vec<usize> = tab
        .saves
        .tables()
        .iter()
        .filter(|table| table.round.seating.is_link_owed())
        .map(|table| table.round.record().len())
        .collect();
    assert!(owed.contains(&5) && owed.contains(&0), "{owed:?}");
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
    me.open("classic?moves=5");
    let links = friends.each_ref().map(|friend| exchange([&me, friend], me.open(START), &[5, 1]).0);
    assert_eq!(me.saves.tables().len(), 3);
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
fn a_link_that_rewrites_a_known_round_asks_first() {
    let (x, o) = (Tab::new(), Tab::new());
    let (_, [play, _]) = exchange([&x, &o], x.open(START), &[5, 1]);
    assert!(matches!(
        x.route(&play.round.played().address("").replace("5-1", "5-2"), false),
        Route::Menu(Some(_))
    ));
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
    let share = my_games::Act::Share(games.past[0].name.clone());
    let [Command::Share(shared, _)] = &o.act(&mut games, share)[..] else { panic!() };
    o.open(shared);
    assert_eq!(o.results(START), [0, 0, 0, 1]);

    let (_, [mut winner, _]) = exchange([&o, &x], loser, &[5, 1, 3, 2, 7]);
    o.act(&mut winner, Act::NextRound);
    let mut old = o.open(&links[4]);
    o.act(&mut old, Act::NextRound);
    assert_eq!((moves(&old).as_str(), o.results(START)), ("5-1-3-2-7", [1, 0, 0, 1]));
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
