use noughts_game::rules::{Mark, OptionKind};

use super::*;
use crate::screens::choices::{Act, Choices, Mode};
use crate::screens::menu::Menu;

fn choices(tab: &Tab, id: &str) -> Choices {
    tab.make(|world| Choices::new(game(id), world))
}

#[test]
fn start_discards_no_game_even_one_begun_in_another_tab() {
    let tab = Tab::new();
    let mut screen = choices(&tab, "classic");
    tab.beside().play("classic?vs=easy", &[5]);
    tab.play(replaced(&tab.act(&mut screen, Act::Start)).unwrap(), &[1]);
    assert_eq!(tab.under_way(), ["1", "5"]);
}

#[test]
fn the_side_is_the_one_last_chosen_and_not_the_one_that_a_series_came_to() {
    let tab = Tab::new();
    let mut play = tab.begin("pyramid?vs=easy&moves=7-1-6-3");
    tab.press(&mut play, &[8]);
    tab.act(&mut play, play::Act::NextRound);
    let mut screen = choices(&tab, "pyramid");
    assert_eq!(screen.side, Mark::X);
    tab.act(&mut screen, Act::Side(Mark::O));
    tab.act(&mut screen, Act::Start);
    assert_eq!(choices(&tab, "pyramid").side, Mark::O);
}

#[test]
fn by_link_the_friend_can_be_the_one_to_start() {
    let (tab, friend) = (Tab::new(), Tab::new());
    let mut screen = choices(&tab, "classic");
    for act in [Act::Side(Mark::O), Act::Mode(Mode::Online), Act::ByLink(true)] {
        tab.act(&mut screen, act);
    }
    let mut play = tab.open(replaced(&tab.act(&mut screen, Act::Start)).unwrap());
    let reply = friend.send_link(&mut friend.play(&tab.send_link(&mut play), &[5]));
    assert_eq!((tab.open(&reply).turn_here(), tab.under_way()), (Some(Mark::O), vec!["5".into()]));
}

#[test]
fn a_score_between_rounds_can_be_resumed() {
    let tab = Tab::new();
    let mut play = tab.open("classic?vs=friend");
    for _ in 0..2 {
        tab.press(&mut play, &[1, 4, 2, 5, 3]);
        tab.act(&mut play, play::Act::Restart);
    }
    let (menu, mut screen) = (tab.show(Menu::default()), choices(&tab, "classic"));
    let commands = tab.act(&mut screen, Act::Resume);
    assert_eq!(replaced(&commands), menu.resume_address(game("classic")));
    assert_eq!(tab.open(replaced(&commands).unwrap()).round.referee.score().wins, [2, 0]);
}

#[test]
fn playing_online_leaves_the_clock_as_it_was() {
    let tab = Tab::new();
    let mut screen = choices(&tab, "advanced");
    for act in [Act::Option(OptionKind::Clock, 1), Act::Mode(Mode::Online), Act::ByLink(true)] {
        tab.act(&mut screen, act);
    }
    assert!(replaced(&tab.act(&mut screen, Act::Start)).unwrap().contains("by=link&clock=off"));
    assert_eq!(choices(&tab, "advanced").options.clock_seconds(), Some(10));
    tab.act(&mut screen, Act::Mode(Mode::SameDevice));
    assert!(replaced(&tab.act(&mut screen, Act::Start)).unwrap().contains("clock=20"));
}

#[test]
fn a_live_room_takes_the_clock_and_the_side() {
    let tab = Tab::new();
    let mut screen = choices(&tab, "advanced");
    for act in [Act::Mode(Mode::Online), Act::Option(OptionKind::Clock, 1), Act::Side(Mark::O)] {
        tab.act(&mut screen, act);
    }
    assert_eq!(replaced(&tab.act(&mut screen, Act::Start)), Some("#/advanced?vs=online&you=o&clock=20"));
}

#[test]
fn a_score_can_be_resumed_after_each_round() {
    let tab = Tab::new();
    let mut play = tab.open("classic?vs=friend");
    for _ in 0..2 {
        tab.press(&mut play, &[1, 4, 2, 5, 3]);
        tab.act(&mut play, play::Act::Restart);
    }
    tab.open("classic?vs=hard&moves=1-4-2-5-3");
    for wins in [2, 3] {
        let commands = tab.act(&mut choices(&tab, "classic"), Act::Resume);
        let mut play = tab.open(replaced(&commands).unwrap());
        assert_eq!(play.round.referee.score().wins, [wins, 0]);
        tab.press(&mut play, &[1, 4, 2, 5, 3]);
    }
}

#[test]
fn online_offers_to_resume_only_a_round_with_someone_elsewhere() {
    let tab = Tab::new();
    tab.play("classic?vs=easy", &[5]);
    let mut screen = choices(&tab, "classic");
    for (mode, is_offered) in [(Mode::Online, false), (Mode::Computer, true)] {
        tab.act(&mut screen, Act::Mode(mode));
        assert_eq!((screen.resumable.is_some(), screen.more_waiting), (is_offered, 0));
    }
    tab.play("classic?vs=friend&by=link", &[1]);
    tab.act(&mut screen, Act::Mode(Mode::Online));
    assert!(screen.resumable.is_some_and(|round| round.start.seating.is_link()));
}
