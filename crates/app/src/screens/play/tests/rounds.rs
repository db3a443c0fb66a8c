use noughts_game::referee::{Player, Series};
use noughts_game::rules::Mark;

use super::*;
use crate::testing::replaced;

#[test]
fn the_result_opens_after_a_beat() {
    let mut tab = Tab::new();
    let mut play = tab.open("classic?moves=1425");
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
    let play = tab.revisit("classic?vs=friend");
    assert_eq!(play.round.referee.score(), Series { x: Player::Two, wins: [1, 1], draws: 0 });
    assert_eq!(said(&play), "Zoë & {name}=1, pick a square");
}

#[test]
fn against_the_computer_next_round_lets_it_start() {
    let tab = Tab::new();
    let mut play = tab.open("classic?vs=easy&moves=1425");
    tab.press(&mut play, &[3]);
    let commands = tab.act(&mut play, Act::NextRound);
    assert!(commands.contains(&Command::Go(Navigation::Follow("#/classic?vs=easy&you=o".into()))));
    assert_eq!((play.round.my_mark(), play.round.referee.score().wins), (Some(Mark::O), [1, 0]));
    assert!(matches!(asked(&commands), Some(Question::Move(..))));
}

#[test]
fn a_visit_leaves_the_saved_game_alone() {
    let tab = Tab::new();
    tab.open("classic?moves=5");
    let saved = tab.store.entries.borrow().clone();
    let mut play = tab.open("classic?vs=hard&moves=14253");
    tab.act(&mut play, Act::Undo);
    assert!(play.is_practice());
    assert_eq!(replaced(&tab.act(&mut play, Act::Restart)), Some("#/classic?vs=hard"));
    assert_eq!(*tab.store.entries.borrow(), saved);
}

#[test]
fn exit_says_that_a_game_may_not_be_kept_only_when_it_is_not() {
    let tab = Tab::new();
    tab.store.entries.borrow_mut().insert("noughts.settings".into(), "torn".into());
    let mut play = tab.open("classic?moves=5");
    assert!(tab.saves.take_trouble().is_some());
    for (room, chosen, is_kept) in [(None, 1, true), (Some(0), 2, false), (None, 3, true)] {
        tab.store.room.set(room);
        tab.press(&mut play, &[chosen]);
        tab.act(&mut play, Act::AskToExit);
        assert_eq!(play.overlay, Some(Overlay::ConfirmExit(is_kept)));
    }
}

#[test]
fn a_score_that_other_players_displace_can_still_be_resumed() {
    let tab = Tab::new();
    let mut play = tab.open("classic?vs=friend");
    tab.press(&mut play, &[1, 4, 2, 5, 3]);
    tab.act(&mut play, Act::NextRound);
    tab.press(&mut play, &[1, 4, 2, 5, 3]);
    tab.open("classic?vs=hard&moves=5-1");
    let shelved = tab.saves.tables().into_iter().find(|table| table.round.my_mark().is_none()).unwrap().round;
    assert!(shelved.awaits_play());
    assert_eq!(tab.open(&shelved.resume_address()).round.referee.score().wins, [1, 1]);
}
