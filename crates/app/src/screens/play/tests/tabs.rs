use super::*;

#[test]
fn two_tabs_share_a_game_and_its_result_counts_once() {
    let first = Tab::new();
    let round = address(&first.play("classic?vs=friend", &[1]));
    let tabs = [first.beside(), first];
    let mut screens = tabs.each_ref().map(|tab| tab.open(&round));
    // Neither is told of the other's moves: each finds them when it next acts.
    for (turn, chosen) in [4, 2, 5, 3].into_iter().enumerate() {
        tabs[turn % 2].press(&mut screens[turn % 2], &[chosen]);
    }
    tabs[0].signal(&mut screens[0], Signal::Wake);
    assert_eq!(screens.each_ref().map(moves), ["1-4-2-5-3"; 2]);
    assert_eq!(tabs[0].statistics().rounds(), 1);
}

#[test]
fn a_tab_that_catches_up_writes_nothing_back() {
    let mut first = Tab::new();
    let mut second = first.beside();
    let (mut leader, mut follower) =
        (first.begin("advanced?moves=1-4-2"), second.open("advanced?moves=1-4-2"));
    second.is_hidden = true;
    first.press(&mut leader, &[5]);
    first.wait(&mut leader, 1_300);
    let saved = first.stored();
    second.wait(&mut follower, 1_500);
    assert_eq!((moves(&follower).as_str(), first.stored()), ("1-4-2-5", saved));
}

#[test]
fn two_tabs_get_one_reply_from_the_computer() {
    let mut first = Tab::new();
    let mut second = first.beside();
    let mut leader = first.open("classic?vs=random");
    let mut follower = second.revisit(&address(&leader));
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
    let mut leader = first.open("classic?vs=random");
    let mut follower = second.revisit(&address(&leader));
    first.press(&mut leader, &[5]);
    second.wait(&mut follower, 0);
    second.answer(&mut follower, Answer::Move(Move(2)));
    second.wait(&mut follower, FOLLOWER_PAUSE);
    assert_eq!(moves(&follower), "5-2");
}

#[test]
fn a_restart_in_one_tab_takes_the_other_to_the_same_new_round() {
    let first = Tab::new();
    let mut leader = first.play("classic?vs=friend", &[5]);
    let second = first.beside();
    let mut follower = second.open(&address(&leader));
    first.act(&mut leader, Act::Restart);
    second.press(&mut follower, &[1]);
    first.press(&mut leader, &[2]);
    assert_eq!(first.under_way(), ["1-2"]);
}
