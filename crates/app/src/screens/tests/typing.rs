//! Codes, links and names, as keyboards and chat programs write them.

use noughts_game::address::Address;
use noughts_game::live::Code;
use noughts_game::referee::Player;

use super::*;
use crate::saves::people::kept_name;
use crate::saves::players::Profile;
use crate::screens::join::{Act, Join};

fn joined(typed: &str) -> Option<String> {
    let (tab, mut screen) = (Tab::new(), Join::default());
    tab.act(&mut screen, Act::Type(typed.into()));
    replaced(&tab.act(&mut screen, Act::Join)).map(String::from)
}

fn shown_names(address: &str, names: [&str; 2]) -> [String; 2] {
    let mut round = Tab::new().open(address).round;
    round.names = names.map(String::from);
    Player::BOTH.map(|player| words::name(&round.who(player)))
}

#[test]
fn a_code_leads_to_its_room_however_it_is_written() {
    for typed in [
        "KD٧M٢Q",
        "kd۷m۲q",
        "KD७M२Q",
        "KD৭M๒Q",
        "ＫＤ７ｍ２ｑ",
        "KD7\u{a0}M2Q",
        "KD7\u{3000}M2Q",
        "\u{200e}KD7M2Q\u{200f}\n",
        "KD7ーM2Q",
        "K.D.7.M.2.Q",
        "“JB7N2U”.",
        "Please join: KD7 M2Q, now",
        "邀请码是KD7M2Q。",
        "https://example.org/#/live/KD7M2Q.",
        "https://example.org/#/live/KD7M2Q/",
        "https://example.org/?a=b#/live/KD7M2Q?utm_source=x",
        "Play me <https://example.org/#/live/kd7m2q> before dinner?",
        "We're #1! https://example.org/#/live/KD7M2Q",
        "https://example.org/%23/live/KD7M2Q",
    ] {
        assert_eq!(joined(typed).as_deref(), Some("#/live/KD7M2Q"), "{typed}");
    }
    for typed in ["", "KD7M2", "KD7M2QQ", "please come", "https://example.org/#/live/KD7"] {
        assert_eq!(joined(typed), None, "{typed}");
    }
}

#[test]
fn join_also_opens_a_game_by_link_and_a_device_s_link() {
    for link in ["#/classic?check=et1e88&vs=friend&by=link&moves=5-1-9", "#/device/0a1b-7"] {
        assert_eq!(joined(&format!("Here: https://example.org/{link} ok")).as_deref(), Some(link));
    }
}

#[test]
fn a_wrong_code_comes_back_as_it_was_typed() {
    let code = Code::parse("KD7M2Q").unwrap();
    assert_eq!(Tab::new().route(&Address::Join(Some(code)).text(), false), route::Route::Join(Some(code)));
    assert_eq!(["jb7 n2u", "another"].map(|last| Join::correcting(code, last).typed), ["jb7 n2u", "KD7M2Q"]);
}

#[test]
fn a_name_with_nothing_to_see_is_no_name() {
    assert_eq!(
        shown_names("classic?vs=friend", ["\u{200b}\u{200d} \u{fe0f}", "\u{3164}\u{2800}"]),
        ["Player 1", "Player 2"]
    );
    for name in ["👩\u{200d}🚀", "❤\u{fe0f}", "علی\u{200c}رضا"] {
        assert_eq!(kept_name(name), name);
    }
}

#[test]
fn players_who_go_by_one_name_are_told_apart() {
    assert_eq!(shown_names("classic?vs=friend", ["Sam", "Sam"]), ["Sam (1)", "Sam (2)"]);
    assert_eq!(shown_names("classic?vs=friend", ["Jo B", "jo  B"]), ["Jo B (1)", "jo  B (2)"]);
    assert_eq!(shown_names("classic?vs=friend", ["Player 2", ""]), ["Player 2 (1)", "Player 2"]);
    assert_eq!(shown_names("classic?vs=easy", ["Easy", ""]), ["Easy (1)", "Easy"]);
    assert_eq!(shown_names("classic?vs=friend", ["Sam", "Sami"]), ["Sam", "Sami"]);

    let profile = |(id, (name, picture)): (u32, (&str, u32))| Profile {
        id: PlayerId(id),
        picture,
        name: name.into(),
        is_removed: false,
    };
    let all: Vec<Profile> =
        (0..).zip([("Sam", 0), ("Sam", 1), ("", 2), ("", 2), ("Bo", 3)]).map(profile).collect();
    let labels: Vec<String> = all.iter().map(|player| words::player_label(player, &all)).collect();
    assert_eq!(labels, ["Sam (Sun)", "Sam (Moon)", "Heart (3)", "Heart (4)", "Bo"]);
}
