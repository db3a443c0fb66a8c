use super::*;

#[test]
fn two_tabs_share_a_game_and_its_result_counts_once() {
    let first = Tab::new();
    let tabs = [first.beside(), first];
    let mut screens = tabs.each_ref().map(|tab| tab.open("classic?moves=1"));
    // Neither is told of the other's moves: each finds them when it next acts.
    for (turn, chosen) in [4, 2, 5, 3].into_iter().enumerate() {
        tabs[turn % 2].press(&mut screens[turn % 2], &[chosen]);
    }
    tabs[0].signal(&mut screens[0], Signal::Wake);
    assert_eq!(screens.each_ref().map(moves), ["1-4-2-5-3"; 2]);
    assert_eq!(tabs[0].results("classic?vs=friend"), [1, 0, 0, 0]);
}

#[test]
fn a_tab_that_catches_up_writes_nothing_back() {
    let mut first = Tab::new();
    let mut second = first.beside();
    let (mut leader, mut follower) =
        (first.open("advanced?moves=1-4-2"), second.open("advanced?moves=1-4-2"));
    second.is_hidden = true;
    first.press(&mut leader, &[5]);
    first.wait(&mut leader, 1_300);
    let saved = first.store.entries.borrow().clone();
    second.wait(&mut follower, 1_500);
    assert_eq!((moves(&follower).as_str(), &*first.store.entries.borrow()), ("1-4-2-5", &saved));
}

#[test]
fn two_tabs_get_one_reply_from_the_computer() {
    let mut first = Tab::new();
    let mut second = first.beside();
    let (mut leader, mut follower) = (first.open("classic?vs=random"), second.open("classic?vs=random"));
    first.press(&mut leader, &[5]);
    second.wait(&mut follower, 0);
    reply(&mut second, &mut follower, 2);
    reply(&mut first, &mut leader, 1);
    second.wait(&mut follower, FOLLOWER_PAUSE);
    assert_eq!([moves(&leader), moves(&follower)], ["5-1"; 2]);
}

#[test]
fn a_follower_makes_the_computers_move_if_the_other_tab_has_closed() {
    let first = Tab::new();
    let mut second = first.beside();
    let (mut leader, mut follower) = (first.open("classic?vs=random"), second.open("classic?vs=random"));
    first.press(&mut leader, &[5]);
    second.wait(&mut follower, 0);
    second.answer(&mut follower, Answer::Move(Move(2)));
    second.wait(&mut follower, FOLLOWER_PAUSE);
    assert_eq!(moves(&follower), "5-2");
}

#[test]
fn a_win_that_could_not_be_stored_adds_to_another_tabs_later_wins() {
    let first = Tab::new();
    let second = first.beside();
    let win = |tab: &Tab, play: &mut Play| {
        tab.act(play, Act::Restart);
        tab.press(play, &[1, 4, 2, 5, 3]);
    };
    let (mut here, mut there) = (first.open("classic?vs=friend"), second.open("classic?vs=friend"));
    first.store.room.set(Some(0));
    win(&first, &mut here);
    first.store.room.set(None);
    (0..3).for_each(|_| win(&second, &mut there));
    win(&first, &mut here);
    assert_eq!((second.results("classic?vs=friend"), second.saves.past_games(None).len()), ([5, 0, 0, 0], 5));
}
