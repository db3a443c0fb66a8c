use fastrand::Rng;
use noughts_game::address::{Match, Opponent, Setup};
use noughts_game::record::Record;
use noughts_game::rules::{Game, Mark, Options};
use noughts_game::testing::wander;

use super::*;
use crate::saves::people::{People, kept_name};
use crate::saves::puzzles::Progress;
use crate::screens::route::Route;

const CLASSIC: &str = "noughts.play.classic";

#[test]
fn any_round_of_any_game_is_saved_whole() {
    let mut rng = Rng::with_seed(7);
    for game in Game::all().flat_map(|game| [game; 40]) {
        let record = wander(Record::new(game, Options::default()), rng.usize(..30), &mut rng);
        let setup = Setup::new(Opponent::ALL[rng.usize(..6)], Mark::BOTH[rng.usize(..2)], rng.bool());
        let names = [(); 2].map(|()| {
            kept_name(
                &(0..30)
                    .map(|_| if rng.bool() { rng.char(..) } else { rng.char(' '..='@') })
                    .collect::<String>(),
            )
        });
        let mut tab = Tab::new();
        tab.is_hidden = true;
        tab.saves.update(move |people: &mut People| people.0.clone_from(&names));
        let mut play = tab.open(&Match::new(setup, record).address(""));
        tab.act(&mut play, Act::Undo);
        if !(setup.by_link && play.round.record().is_over()) {
            assert_eq!(tab.beside().saves.tables()[0].round, play.round);
        }
    }
}

#[test]
fn a_name_is_twenty_characters_of_plain_text() {
    assert_eq!(kept_name(&"é".repeat(10_000)), "é".repeat(20));
    assert_eq!(kept_name(" <b>\u{202e}李\n雷</b> "), "<b>李雷</b>");
}

#[test]
fn unreadable_saves_are_set_aside_before_they_are_replaced() {
    let tab = Tab::new();
    tab.open("classic?moves=5-1");
    let sound = tab.store.get(CLASSIC).unwrap();
    let illegal = seal("play.classic", &sound.splitn(3, '&').last().unwrap().replace("5-1", "5-5"));
    let cuts = (0..sound.len()).map(|length| (sound[..length].to_owned(), Trouble::Damaged));
    for (text, why) in
        cuts.chain([(illegal, Trouble::Damaged), ("v=3&anything".into(), Trouble::FromLaterVersion)])
    {
        let tab = Tab::new();
        tab.store.set(CLASSIC, Some(&text));
        tab.open("classic?moves=9");
        assert_eq!([tab.saves.take_trouble(), tab.saves.take_trouble()], [Some(why), None]);
        assert!(
            tab.store
                .entries
                .borrow()
                .iter()
                .any(|(key, kept)| key.starts_with("noughts.aside.") && *kept == text)
        );
        assert_eq!(tab.beside().saves.tables()[0].round.record().moves_text(), "9");
    }
}

#[test]
fn with_no_room_for_a_copy_the_original_stays_and_play_goes_on() {
    let tab = Tab::new();
    tab.store.set(CLASSIC, Some("v=3&later"));
    tab.store.room.set(Some(1));
    tab.press(&mut tab.open("classic?moves=9"), &[1]);
    assert_eq!(
        (tab.store.get(CLASSIC).as_deref(), tab.saves.take_trouble()),
        (Some("v=3&later"), Some(Trouble::CannotWrite))
    );
    assert_eq!(moves(&tab.revisit("classic?moves=9")), "9-1");
}

#[test]
fn a_puzzle_streak_counts_each_day_once_and_ends_only_on_a_missed_day() {
    let mut progress = Progress::default();
    [100, 101, 101, 100, 102, 40].into_iter().for_each(|day| progress.solve(day));
    assert_eq!([102, 103, 104].map(|today| progress.streak(today)), [3, 3, 0]);
    progress.solve(104);
    assert_eq!((progress.streak(104), progress.best_streak), (1, 3));
}

#[test]
fn an_address_never_silently_discards_an_unfinished_game() {
    let saved = || {
        let tab = Tab::new();
        tab.open("classic?moves=1-4");
        tab
    };
    assert_eq!(moves(&saved().open("classic?moves=1-4-2")), "1-4-2");
    assert_eq!(moves(&saved().revisit("classic?moves=1")), "1-4");
    for other in
        ["classic?moves=1", "classic?moves=5", "classic?vs=easy&moves=1-4-2", "classic?moves=5-1-2-4-8"]
    {
        let tab = saved();
        assert_eq!(matches!(tab.route(other, false), Route::Menu(Some(_))), !other.ends_with('8'), "{other}");
        assert_eq!(tab.saves.tables()[0].round.record().moves_text(), "1-4");
    }
}
