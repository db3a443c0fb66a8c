//! What each release stored opens whole. The fixtures were written by the releases themselves.

use noughts_game::calendar::PuzzleId;
use noughts_game::referee::Series;
use noughts_game::rules::Game;
use serde_json::Value;

use super::*;
use crate::saves::backup::Members;
use crate::saves::puzzles::{self, Effort, SolvedDays};
use crate::saves::settings::Settings;
use crate::screens::menu::Menu;
use crate::screens::my_games::List;
use crate::words;

macro_rules! fixture {
    ($name:literal) => {
        include_str!(concat!("../../../../../tests/fixtures/", $name))
    };
}

const EXPORT_1: &str = fixture!("saves-v1.json");
pub const EXPORT_2: &str = fixture!("export-v2.json");
pub const STORAGE_2: &str = fixture!("storage-v2.json");
const STORAGE_1_THEN_2: &str = fixture!("storage-v1-v2.json");
/// When the fixtures of version 2 were recorded.
const TODAY: u32 = 20_813;

/// The entries of a recording of `localStorage`, or of an export file.
pub fn stored(json: &str) -> Members {
    let entries = members(json).into_iter().filter(|member| member.0 != "noughts");
    entries.map(|(key, text)| (key.trim_start_matches("noughts.").to_owned(), text)).collect()
}

fn imported(json: &str) -> Tab {
    let tab = Tab::new();
    tab.import(members(json)).unwrap();
    tab
}

fn moves_in(address: &str) -> &str {
    address.split_once("moves=").map_or(address, |(_, moves)| moves)
}

/// Compares with what the release showed for the same storage.
fn assert_shows(tab: &Tab, shown: &str) {
    let shown: Value = serde_json::from_str(shown).unwrap();
    let texts = |list: &Value, key: &str| -> Vec<String> {
        list.as_array()
            .unwrap()
            .iter()
            .map(|item| item.get(key).unwrap_or(item).as_str().unwrap_or("").to_owned())
            .collect()
    };
    let (menu, games) = (tab.show(Menu::default()), tab.show(MyGames::default()));
    // What the release listed as a game to resume may now be listed as a room.
    let rooms = Vec::from_iter(games.in_rooms().map(|friend| format!("#/live/{}", friend.room.code)));
    for (index, game) in Game::all().take(7).enumerate() {
        let resumed = &texts(&shown["menu"], "resume")[index];
        if !rooms.contains(resumed) {
            assert_eq!(moves_in(menu.resume_address(game).unwrap_or("")), moves_in(resumed));
        }
        assert_eq!(menu.stars.count(game), texts(&shown["menu"], "stars")[index].matches('★').count());
    }
    let listed = |list: &List| Vec::from_iter(list.rows.iter().map(|row| moves_in(&row.address).to_owned()));
    let expected = |key: &str| {
        Vec::from_iter(
            texts(&shown["myGames"][key], "address").iter().map(|address| moves_in(address).to_owned()),
        )
    };
    assert_eq!(listed(&games.finished), expected("finished"));
    let sorted = |mut list: Vec<String>| (list.sort(), list).1;
    assert_eq!(sorted([listed(&games.under_way), rooms].concat()), sorted(expected("underWay")));

    let (results, days) = (tab.statistics(), SolvedDays::of(&tab.saves(), TODAY, 0));
    let figures = texts(&shown["statistics"]["figures"], "");
    assert_eq!(figures[0], format!("{} games played", results.rounds()));
    assert_eq!(
        figures[2..],
        [format!("{} days in a row", days.streak), format!("Daily puzzle Best streak: {}", days.best_streak)]
    );
    for table in shown["statistics"]["games"].as_array().unwrap() {
        let game = Game::all().find(|&game| table["name"] == words::game_name(game)).unwrap();
        let row = |opponent| {
            let (name, totals) = (words::opponent_name(opponent, game), results.get(game, opponent)?);
            Some(format!(
                "{name} {} {} {} {} {}",
                totals.wins, totals.helped_wins, totals.draws, totals.losses, totals.best_streak
            ))
        };
        assert_eq!(
            Vec::from_iter(noughts_game::address::Opponent::ALL.into_iter().filter_map(row)),
            texts(&table["rows"], "")
        );
    }
    assert_eq!(take_notices(tab), []);
}

#[test]
fn version_2_shows_every_figure_unchanged_from_storage_from_its_export_and_from_both() {
    let both = Tab::with_entries(stored(STORAGE_2));
    assert_eq!(both.import(members(EXPORT_2)).unwrap(), Default::default());
    let exported_again = Tab::new();
    exported_again.import(both.export()).unwrap();
    assert_eq!(
        (exported_again.statistics(), exported_again.finished()),
        (both.statistics(), both.finished())
    );
    for tab in [Tab::with_entries(stored(STORAGE_2)).beside(), imported(EXPORT_2), both] {
        assert_shows(&tab, fixture!("storage-v2.shown.json"));
        assert_eq!(puzzles::attempt(&tab.saves(), PuzzleId::Daily(TODAY)), Some("7-3"));
        assert_eq!(puzzles::attempt(&tab.saves(), PuzzleId::Practice(0)), Some("7-3"));
        assert_eq!(Effort::of(&tab.saves(), TODAY).tries(), 2);
        let play = tab.open("classic?vs=friend&moves=5-1");
        assert_eq!(
            (play.round.referee.score().numbers(), play.round.names[1].as_str()),
            ([2, 2, 0, 1], "李 & <b>=%")
        );
    }
}

#[test]
fn a_game_of_version_1_that_was_deleted_under_version_2_stays_deleted() {
    let tab = Tab::with_entries(stored(STORAGE_1_THEN_2));
    assert_shows(&tab, fixture!("storage-v1-v2.shown.json"));
    assert_shows(&tab.beside(), fixture!("storage-v1-v2.shown.json"));
}

#[test]
fn version_1_s_entries_and_its_export_file_open_whole() {
    for tab in [Tab::with_entries(stored(EXPORT_1)), imported(EXPORT_1)] {
        assert_eq!(tab.saves().get::<Settings>(), Settings { sound: false, vibration: true, theme: 2 });
        assert_eq!((tab.results("classic?vs=easy"), tab.stars().count(game("classic"))), ([3, 1, 2, 4], 1));
        let days = SolvedDays::of(&tab.saves(), 20_808, 0);
        assert_eq!((days.streak, days.best_streak, Effort::of(&tab.saves(), 20_807).tries()), (3, 5, 3));
        assert_eq!(tab.under_way(), ["1-2-4-3-t-7-9", "13-7-12-14", "5-1", "7"]);
        let [classic, advanced, pyramid, four] = [
            "classic?vs=easy&moves=5-1",
            "advanced?clock=20&timed=every&moves=1-2-4-3-t-7-9",
            "pyramid?vs=perfect&you=o&moves=7",
            "four-in-a-row?by=link&moves=1122334",
        ]
        .map(|address| tab.open(address).round);
        assert_eq!(
            (classic.undone.len(), classic.referee.score().numbers(), classic.is_helped),
            (2, [1, 3, 4, 2], true)
        );
        assert_eq!(advanced.referee.clock().left(0), Some(6_500));
        assert_eq!(pyramid.referee.score(), Series { x: Player::Two, wins: [0, 2], draws: 0 });
        assert_eq!((four.origin, take_notices(&tab)), (crate::round::Origin::Settled, vec![]));
    }
}

#[test]
fn the_earlier_fixture_of_version_2_opens_too() {
    let tab = imported(fixture!("saves-v2.json"));
    let games = tab.show(MyGames::default());
    assert!(games.finished.rows.iter().any(|row| row.start.names[1] == "李 & <b>=%"));
    assert!(games.under_way.rows.iter().any(|row| row.start.seating.is_link_owed()));
    assert_eq!(tab.stars().count(game("classic")), 1);
}

#[test]
fn version_1_s_draws_with_perfect_earn_the_star_where_a_draw_is_the_best_there_is() {
    let results = "classic.perfect=0-0-1-0-0-0&pyramid.perfect=0-1-5-0-0-0&pyramid.hard=1-0-0-0-1-1&classic.hard=0-1-1-0-0-0";
    let tab = Tab::with_entries(vec![("results".into(), preferences::seal(results))]);
    assert_eq!(["classic", "pyramid"].map(|id| tab.stars().count(game(id))), [1, 1]);
}

#[test]
fn an_old_export_adds_nothing_to_the_counters_that_grew_from_it_and_all_to_another_s() {
    let grown = Tab::with_entries(stored(STORAGE_1_THEN_2));
    let other = Tab::with_entries(stored(STORAGE_2));
    let rounds = [grown, other].map(|tab| tab.import(members(EXPORT_1)).map(|_| tab.statistics().rounds()));
    assert_eq!(rounds, [Ok(12), Ok(12 + 11)]);
}

#[test]
fn a_migrated_round_that_ends_another_way_moves_its_count() {
    let tab = Tab::with_entries(stored(STORAGE_2));
    let mut play = tab.open("four-in-a-row?vs=hard&round=d30ng4y8");
    tab.act(&mut play, Act::Undo);
    tab.press(&mut play, &[4]);
    assert_eq!((tab.results("four-in-a-row?vs=hard"), tab.statistics().rounds()), ([1, 0, 0, 0], 12));
    let mut play = tab.open("classic?vs=friend&round=f4g8984m");
    tab.act(&mut play, Act::Undo);
    tab.press(&mut play, &[9, 6]);
    assert_eq!((tab.results(FRIEND), tab.statistics().rounds()), ([3, 0, 1, 1], 12));
}

#[test]
fn the_old_entries_go_only_once_the_facts_are_stored() {
    let tab = Tab::new();
    tab.browser.replace(crate::testing::Browser {
        entries: stored(STORAGE_2).into_iter().collect(),
        is_full: true,
        ..Default::default()
    });
    assert_eq!(
        (tab.beside().statistics().rounds(), tab.browser.borrow().entries.contains_key("results")),
        (12, true)
    );
    tab.browser.borrow_mut().is_full = false;
    assert_eq!(tab.beside().statistics().rounds(), 12);
    assert_eq!(
        Vec::from_iter(tab.browser.borrow().entries.keys()),
        ["language", "muted", "people", "settings", "tips"]
    );
}

#[test]
fn two_browsers_with_a_shared_past_count_it_once() {
    for shared in ["", "aaaaaaaa=0&"] {
        let [here, there] = ["bbbbbbbb", "cccccccc"].map(|id| {
            let round = format!(
                "vs=easy&round={id}&moves=1-4-2-5-3&date=5&settled=0&undone=&left=0&helped=0&timesup=0"
            );
            let entries = [
                ("results".to_owned(), "classic.easy=11-0-0-0-11-11".to_owned()),
                ("counted".to_owned(), format!("{shared}{id}=0")),
                (format!("past.0000000005.classic.{id}"), round),
            ];
            Tab::with_entries(
                entries.into_iter().map(|(name, body)| (name, preferences::seal(&body))).collect(),
            )
        });
        here.import(there.export()).unwrap();
        assert_eq!(here.results("classic?vs=easy"), [12, 0, 0, 0]);
    }
}
