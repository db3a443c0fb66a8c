use noughts_game::referee::{Player, Series};
use noughts_game::rules::Mark;

use super::*;
use crate::testing::replaced;

#[test]
fn the_result_opens_after_a_beat() {
    let mut tab = Tab::new();
    let mut play = tab.begin("classic?moves=1425");
    tab.press(&mut play, &[3]);
    tab.wait(&mut play, RESULT_BEAT - 1);
    assert_eq!(play.overlay, None);
    tab.wait(&mut play, 1);
    assert_eq!(play.overlay, Some(Overlay::Result));
}

#[test]
fn next_round_changes_sides_restart_does_not_and_the_score_follows_the_people() {
    let tab = Tab::new();
    let mut play = tab.open("classic?vs=friend");
    tab.act(&mut play, Act::Name(Player::Two, "  Zoë & {name}=1 ".into()));
    for act in [Act::NextRound, Act::Restart] {
        tab.press(&mut play, &[1, 4, 2, 5, 3]);
        tab.act(&mut play, act);
    }
    let play = tab.revisit(&address(&play));
    assert_eq!(play.round.referee.score(), Series { x: Player::Two, wins: [1, 1], draws: 0 });
    assert_eq!(said(&play), "Zoë & {name}=1, pick a square");
}

#[test]
fn against_the_computer_next_round_lets_it_start() {
    let tab = Tab::new();
    let mut play = tab.begin("classic?vs=easy&moves=1425");
    tab.press(&mut play, &[3]);
    let commands = tab.act(&mut play, Act::NextRound);
    assert!(commands.contains(&Command::Go(Navigation::Follow(format!(
        "#/classic?vs=easy&you=o&round={}",
        play.round.id
    )))));
    assert_eq!((play.round.my_mark(), play.round.referee.score().wins), (Some(Mark::O), [1, 0]));
    assert!(matches!(asked(&commands), Some(Question::Move(..))));
}

#[test]
fn someone_else_s_game_becomes_practice_when_it_is_changed() {
    let tab = Tab::new();
    let mut play = tab.open("classic?vs=hard&moves=14253");
    tab.act(&mut play, Act::Undo);
    assert!(play.is_practice());
    assert_eq!(replaced(&tab.act(&mut play, Act::Restart)), Some("#/classic?vs=hard"));
    assert!(tab.browser.borrow().records.is_empty());
}

#[test]
fn exit_says_that_a_game_may_not_be_kept_only_when_it_is_not() {
    let tab = Tab::new();
    let mut play = tab.begin("classic?moves=5");
    for (is_full, chosen, leaving) in
        [(false, 1, Leaving::SavedGame), (true, 2, Leaving::UnsavedGame), (false, 3, Leaving::SavedGame)]
    {
        tab.browser.borrow_mut().is_full = is_full;
        tab.press(&mut play, &[chosen]);
        tab.act(&mut play, Act::AskToExit);
        assert_eq!(play.overlay, Some(Overlay::ConfirmExit(leaving)));
    }
}

#[test]
fn restart_asks_before_it_discards_moves_that_could_be_redone() {
    let tab = Tab::new();
    let mut play = tab.play("classic?vs=friend", &[5]);
    tab.act(&mut play, Act::Undo);
    tab.act(&mut play, Act::AskToRestart);
    assert_eq!(play.overlay, Some(Overlay::ConfirmRestart));
}

#[test]
fn a_retry_s_result_leads_with_the_position_again_and_the_way_back() {
    let tab = Tab::new();
    let mut play = tab.open("classic/retry?vs=easy&moves=1-4-2-5");
    tab.press(&mut play, &[3]);
    let WaysOn { main, rest } = play.ways_on();
    assert_eq!((main, rest), (vec![Act::Restart, Act::Exit], vec![Act::NextRound, Act::Review]));
    tab.act(&mut play, Act::Restart);
    assert_eq!(moves(&play), "1-4-2-5");
}
