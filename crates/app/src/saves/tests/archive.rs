use super::*;

fn dates(tab: &Tab) -> Vec<u32> {
    tab.saves.past_games(None).iter().map(|past| past.round.date).collect()
}

fn finish_rounds(tab: &mut Tab, dates: impl IntoIterator<Item = u32>) {
    let mut play = tab.open("classic?vs=friend");
    for date in dates {
        tab.date = date;
        tab.act(&mut play, Act::Restart);
        tab.press(&mut play, &[1, 4, 2, 5, 3]);
    }
}

#[test]
fn the_last_200_are_kept_even_if_the_date_goes_back() {
    let mut tab = Tab::new();
    finish_rounds(&mut tab, (1001..=1203).chain([7]));
    assert_eq!(dates(&tab), Vec::from_iter([7].into_iter().chain((1005..=1203).rev())));
    assert_eq!(tab.store.keys().iter().filter(|key| key.contains("past.")).count(), 200);
    assert_eq!(tab.results("classic?vs=friend"), [204, 0, 0, 0]);
}

#[test]
fn when_storage_is_short_the_oldest_past_games_go_first() {
    let mut tab = Tab::new();
    finish_rounds(&mut tab, 1..=4);
    tab.store.room.set(Some(tab.store.keys().len()));
    tab.open("pyramid?moves=7");
    finish_rounds(&mut tab, [5]);
    assert_eq!((dates(&tab), tab.saves.take_trouble()), (vec![5, 4, 3], None));
    assert_eq!((tab.beside().saves.tables().len(), tab.results("classic?vs=friend")), (2, [5, 0, 0, 0]));
}

#[test]
fn past_games_are_not_given_up_for_nothing() {
    let mut tab = Tab::new();
    finish_rounds(&mut tab, 1..=3);
    tab.store.room.set(Some(0));
    tab.open("pyramid?moves=7");
    assert_eq!(dates(&tab), [3, 2, 1]);
    tab.store.room.set(None);
    assert!(!tab.saves.make_room("play.pyramid", &|| false));
    assert_eq!(dates(&tab), [3, 2, 1]);
}

#[test]
fn a_deleted_game_stays_counted_and_is_not_counted_again() {
    let tab = Tab::new();
    finish_a_round(&tab);
    tab.saves.remove(&tab.saves.past_games(None)[0].name);
    assert_eq!(dates(&tab).len(), 0);
    let mut play = tab.revisit("classic?moves=1");
    tab.act(&mut play, Act::Undo);
    tab.press(&mut play, &[3]);
    assert_eq!(tab.results("classic?vs=friend"), [1, 0, 0, 0]);
}
