use super::*;
use crate::screens::join::{self, Join};

#[test]
fn opening_a_link_takes_nothing_and_joining_saves_the_seat_first() {
    let mut visit = Visit::to(ROOM, Tab::new(), None);
    let mut other_tab = Visit::to(ROOM, visit.tab.beside(), None);
    assert_eq!(sent(&visit.room("")), [""; 0]);
    assert_eq!((visit.live.stage(), visit.tab.browser.borrow().records.len()), (Stage::Invited, 0));
    visit.in_lobby(LobbyAct::Name(" Cy & Di ".into()));
    assert_eq!(sent(&visit.in_lobby(LobbyAct::Join)), ["join at=1-1-0-0&name=Cy%20%26%20Di"]);
    assert!(other_tab.wait(0).contains(&Command::Live(LiveCommand::Connect)));
    assert_eq!(other_tab.live.client.hello().secret, visit.live.client.hello().secret);
}

#[test]
fn with_no_server_the_same_game_is_offered_by_link() {
    let mut visit = Visit::to("#/five-by-five?vs=online&count=once", Tab::new(), None);
    for stage in [Stage::Connecting, Stage::Unreachable] {
        visit.socket(live::Input::Closed);
        assert_eq!(visit.live.stage(), stage);
    }
    assert_eq!(
        replaced(&visit.in_lobby(LobbyAct::PlayByLink)),
        Some("#/five-by-five?vs=friend&by=link&count=once")
    );
}

#[test]
fn join_takes_a_code_or_a_whole_link() {
    let (tab, mut screen) = (Tab::new(), Join::default());
    for (typed, address) in [
        ("kd7 m2q", Some(ROOM)),
        ("https://example.org/#/live/KD7M2Q", Some(ROOM)),
        ("Game #2: https://example.org/?u=x%23%2Flive%2FKD7M2Q", Some(ROOM)),
        ("https://example.org/#/puzzle/2026-12-30", Some("#/puzzle/2026-12-30")),
        (&format!("Play me! https://example.org/{ROOM}/{TOKEN}."), Some(&format!("{ROOM}/{TOKEN}"))),
        ("kd7", None),
    ] {
        tab.act(&mut screen, join::Act::Type(typed.into()));
        assert_eq!(
            (replaced(&tab.act(&mut screen, join::Act::Join)), screen.is_refused),
            (address, address.is_none())
        );
    }
}

#[test]
fn a_new_room_takes_over_the_address_is_listed_as_an_invitation_and_leaves_resume_alone() {
    let tab = Tab::new();
    let other_game = address(&tab.play("advanced?vs=friend", &[5]));
    let mut visit = Visit::to("#/advanced?vs=online&you=o&clock=30", tab, Some(Player::One));
    assert!(sent(&visit.socket(live::Input::Opened))[0].contains("game=advanced&clock=30&timed=third&you=o"));
    assert_eq!(followed(&visit.room(&format!("token={TOKEN}"))), Some(ROOM));
    assert_eq!(visit.live.client.link(), Some(format!("https://example.org/{ROOM}/{TOKEN}")));
    assert_eq!((visit.live.stage(), visit.listed()), (Stage::Inviting, vec![Waits::Joiner]));
    assert_eq!(visit.resume_address(), Some(other_game));
    visit.hear("refused why=expired-room");
    assert_eq!((visit.live.stage(), visit.listed()), (Stage::Refused(Refusal::ExpiredRoom), vec![]));
}

#[test]
fn cancelling_asks_first_and_then_ends_the_invitation() {
    let mut visit = Visit::to(ROOM, Tab::new(), Some(Player::One));
    visit.room("");
    assert_eq!(sent(&visit.in_lobby(LobbyAct::Cancel)), [""; 0]);
    assert_eq!(sent(&visit.in_lobby(LobbyAct::Cancel)), ["cancel at=1-1-0-0"]);
    assert!(visit.hear("refused why=expired-room&cause=cancelled").contains(&Command::Go(Navigation::Menu)));
    assert_eq!((visit.listed(), visit.unsent()), (vec![], None));
}

#[test]
fn a_cancelling_that_a_friend_has_overtaken_is_dropped() {
    let mut visit = Visit::to(ROOM, Tab::new(), Some(Player::One));
    visit.room("");
    visit.in_lobby(LobbyAct::Cancel);
    visit.in_lobby(LobbyAct::Cancel);
    visit.state("");
    assert_eq!((visit.live.stage(), visit.unsent()), (Stage::Board, None));
}

#[test]
fn a_link_s_token_is_shown_to_the_server_and_kept_in_the_address_until_there_is_a_seat() {
    let link = format!("{ROOM}/{TOKEN}");
    let mut visit = Visit::to(&link, Tab::new(), None);
    assert!(sent(&visit.socket(live::Input::Opened))[0].ends_with(&format!("&token={TOKEN}")));
    assert_eq!(followed(&visit.room("")), Some(link.as_str()));
    visit.you = Some(Player::Two);
    assert_eq!(followed(&visit.state("")), Some(ROOM));
}

#[test]
fn a_link_to_a_seat_takes_it_only_at_join_and_says_when_it_is_spent() {
    let link = format!("{ROOM}/seat/{TOKEN}");
    let mut visit = Visit::to(&link, Tab::new(), None);
    assert_eq!(sent(&visit.state(&format!("token={:032}", 1))), [""; 0]);
    assert_eq!(visit.live.stage(), Stage::Rejoining);
    assert_eq!(sent(&visit.in_lobby(LobbyAct::Join)), [format!("rejoin at=1-1-0-0&token={TOKEN}")]);
    visit.you = Some(Player::Two);
    visit.state("");
    assert_eq!((visit.live.stage(), visit.listed()), (Stage::Board, vec![Waits::Friend]));

    let mut late = Visit::to(&link, Tab::new(), None);
    late.state("");
    assert_eq!(late.live.stage(), Stage::Refused(Refusal::UsedLink));
}

#[test]
fn a_seat_outlasts_any_change_of_the_date() {
    let visit = Visit::seated("");
    let mut later = visit.tab.beside();
    later.date += 800 * 24 * 3600;
    let again = Visit::to(ROOM, later, None);
    assert_eq!(again.live.client.hello().secret, visit.live.client.hello().secret);
}

#[test]
fn a_tab_that_is_pushed_out_stays_out_until_it_is_asked_back() {
    let connect = Command::Live(LiveCommand::Connect);
    let mut visit = Visit::seated("");
    visit.hear("refused why=full-room&cause=displaced");
    assert!(!visit.wait(60_000).contains(&connect));
    assert_eq!((visit.live.stage(), visit.listed()), (Stage::Refused(Refusal::Displaced), vec![Waits::You]));
    assert!(visit.in_lobby(LobbyAct::Reconnect).contains(&connect));
}

#[test]
fn the_server_is_told_when_the_page_is_out_of_sight() {
    let mut visit = Visit::seated("");
    visit.tab.is_hidden = true;
    assert_eq!(sent(&visit.wait(0)), ["page at=1-1-0-0&hidden=1"]);
    visit.socket(live::Input::Closed);
    assert!(sent(&visit.socket(live::Input::Opened))[0].ends_with("&hidden=1"));
    visit.tab.is_hidden = false;
    visit.wait(0);
    assert_eq!(sent(&visit.state("")), ["page at=1-1-0-0&hidden=0"]);
}
