use super::address::Address;
use super::setup::{Level, Opponent};
use super::*;
use crate::rules::{Mark, Outcome};
use crate::testing::{game, played, record};

/// Four moves each that bring Advanced back to where it was, with no line.
const LAP: &str = "1-2-3-4-8-6-7-9";

fn problem(address: &str) -> String {
    Address::parse(address).unwrap_err().to_string()
}

#[test]
fn the_menu_and_choices_have_addresses() {
    for menu in ["", "#", "#/", "#/?utm=1"] {
        assert_eq!(Address::parse(menu), Ok(Address::Menu));
    }
    for choices in ["#/pyramid", "#/PYRAMID/", "#pyramid", "#/pyramid?", "#/pyramid)."] {
        assert_eq!(Address::parse(choices), Ok(Address::Choices(game("pyramid"))));
    }
}

#[test]
fn parameters_have_their_defaults() {
    assert_eq!(played("#/advanced?x=1").address(""), "#/advanced?vs=friend");
    let full = played("#/advanced?moves=5&timed=every&clock=off&you=o&vs=hard");
    assert_eq!((full.setup.opponent, full.setup.you), (Opponent::Computer(Level::Hard), Mark::O));
    assert_eq!(full.address(""), "#/advanced?vs=hard&you=o&clock=off&timed=every&moves=5");
}

#[test]
fn addresses_work_as_people_type_them() {
    for typed in [
        "#/Four-In-A-Row?VS=Friend&Moves=4-4-5-3",
        "#/four-in-a-row/?moves=4,4,5,3",
        "#/four-in-a-row?moves=4, 4 5%203",
        "#/four-in-a-row?moves=4453.",
        "#/four-in-a-row?moves=44-53).",
        "#/four-in-a-row?moves=4+4+5+3]",
        "#/four-in-a-row?moves=4%E2%80%934–5–3",
        "#%2Ffour-in-a-row%3Fvs%3Dfriend%26moves%3D4%2D4%2C53",
        "#/four-in-a-row?fbclid=abc&amp;moves=4453&utm_source=x",
    ] {
        assert_eq!(played(typed), played("#/four-in-a-row?vs=friend&moves=4-4-5-3"), "{typed}");
    }
    assert_eq!(record("#/five-by-five?moves=13").moves_text(), "13");
    assert_eq!(record("#/advanced?moves=1425T").moves_text(), "1-4-2-5-t");
}

#[test]
fn bad_addresses_name_their_cause() {
    assert_eq!(problem("#/classic?moves=5-1-9-5"), "Move 4: cell 5 is taken");
    assert_eq!(problem("#/classic?moves=5-x"), "Move 2: “x” is not a move");
    assert_eq!(problem("#/classic?moves=1-4-2-5-3-6"), "Move 6: the game is already over");
    assert_eq!(problem("#/five-by-five?moves=26"), "Move 1: there is no cell 26");
    assert_eq!(problem("#/five-by-five?moves=1314"), "Move 1: “1314” is not a move");
    assert_eq!(problem("#/chess"), "There is no game called “chess”");
    assert_eq!(problem("#/classic/moves"), "There is no page called “classic/moves”");
    assert_eq!(problem("#/advanced?clock=5"), "Unknown clock “5”: use 10, 20, 30, 100, off");
    assert!(problem("#/advanced?moves=1-t").starts_with("Move 2: the clock is not running"));
    assert!(problem("#/advanced?moves=1-d").starts_with("Move 2: a draw can be agreed only"));
}

#[test]
fn ten_thousand_moves_is_the_limit() {
    let longest = format!("#/advanced?moves={}", [LAP; 1250].join("-"));
    assert_eq!(record(&longest).push(Action::AgreeDraw), Err(Illegal::TooLong));
    assert_eq!(problem(&format!("{longest}-1")), "Too many moves: the limit is 10,000");
    assert!(problem(&longest.repeat(20)).contains("10,000"));
}

#[test]
fn a_draw_is_offered_from_the_third_repetition() {
    let mut record = record(&format!("#/advanced?moves={LAP}-{LAP}-1-2-3-4-8"));
    assert!(!record.may_agree_draw());
    record.replay("6").unwrap();
    assert!(record.may_agree_draw());
    assert!(!record.truncated(record.len() - 1).may_agree_draw());
    record.replay("7-d").unwrap();
    assert_eq!(record.position().outcome(), Some(Outcome::Draw));
}

/// Links that have been sent must open for ever.
#[test]
fn the_check_value_never_changes() {
    let link = "#/classic?check=et1e88&vs=friend&by=link&moves=5-1-9";
    assert_eq!(played("#/classic?by=link&moves=519").link(), link);
    assert_eq!(record(&format!("{}&utm=1).", link.to_uppercase())).len(), 3);
    assert!(problem(&link.replace("5-1-9", "5-1-8")).contains("cut short or changed"));
}
