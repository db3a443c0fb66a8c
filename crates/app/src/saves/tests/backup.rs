//! An import adds, and an export is safe to send.

use noughts_game::live::{Code, Secret};
use noughts_progress::DeviceId;

use super::migration::{EXPORT_2, STORAGE_2, stored};
use super::*;
use crate::saves::backup::{Added, BadBackup};
use crate::saves::puzzles::{self, SolvedDays};
use crate::saves::seats::{self, Seat};
use crate::saves::settings::Settings;

fn solve(tab: &Tab, days: std::ops::Range<u32>) {
    for day in days {
        let fact = puzzles::solve(&tab.saves(), day, 0);
        tab.apply(Change::Fact(fact));
    }
}

#[test]
fn an_import_adds_to_newer_progress_and_says_what_it_added() {
    let (old, tab) = (Tab::new(), Tab::new());
    beat(&old, "easy");
    solve(&old, 10..12);
    beat(&tab, "medium");
    solve(&tab, 11..72);
    assert_eq!(tab.import(old.export()), Ok(Added { games: 1, stars: 1, puzzle_days: 1 }));
    assert_eq!(tab.import(old.export()), Ok(Added::default()));
    assert_eq!(
        (tab.finished().len(), tab.statistics().rounds(), SolvedDays::of(&tab.saves(), 71, 0).streak),
        (2, 2, 62)
    );
}

#[test]
fn an_export_made_during_a_game_by_link_does_not_reopen_it() {
    let tab = Tab::new();
    let mut play = tab.open("classic?by=link&moves=1-4-2-5");
    let file = tab.export();
    tab.press(&mut play, &[3]);
    tab.send_link(&mut play);
    tab.act(&mut play, Act::NextRound);
    tab.import(file).unwrap();
    assert_eq!((tab.under_way(), tab.finished()), (vec![String::new()], vec!["1-4-2-5-3".into()]));
}

#[test]
fn a_file_neither_brings_back_a_deleted_round_nor_deletes_one() {
    let (tab, other) = (Tab::new(), Tab::new());
    let key = tab.play(FRIEND, &X_WINS).round.key;
    let before = tab.export();
    other.import(before.clone()).unwrap();
    tab.delete(key);
    tab.import(before).unwrap();
    other.import(tab.export()).unwrap();
    assert_eq!([&tab, &other].map(|tab| (tab.finished().len(), together(tab))), [(0, 1), (1, 1)]);
}

#[test]
fn an_export_holds_no_seat_and_a_released_file_s_seat_displaces_none() {
    let (maker, guest, code) =
        (Tab::with_entries(stored(STORAGE_2)), Tab::new(), Code::parse("2RWLXL").unwrap());
    let makers = seats::find(&maker.saves(), code).unwrap();
    assert!(!format!("{:?}", maker.export()).contains(makers.secret.reveal()));
    assert!(!maker.export().iter().any(|member| member.1.contains(" open ") && member.1.contains("room=")));
    let own = Seat { player: PlayerId::FIRST, secret: Secret::from_bytes([7; 16]) };
    guest.apply(Change::Fact(seats::keep(code, &own, DeviceId::default())));
    let stranger = Tab::new();
    for tab in [&guest, &stranger] {
        tab.import(members(EXPORT_2)).unwrap();
    }
    assert_eq!([guest, stranger].map(|tab| seats::find(&tab.saves(), code)), [Some(own), Some(makers)]);
}

#[test]
fn a_device_keeps_its_own_settings_and_takes_a_file_s_only_if_it_has_none() {
    let (own, blank) = (Tab::new(), Tab::new());
    let change = own.saves().edit(|settings: &mut Settings| settings.theme = 1);
    own.apply(change);
    let themes =
        [own, blank].map(|tab| tab.import(members(EXPORT_2)).map(|_| tab.saves().get::<Settings>().theme));
    assert_eq!(themes, [Ok(1), Ok(2)]);
}

#[test]
fn a_refused_import_changes_nothing() {
    let source = Tab::new();
    beat(&source, "easy");
    let edited = |mut file: Vec<(String, String)>, name: &str, edit: fn(&str) -> String| {
        let member = file.iter_mut().find(|member| member.0 == name).unwrap();
        member.1 = edit(&member.1);
        file
    };
    let damaged = |name: &str| BadBackup::Damaged(name.into());
    for (file, why) in [
        (vec![], BadBackup::NotOurs),
        (members(r#"{"noughts": "3"}"#), BadBackup::Empty),
        (edited(source.export(), "noughts", |_| "4".into()), BadBackup::FromLaterVersion),
        (edited(source.export(), "fact.1", |line| line.replacen('3', "4", 1)), BadBackup::FromLaterVersion),
        (edited(source.export(), "fact.1", |line| line.replace("won", "lost")), damaged("fact.1")),
        (edited(members(EXPORT_2), "play.pyramid", |text| text[..40].into()), damaged("play.pyramid")),
        (
            edited(members(EXPORT_2), "results", |_| preferences::seal("classic.easy=many")),
            damaged("results"),
        ),
        (
            vec![("noughts".into(), "3".into()), ("device".into(), preferences::seal("id=1"))],
            damaged("device"),
        ),
    ] {
        let tab = Tab::new();
        tab.play(FRIEND, &[9]);
        let stored = tab.stored();
        assert_eq!((tab.import(file), tab.stored()), (Err(why), stored));
    }
}
