use noughts_game::address::Level;

use super::*;
use crate::round::Who;
use crate::saves::backup::{Backup, BadBackup, Loss};

const VERSION_2: &str = include_str!("../../../../../tests/fixtures/saves-v2.json");

#[test]
fn version_2_opens_whole() {
    let tab = Tab::new();
    tab.import(VERSION_2);
    let (mut exported, mut file) = (tab.saves.export(), members(VERSION_2));
    exported.sort();
    file.sort();
    assert_eq!((exported, tab.saves.take_trouble()), (file, None));
    let past = tab.saves.past_games(Some(game("pyramid")));
    let winner = past[0].round.who(past[0].round.referee.series().x.other());
    assert_eq!((past.len(), winner), (1, Who::Named("李 & <b>=%".into())));
    assert!(tab.saves.stars().has(game("classic"), Level::Easy));
    assert!(tab.saves.tables_of(game("four-in-a-row"))[0].round.seating.is_link_owed());
}

#[test]
fn an_export_imports_the_same_and_keeps_what_was_unreadable_or_unsaved() {
    let (tab, other) = (Tab::new(), Tab::new());
    tab.import(VERSION_1);
    tab.store.set("noughts.play.pyramid", Some("torn"));
    tab.store.room.set(Some(0));
    tab.press(&mut tab.open("misere?moves=1425"), &[3]);
    other.saves.import(&Backup::check(tab.saves.export()).unwrap()).unwrap();
    assert_eq!(
        (other.saves.tables(), other.saves.past_games(None)),
        (tab.saves.tables(), tab.saves.past_games(None))
    );
    assert_eq!(other.results("misere?vs=friend"), [0, 0, 0, 1]);
    assert!(other.store.entries.borrow().values().any(|text| text == "torn"));
}

#[test]
fn a_refused_import_changes_nothing() {
    let edited = |name: &str, text: &str| {
        let mut members = members(VERSION_1);
        members.iter_mut().find(|member| member.0 == name).unwrap().1 = text.into();
        members
    };
    for (file, room, why) in [
        (vec![], None, BadBackup::NotOurs),
        (members(r#"{"noughts": "1"}"#), None, BadBackup::Empty),
        (edited("noughts", "3"), None, BadBackup::FromLaterVersion),
        (edited("game.pyramid", "v=1&"), None, BadBackup::Damaged("game.pyramid".into())),
        (members(VERSION_1), Some(6), BadBackup::CannotWrite),
    ] {
        let tab = Tab::new();
        tab.open("classic?moves=9");
        let before = tab.store.entries.borrow().clone();
        tab.store.room.set(room);
        assert_eq!(Backup::check(file).and_then(|backup| tab.saves.import(&backup)), Err(why));
        assert_eq!(*tab.store.entries.borrow(), before);
    }
}

#[test]
fn an_import_names_what_it_would_replace() {
    let (tab, backup) = (Tab::new(), Backup::check(members(VERSION_1)).unwrap());
    assert_eq!(tab.saves.losses(&backup), []);
    finish_a_round(&tab);
    tab.open("pyramid?moves=1");
    assert_eq!(
        tab.saves.losses(&backup),
        [Loss::Results(1), Loss::Game(game("classic")), Loss::Game(game("pyramid"))]
    );
    tab.saves.import(&backup).unwrap();
    assert_eq!(tab.saves.losses(&backup), []);
}

#[test]
fn fifty_thousand_entries_go_in_and_come_out() {
    let (tab, mut file) = (Tab::new(), members(r#"{"noughts": "2"}"#));
    file.extend((0..50_000).map(|number| (format!("aside.{number:05}"), "kept".to_owned())));
    tab.saves.import(&Backup::check(file.clone()).unwrap()).unwrap();
    assert_eq!(tab.saves.export(), file);
}
