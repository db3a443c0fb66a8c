use noughts_progress::copy::{Answer, Request};

use super::*;
use crate::saves::joining::Joining;
use crate::saves::players;
use crate::screens::choices::{self, Choices, Mode};
use crate::screens::menu::{self, Menu};
use crate::screens::players::{self as panel, Players};
use crate::testing::replaced;

fn add(tab: &Tab, name: &str) -> PlayerId {
    let mut form = tab.show(Players::default());
    tab.act(&mut form, panel::Act::Add);
    let id = form.draft.as_ref().unwrap().id;
    tab.act(&mut form, panel::Act::Name(name.into()));
    tab.act(&mut form, panel::Act::Save);
    id
}

fn switch(tab: &Tab, id: PlayerId) {
    tab.act(&mut tab.show(Menu::default()), menu::Act::SwitchTo(id));
}

fn figures(tab: &Tab) -> (usize, u32, usize) {
    (tab.stars().count(game("classic")), tab.statistics().rounds(), tab.under_way().len())
}

#[test]
fn someone_who_plays_alone_sees_no_players_and_a_second_starts_with_nothing() {
    let tab = Tab::new();
    beat(&tab, "easy");
    let hers = address(&tab.play("pyramid?vs=friend", &[7]));
    assert_eq!(tab.show(Menu::default()).players, []);
    let bo = add(&tab, "Bo");
    assert_eq!(
        Vec::from_iter(tab.show(Menu::default()).players.iter().map(crate::words::player_name)),
        ["Sun", "Bo"]
    );
    switch(&tab, bo);
    tab.play(&hers, &[1]);
    assert_eq!(figures(&tab), (0, 0, 0));
    switch(&tab, PlayerId::FIRST);
    assert_eq!((figures(&tab), tab.under_way()), ((1, 1, 1), vec!["7-1".into()]));
}

#[test]
fn two_players_at_one_game_are_each_credited_with_their_own_result() {
    let tab = Tab::new();
    let bo = add(&tab, "Bo");
    let mut screen = tab.make(|world| Choices::new(game("classic"), world));
    tab.act(&mut screen, choices::Act::Mode(Mode::SameDevice));
    tab.act(&mut screen, choices::Act::Partner(Some(bo)));
    let mut play = tab.play(replaced(&tab.act(&mut screen, choices::Act::Start)).unwrap(), &X_WINS);
    tab.act(&mut play, Act::Restart);
    assert_eq!(
        (tab.results(FRIEND), play.round.names.clone()),
        ([1, 0, 0, 0], ["Sun".to_owned(), "Bo".into()])
    );
    switch(&tab, bo);
    tab.beside().play(&address(&play), &X_WINS);
    assert_eq!((tab.results(FRIEND), together(&tab)), ([0, 0, 0, 2], 0));
    switch(&tab, PlayerId::FIRST);
    assert_eq!((tab.results(FRIEND), tab.under_way().len()), ([2, 0, 0, 0], 0));
}

#[test]
fn removing_a_player_asks_first_and_erases_their_games() {
    let tab = Tab::new();
    let bo = add(&tab, "Bo");
    switch(&tab, bo);
    beat(&tab, "easy");
    let mut form = tab.show(Players::default());
    tab.act(&mut form, panel::Act::Edit(bo));
    for players in [2, 1] {
        tab.act(&mut form, panel::Act::Remove);
        assert_eq!(form.all.len(), players);
    }
    assert_eq!(tab.saves().player(), PlayerId::FIRST);
    assert!(!tab.stored().contains("Bo"));
}

#[test]
fn a_file_of_one_player_s_goes_to_the_current_player_unless_it_is_another_s() {
    let (phone, tablet) = (Tab::new(), Tab::new());
    beat(&phone, "easy");
    beat(&tablet, "hard");
    let own = tablet.export();
    switch(&tablet, add(&tablet, "Bo"));
    for file in [phone.export(), own] {
        tablet.import(file).unwrap();
        assert_eq!((tablet.results("classic?vs=easy"), figures(&tablet)), ([1, 0, 0, 0], (1, 1, 0)));
    }
}

#[test]
fn a_device_that_joins_merges_its_player_only_if_it_is_the_same_person() {
    for (same_as, players, rounds) in [(Some(PlayerId::FIRST), 1, [3, 3]), (None, 2, [1, 2])] {
        let (mut server, phone, laptop) = (Server::default(), Tab::new(), Tab::new());
        for (tab, level) in [(&phone, "easy"), (&laptop, "hard")] {
            beat(tab, level);
            tab.sync(&mut server);
        }
        beat(&laptop, "random");
        laptop.apply(
            Joining { player: PlayerId::FIRST, same_as, new_id: PlayerId(9), date: laptop.date }.stored(),
        );
        // The server does it, its answer is lost, and the page is closed.
        laptop.browser.borrow_mut().cookie = phone.browser.borrow().cookie;
        let laptop = laptop.beside();
        laptop.sync(&mut server);
        phone.sync(&mut server);
        for (tab, level, rounds) in [(phone, "easy", rounds[0]), (laptop.beside(), "hard", rounds[1])] {
            assert_eq!((players::all(&tab.saves()).len(), tab.statistics().rounds()), (players, rounds));
            assert_eq!(tab.results(&format!("classic?vs={level}")), [1, 0, 0, 0]);
        }
    }
}

#[test]
fn the_first_player_s_name_goes_with_their_progress_once_there_is_a_second() {
    let (tab, other) = (Tab::new(), Tab::new());
    tab.act(&mut tab.open(FRIEND), Act::Name(Player::One, "Ann".into()));
    add(&tab, "Bo");
    other.import(tab.export()).unwrap();
    assert_eq!(
        Vec::from_iter(players::all(&other.saves()).into_iter().map(|player| player.name)),
        ["Ann", "Bo"]
    );
}

#[test]
fn a_link_to_the_copy_that_the_device_has_already_changes_nothing() {
    let (mut server, tab) = (Server::default(), Tab::new());
    beat(&tab, "easy");
    tab.sync(&mut server);
    tab.apply(
        Joining { player: PlayerId::FIRST, same_as: None, new_id: PlayerId(9), date: tab.date }.stored(),
    );
    tab.change(|saves| saves.hear_from_copy(&Request::Join(String::new()), Some(&Answer::Done), 0));
    beat(&tab, "hard");
    tab.sync(&mut server);
    assert_eq!(
        (players::all(&tab.saves()).len(), figures(&tab), tab.saves().copy.is_behind()),
        (1, (2, 2, 0), false)
    );
}

#[test]
fn a_name_typed_for_a_game_renames_no_player() {
    let tab = Tab::new();
    switch(&tab, add(&tab, "Bo"));
    tab.act(&mut tab.open(FRIEND), Act::Name(Player::One, "Grandma".into()));
    assert_eq!([&tab.open(FRIEND).round.names[0], &players::all(&tab.saves())[1].name], ["Grandma", "Bo"]);
}

#[test]
fn an_import_goes_to_no_removed_player() {
    let (phone, tablet) = (Tab::new(), Tab::new());
    beat(&phone, "easy");
    let bo = add(&tablet, "Bo");
    switch(&tablet, bo);
    tablet.import(phone.export()).unwrap();
    let facts = players::remove(&tablet.saves(), bo);
    facts.into_iter().for_each(|fact| tablet.apply(Change::Fact(fact)));
    switch(&tablet, add(&tablet, "Bob"));
    tablet.import(phone.export()).unwrap();
    assert_eq!(tablet.finished().len(), 1);
}

#[test]
fn another_family_s_first_player_does_not_become_ours() {
    let [ours, theirs] = ["Ann", "Cy"].map(|name| {
        let tab = Tab::new();
        tab.act(&mut beat(&tab, "easy"), Act::Name(Player::One, name.into()));
        add(&tab, "");
        tab
    });
    for _ in 0..2 {
        ours.import(theirs.export()).unwrap();
        assert_eq!((players::all(&ours.saves()).len(), ours.statistics().rounds()), (4, 1));
    }
}
