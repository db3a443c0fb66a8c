use noughts_game::address::{Level, Match};
use noughts_game::referee::{Player, Series};
use noughts_game::testing::played;

use super::*;
use crate::saves::puzzles::Progress;
use crate::saves::settings::Settings;

/// A browser in which version 1 has saved the fixture's entries.
fn upgraded() -> Tab {
    let tab = Tab::new();
    for (name, text) in members(VERSION_1).into_iter().skip(1) {
        tab.store.set(&[PREFIX, &name].concat(), Some(&text));
    }
    tab.route("#/", false);
    tab
}

/// What a tab that is still running version 1 does on a move.
fn old_tab_saves(tab: &Tab, moves: &str) {
    let body = format!("vs=easy&moves={moves}&undone=&left=0&rounds=3-4-2&helped=1&counted=0&timesup=0");
    tab.store.set("noughts.game.classic", Some(&seal("game.classic", &body)));
    tab.route("#/", false);
}

fn classic_games(tab: &Tab) -> Vec<String> {
    tab.saves.tables_of(game("classic")).iter().map(|table| table.round.record().moves_text()).collect()
}

#[test]
fn its_entries_and_its_export_file_open_whole() {
    let imported = Tab::new();
    imported.import(VERSION_1);
    for tab in [upgraded(), imported] {
        let saves = &tab.saves;
        assert_eq!(
            saves.load::<Settings>(),
            Settings { sound: false, vibration: true, values: false, theme: 2 }
        );
        assert_eq!(tab.results("classic?vs=easy"), [3, 1, 2, 4]);
        assert!(saves.stars().has(game("classic"), Level::Easy));
        let progress = saves.load::<Progress>();
        assert_eq!((progress.streak(20_808), progress.best_streak, progress.tries(20_807)), (3, 5, 3));
        let [classic, advanced, pyramid] =
            ["classic", "advanced", "pyramid"].map(|id| saves.home_table(game(id)).unwrap().round);
        assert_eq!(
            (classic.undone.len(), classic.referee.score().numbers(), classic.is_helped),
            (2, [1, 3, 4, 2], true)
        );
        assert_eq!(advanced.referee.clock().left(0), Some(6_500));
        assert_eq!(pyramid.referee.score(), Series { x: Player::Two, wins: [0, 2], draws: 0 });
        for address in [
            "classic?vs=easy&moves=5-1",
            "advanced?clock=20&timed=every&moves=1-2-4-3-t-7-9",
            "four-in-a-row?by=link&moves=1122334",
            "pyramid?vs=perfect&you=o&moves=7",
            "five-by-five?vs=hard&count=once&moves=13-7-12-14",
        ] {
            let round = &saves.tables_of(played(address).record.game())[0].round;
            assert_eq!(Match { round: None, ..round.played() }, played(address));
        }
        assert_eq!(saves.take_trouble(), None);
    }
}

#[test]
fn its_games_are_never_changed_and_what_it_shares_stays_readable_to_it() {
    let tab = upgraded();
    tab.saves.remove("play.classic");
    finish_a_round(&tab);
    for (name, text) in members(VERSION_1).into_iter().filter(|member| member.0.starts_with("game.")) {
        assert_eq!(tab.saves.raw(&name), Some(text));
    }
    assert!(tab.saves.raw("results").unwrap().starts_with("v=1&"));
}

#[test]
fn an_old_tabs_moves_are_taken_up_and_displace_nothing() {
    let tab = upgraded();
    old_tab_saves(&tab, "5-1-9-3");
    assert_eq!(classic_games(&tab), ["5-1-9-3"]);
    tab.press(&mut tab.revisit("classic?vs=easy&moves=5"), &[2]);
    old_tab_saves(&tab, "5-1-9");
    assert_eq!(classic_games(&tab), ["5-1-9-3-2"]);
    old_tab_saves(&tab, "1-5");
    old_tab_saves(&tab, "1-5-9-2");
    assert_eq!(classic_games(&tab), ["5-1-9-3-2", "1-5-9-2"]);
}

#[test]
fn its_draws_with_perfect_earn_the_star_where_a_draw_is_the_best_there_is() {
    let tab = Tab::new();
    let results = "classic.perfect=0-0-1-0-0-0&pyramid.perfect=0-1-5-0-0-0&pyramid.hard=1-0-0-0-1-1&classic.hard=0-1-1-0-0-0";
    tab.store.set("noughts.results", Some(&seal("results", results)));
    for _ in 0..2 {
        let stars = tab.saves.stars();
        assert_eq!([stars.count(game("classic")), stars.count(game("pyramid"))], [1, 1]);
        assert!(stars.has(game("classic"), Level::Perfect) && stars.has(game("pyramid"), Level::Hard));
        finish_a_round(&tab);
    }
}
