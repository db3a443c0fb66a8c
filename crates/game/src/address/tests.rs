use super::*;
use crate::rules::{Action, Illegal, Mark, Outcome};
use crate::testing::{game, played, record};

/// Four moves each that bring Advanced back to where it was, with no line.
const LAP: &str = "1-2-3-4-8-6-7-9";

fn problem(address: &str) -> BadAddress {
    Address::parse(address).unwrap_err()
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
    assert_eq!(played("#/advanced?vs=&x=1").address(""), "#/advanced?vs=friend");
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
fn ten_thousand_moves_is_the_limit() {
    let longest = format!("#/advanced?moves={}", [LAP; 1250].join("-"));
    assert_eq!(record(&longest).push(Action::AgreeDraw), Err(Illegal::TooLong));
    assert_eq!(problem(&format!("{longest}-1")), BadAddress::Moves(BadMoves::TooMany));
    assert_eq!(problem(&longest.repeat(20)), BadAddress::TooLong);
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
    assert_eq!(problem(&link.replace("5-1-9", "5-1-8")), BadAddress::CutShort);
}

#[test]
fn a_link_opens_whatever_follows_it_and_one_that_is_cut_does_not() {
    let link = "#/classic?check=et1e88&vs=friend&by=link&moves=5-1-9";
    for tail in [
        "?utm_source=mail",
        "。",
        "%E3%80%82",
        "”",
        "\u{200b}",
        "»",
        "）。",
        "轮到你了",
        "😀",
        " your turn",
        "/",
    ] {
        assert_eq!(record(&format!("{link}{tail}")).len(), 3, "{tail}");
        assert_eq!(problem(&format!("{}{tail}", &link[..link.len() - 2])), BadAddress::CutShort, "{tail}");
    }
    for typed in
        ["#/classic?moves=519?utm_source=mail", "#/classic?moves=519。", "#/clas\u{200b}sic?moves=519”"]
    {
        assert_eq!(record(typed).len(), 3, "{typed}");
    }
}

#[test]
fn a_round_in_a_link_leaves_its_check_value_as_the_first_release_reads_it() {
    let link = "#/classic?check=et1e88&vs=friend&by=link&round=0123abcd&series=2-1-0-3&moves=5-1-9";
    let (id, series) = played(link).round.unwrap();
    assert_eq!((id.to_string().as_str(), series.numbers()), ("0123abcd", [2, 1, 0, 3]));
    assert_eq!(played(link).link(), link);
}

#[test]
fn expert_and_perfect_both_name_the_top_level_of_an_unsolved_game() {
    let [expert, perfect] = ["expert", "perfect"].map(|level| played(&format!("ultimate?vs={level}")));
    assert_eq!((&expert, expert.setup.opponent), (&perfect, Opponent::Computer(Level::Perfect)));
    assert_eq!(perfect.address(""), "#/ultimate?vs=expert");
    assert!(matches!(Address::parse("classic?vs=expert"), Err(BadAddress::UnknownValue { key: "vs", .. })));
}

#[test]
fn a_link_of_any_kind_survives_a_chat_program() {
    let device = format!("#/device/{}-7", "0a".repeat(16));
    for link in ["#/live/KD7M2Q", &device, "#/puzzle/ultimate/3", "#/puzzle/2026-12-21", "#/games"] {
        for tail in [
            ".",
            "/",
            "/.",
            "?utm_source=x",
            "&fbclid=x",
            " come and play",
            "—come",
            "来玩",
            "😀",
            "\u{200e}",
            "%20ok",
            "~",
            "#x",
        ] {
            assert_eq!(
                Address::parse(&format!("{link}{tail}")),
                Ok(Address::parse(link).unwrap()),
                "{link}{tail}"
            );
        }
    }
    assert_eq!(Address::parse(&device.replace('-', "–")), Address::parse(&device));
    assert_eq!(record("#/classic?check=et1e88&vs=friend&by=link&moves=5-1-9—your turn").len(), 3);
    assert_eq!(problem("#/four in a row"), BadAddress::UnknownGame("four in a row".into()));
    assert!(matches!(problem("#/classic x?moves=5"), BadAddress::UnknownGame(_)));
    assert!(matches!(problem("#/live/熊"), BadAddress::NotACode(_)));
}

#[test]
fn an_address_may_be_typed_on_any_keyboard() {
    for typed in
        ["#/classic?moves=٥،١،٩", "#/classic?moves=५-१-९", "＃／ｃｌａｓｓｉｃ？ｍｏｖｅｓ＝５ー１ー９"]
    {
        assert_eq!(record(typed).moves_text(), "5-1-9", "{typed}");
    }
    assert_eq!(Address::parse("#/live/KD%DB%B7M%DB%B2Q"), Ok(Address::parse("#/live/KD7M2Q").unwrap()));
}

#[test]
fn a_tracking_parameter_does_not_turn_a_game_s_choices_into_a_round() {
    assert_eq!(Address::parse("#/classic?utm_source=x"), Address::parse("#/classic"));
}

#[test]
fn time_is_for_two_people_at_one_sitting_in_the_long_games_and_is_ignored_elsewhere() {
    for game in ["four-in-a-row", "five-by-five", "ultimate"] {
        let address = format!("#/{game}?vs=friend&time=10");
        assert_eq!((record(&address).options().minutes(), played(&address).address("")), (Some(10), address));
    }
    for ignored in ["classic?time=3", "ultimate?time=2", "ultimate?vs=easy&time=3", "ultimate?by=link&time=3"]
    {
        assert!(!played(ignored).address("").contains("time"), "{ignored}");
    }
}

#[test]
fn only_a_review_says_how_a_round_was_lost_off_the_board() {
    let review = "#/ultimate/review?vs=friend&time=1&moves=55-51&conceded=time&loser=x";
    let Ok(Address::Review(lost)) = Address::parse(review) else { panic!() };
    assert_eq!(lost.address("/review"), review);
    assert_eq!(lost.address(""), "#/ultimate?vs=friend&time=1&moves=55-51");
    assert_eq!(played(&review.replace("/review", "")).conceded, None);
    assert!(
        !Address::parse("#/classic/review?moves=14253&conceded=left&loser=x")
            .unwrap()
            .text()
            .contains("left")
    );
}

#[test]
fn a_room_s_links_survive_a_message_and_one_to_a_seat_is_not_taken_for_another_when_cut() {
    let (code, token) = (Code::parse("KD7M2Q").unwrap(), crate::live::Token(0xabc << 100 | 7));
    let (link, seat) = (LiveAddress::Link(code, token), LiveAddress::Seat(code, token));
    let offer = LiveAddress::Offer(code, game("ultimate"), record("ultimate?time=5").options());
    for address in [LiveAddress::Room(code), link, seat, offer] {
        for text in [address.text(), address.text().to_uppercase(), address.text() + ")."] {
            assert_eq!(Address::parse(&text), Ok(Address::Live(address)), "{text}");
        }
    }
    assert_eq!(Address::parse(&(seat.text() + "and come soon")), Ok(Address::Live(seat)));
    assert_eq!(Address::parse(&link.text()[..30]), Ok(Address::Live(LiveAddress::Room(code))));
    assert_eq!(problem(&seat.text()[..30]), BadAddress::CutShort);
}
