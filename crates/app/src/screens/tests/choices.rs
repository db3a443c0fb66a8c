use noughts_game::rules::OptionKind;

use super::*;
use crate::screens::choices::{Act, Choices, Mode, Overlay};
use crate::screens::menu::Menu;

fn choices(tab: &Tab, id: &str) -> Choices {
    tab.show(Choices::new(game(id), &tab.world()))
}

#[test]
fn start_asks_before_it_discards_a_game_even_one_begun_in_another_tab() {
    let tab = Tab::new();
    let mut screen = choices(&tab, "classic");
    tab.beside().open("classic?moves=5");
    assert_eq!(tab.act(&mut screen, Act::Start), []);
    assert!(matches!(screen.overlay, Some(Overlay::ConfirmStart(_))));
    assert_eq!(tab.saves.tables()[0].round.record().len(), 1);
    let commands = tab.act(&mut screen, Act::ConfirmStart);
    assert_eq!(moves(&tab.open(replaced(&commands).unwrap())), "");
}

#[test]
fn a_score_between_rounds_can_be_resumed_and_is_not_reset_unasked() {
    let tab = Tab::new();
    let mut play = tab.open("classic?vs=friend");
    for _ in 0..2 {
        tab.press(&mut play, &[1, 4, 2, 5, 3]);
        tab.act(&mut play, play::Act::Restart);
    }
    let (menu, mut screen) = (tab.show(Menu::default()), choices(&tab, "classic"));
    assert_eq!(tab.act(&mut screen, Act::Start), []);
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
    for act in
        [Act::Mode(Mode::Online), Act::Option(OptionKind::Clock, 1), Act::Side(noughts_game::rules::Mark::O)]
    {
        tab.act(&mut screen, act);
    }
    assert_eq!(replaced(&tab.act(&mut screen, Act::Start)), Some("#/advanced?vs=online&you=o&clock=20"));
}

#[test]
fn a_score_that_another_game_displaced_can_be_resumed_after_each_round() {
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
