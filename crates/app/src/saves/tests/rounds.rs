//! Every round is kept, and every series with it.

use fastrand::Rng;
use noughts_game::address::{Match, Opponent, Setup};
use noughts_game::record::Record;
use noughts_game::rules::{Game, Mark, Options};
use noughts_game::testing::wander;

use super::*;
use crate::saves::people::kept_name;
use crate::screens::my_games;

#[test]
fn any_round_of_any_game_is_saved_whole() {
    let mut rng = Rng::with_seed(7);
    for game in Game::all().flat_map(|game| [game; 40]) {
        let record = wander(Record::new(game, Options::default()), rng.usize(1..30), &mut rng);
        let setup = Setup::new(Opponent::ALL[rng.usize(..6)], Mark::BOTH[rng.usize(..2)], rng.bool());
        let mut tab = Tab::new();
        tab.is_hidden = true;
        let mut play = tab.begin(&Match::new(setup, record).address(""));
        for player in Player::BOTH {
            let name: String =
                (0..30).map(|_| if rng.bool() { rng.char(..) } else { rng.char(' '..='@') }).collect();
            tab.act(&mut play, Act::Name(player, name));
        }
        tab.act(&mut play, Act::Undo);
        let reloaded = tab.beside();
        let saves = reloaded.saves();
        let saved = crate::saves::rounds::find(&saves, play.round.key).unwrap().replayed();
        assert_eq!(saved.as_ref(), Some(&play.round));
    }
}

#[test]
fn a_name_is_twenty_characters_of_plain_text() {
    assert_eq!(kept_name(&"é".repeat(10_000)), "é".repeat(20));
    assert_eq!(kept_name(" <b>\u{202e}李\n雷</b> "), "<b>李雷</b>");
}

#[test]
fn no_round_is_pushed_out_and_the_latest_is_first_even_if_the_date_goes_back() {
    let mut tab = Tab::new();
    for date in (1001..=1250).chain([7]) {
        tab.date = date;
        tab.play(FRIEND, &X_WINS);
    }
    let tab = tab.beside();
    let mut games = tab.show(MyGames::default());
    assert_eq!((games.finished.rows.len(), games.finished.hidden, together(&tab)), (24, 227, 251));
    (0..10).for_each(|_| drop(tab.act(&mut games, my_games::Act::MoreFinished)));
    let dates: Vec<u32> = games.finished.rows.iter().map(|row| row.start.date).collect();
    assert_eq!(dates, Vec::from_iter([7].into_iter().chain((1001..=1250).rev())));
    assert_eq!(tab.browser.borrow().records.len(), 251, "a round's earlier states leave no records behind");
}

#[test]
fn a_series_keeps_its_names_when_the_device_suggests_others() {
    let tab = Tab::new();
    let mut play = tab.open(FRIEND);
    tab.act(&mut play, Act::Name(Player::One, "Ann".into()));
    tab.press(&mut play, &X_WINS);
    tab.act(&mut play, Act::Restart);
    tab.act(&mut tab.open("pyramid?vs=friend"), Act::Name(Player::One, "Cy".into()));
    assert_eq!(
        [tab.open(&address(&play)), tab.open(FRIEND)].map(|play| play.round.names[0].clone()),
        ["Ann", "Cy"]
    );
}

#[test]
fn every_series_can_be_played_on_with_the_right_player_to_start() {
    for (rounds, starter, wins) in
        [(1, Player::Two, [1, 0]), (2, Player::One, [1, 1]), (4, Player::One, [2, 2])]
    {
        let tab = Tab::new();
        let mut play = tab.play(FRIEND, &X_WINS);
        for _ in 1..rounds {
            tab.act(&mut play, Act::NextRound);
            tab.press(&mut play, &X_WINS);
        }
        for other in ["classic?vs=easy", "classic?by=link", "classic?vs=hard&moves=5-1"] {
            tab.play(other, &[9]);
        }
        let games = tab.show(MyGames::default());
        let [way_back] =
            &Vec::from_iter(games.finished.rows.iter().filter_map(|row| row.play_on.as_ref()))[..]
        else {
            panic!()
        };
        let mut play = tab.open(way_back);
        tab.act(&mut play, Act::NextRound);
        assert_eq!((play.round.referee.series().x, play.round.referee.score().wins), (starter, wins));
    }
}

#[test]
fn two_people_with_no_you_are_counted_apart_from_friends_online() {
    let tab = Tab::new();
    let mut play = tab.play(FRIEND, &X_WINS);
    tab.act(&mut play, Act::NextRound);
    tab.press(&mut play, &[1, 4, 2, 5, 9, 6]);
    assert_eq!((tab.results(FRIEND), together(&tab)), ([0; 4], 2));
}

#[test]
fn a_deletion_erases_the_moves_and_names_and_keeps_the_count() {
    let tab = Tab::new();
    let mut play = tab.open(FRIEND);
    tab.act(&mut play, Act::Name(Player::Two, "Bo".into()));
    tab.press(&mut play, &X_WINS);
    tab.delete(play.round.key);
    let traces = format!("{:?} {:?}", tab.browser.borrow().records, tab.export());
    assert!(!traces.contains("Bo") && !traces.contains("1-4-2"), "{traces}");
    assert_eq!(together(&tab), 1);
}

#[test]
fn a_round_deleted_in_one_tab_does_not_come_back_from_another() {
    for is_lagging in [false, true] {
        let mut first = Tab::new();
        let mut play = first.play(FRIEND, &[5]);
        first.is_lagging = is_lagging;
        first.beside().delete(play.round.key);
        first.press(&mut play, &[1]);
        first.is_lagging = false;
        first.press(&mut play, &[9]);
        assert_eq!(
            (first.beside().under_way().len(), moves(&play).as_str(), play.is_practice()),
            (0, "5-1-9", true)
        );
    }
}

#[test]
fn rounds_that_end_in_two_tabs_at_the_same_moment_are_both_counted() {
    let mut first = Tab::new();
    let mut second = first.beside();
    (first.is_lagging, second.is_lagging) = (true, true);
    first.play(FRIEND, &X_WINS);
    second.play(FRIEND, &X_WINS);
    assert_eq!(together(&first.beside()), 2);
}

#[test]
fn with_storage_full_nothing_old_goes_and_the_player_is_told() {
    let tab = Tab::new();
    tab.play(FRIEND, &X_WINS);
    tab.browser.borrow_mut().is_full = true;
    tab.play(FRIEND, &[5, 1, 3, 2, 7]);
    assert_eq!(
        (take_notices(&tab), tab.beside().finished()),
        (vec![Notice::CannotWrite], vec!["1-4-2-5-3".to_owned()])
    );
    let other = Tab::new();
    assert_eq!(other.import(tab.export()).unwrap().games, 2);
}

#[test]
fn a_very_long_game_is_listed_without_being_replayed() {
    let tab = Tab::new();
    tab.begin(&format!("advanced?clock=off&moves={}", ["12348679"; 1000].join("-")));
    let row = &tab.show(MyGames::default()).under_way.rows[0];
    assert_eq!((row.position, row.to_move), (None, Mark::X));
    assert_eq!(tab.open(&row.address).round.record().len(), 8000);
}

#[test]
fn a_series_whose_last_round_is_deleted_can_be_played_on_from_the_one_before() {
    let tab = Tab::new();
    let mut play = tab.play(FRIEND, &X_WINS);
    tab.act(&mut play, Act::NextRound);
    tab.delete(play.round.key);
    let mut play = tab.open(tab.show(MyGames::default()).finished.rows[0].play_on.as_ref().unwrap());
    tab.act(&mut play, Act::NextRound);
    tab.press(&mut play, &[5]);
    assert_eq!((play.round.referee.score().wins, tab.under_way()), ([1, 0], vec!["5".into()]));
}

#[test]
fn typing_into_a_full_name_takes_nothing_from_its_end() {
    assert_eq!(people::edited_name("DAlexandra Montgomery", 20), "Alexandra Montgomery");
    assert_eq!(people::edited_name("Dr Prof Alex Montgomery", 15), "Dr PrAlex Montgomery");
    assert_eq!(kept_name("Anna\tLee"), "Anna Lee");
}
