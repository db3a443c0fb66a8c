use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::address::LiveAddress;
use crate::fields::Fields;
use crate::referee::{Clock, Concession, Offer, Player};
use crate::rules::{Game, Mark, Move, OptionKind, Options, Outcome};
use crate::testing::game;

/// As version 1 of the protocol writes it, and as databases hold it.
const FULL_TABLE: &str = "room=KD7M2Q&version=9&game=advanced&clock=20&timed=every&id=0123abcd&series=2-1-0-3\
    &round=5&undone=1&declined=2&moves=1-4-2-5&deadline=1700000020000&offer=take-back&from=o\
    &name1=Ann%20%26%20Bo&away1=1700000060000&name2=%E7%86%8A&said2=3&says2=good-luck";

fn room(text: &str) -> RoomState {
    RoomState::read(Fields(text)).unwrap()
}

#[test]
fn a_released_table_reads_and_writes_as_it_did() {
    let read = room(FULL_TABLE);
    let fields = |text: &str| text.split('&').map(str::to_owned).collect::<BTreeSet<_>>();
    assert_eq!(fields(&read.text()), fields(FULL_TABLE));
    assert_eq!(read.stamp(), Stamp { round: 5, number: 5, undone: 1, declined: 2 });
    assert_eq!(read.referee.clock(), Clock::Running { deadline: 1_700_000_020_000 });
    assert_eq!(read.referee.offer(), Some((Mark::O, Offer::TakeBack)));
    assert_eq!(read.mark(Player::One), Mark::O);
    assert_eq!(read.seats.map(|sitter| sitter.unwrap().name), ["Ann & Bo", "熊"]);
}

#[test]
fn a_conceded_round_has_a_winner_and_takes_no_more_moves() {
    let mut conceded = room(FULL_TABLE);
    conceded.referee.concede(Mark::X, Concession::Resigned);
    conceded.referee.concede(Mark::O, Concession::Left);
    let mut referee = room(&conceded.text()).referee;
    assert_eq!(referee.conceded(), Some((Mark::X, Concession::Resigned)));
    assert_eq!((referee.outcome(), referee.clock()), (Some(Outcome::Won(Mark::O)), Clock::Off));
    referee.act(Mark::X, crate::referee::Request::Move(Move(3)), 0);
    assert_eq!((referee.record().len(), referee.score().wins), (4, [2, 0]));
}

#[test]
fn what_a_later_server_adds_is_skipped() {
    assert_eq!(room(&format!("colour=red&{FULL_TABLE}&later")), room(FULL_TABLE));
    assert_eq!(room(&FULL_TABLE.replace("good-luck", "later")).sitter(Player::Two).unwrap().remark, None);
    assert_eq!(FromServer::parse("later a=b"), None);
}

#[test]
fn another_version_or_an_unknown_game_asks_for_an_update() {
    let secret = "secret=000102030405060708090a0b0c0d0e0f";
    for fields in ["protocol=2", "protocol=1&you=x&game=chess", "protocol=1&you=x&game=advanced&clock=7"] {
        assert_eq!(ToServer::parse(&format!("hello {fields}&{secret}")), Err(Refusal::Outdated));
    }
    let state = FromServer::state_text(&FULL_TABLE.replace("advanced", "chess"), None, 0);
    assert_eq!(FromServer::parse(&state), Some(FromServer::Refused(Refusal::Outdated)));
}

#[test]
fn a_short_secret_or_a_move_without_its_moment_is_unreadable() {
    for text in ["hello protocol=1&room=KD7M2Q&secret=abc", "move move=5", "move at=1-1-0-0&move=256", ""] {
        assert_eq!(ToServer::parse(text), Err(Refusal::Unreadable), "{text}");
    }
}

#[test]
fn a_code_survives_case_spaces_and_mishearing() {
    let code = Code::parse("KD7M2Q");
    assert_eq!(code.unwrap().to_string(), "KD7M2Q");
    for typed in ["kd7 m2q", " KD7-M2Q ", "JB7N2U", "at7nzo"] {
        assert_eq!(Code::parse(typed), code, "{typed}");
    }
    for typed in ["", "KD7M2", "KD7M2QQ", "KD7M2?", "KD7M熊"] {
        assert_eq!(Code::parse(typed), None, "{typed}");
    }
}

#[test]
fn a_secret_is_never_printed() {
    let destination = Destination::New(game("classic"), Options::default(), Mark::X, String::new());
    let secret = Secret::from_bytes([0xab; 16]);
    let hello =
        Hello { token: Some(secret.clone().into()), ..Hello::new(destination, secret, String::new()) };
    assert_eq!(hello.secret.reveal(), "ab".repeat(16));
    assert!(!format!("{hello:?}").contains("abab"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn every_code_reads_back(bits: u64) {
        let code = Code::from_bits(bits);
        prop_assert_eq!(Code::parse(&code.to_string().to_lowercase()), Some(code));
    }

    #[test]
    fn every_request_reads_back(name: String, page: String, bytes: [u8; 16], at: [u32; 4], number: u8) {
        let stamp = Stamp { round: at[0], number: at[1], undone: at[2], declined: at[3] };
        let mut requests = vec![Request::Join(name.clone()), Request::Move(Move(number))];
        let (code, token) = (Code::from_bits(at[0].into()), Token(u128::from_le_bytes(bytes)));
        requests.extend([Request::Decline, Request::Withdraw, Request::Resign, Request::Claim, Request::CallOff]);
        requests.extend([Request::Cancel, Request::TurnAway, Request::Remove, Request::Hidden(number > 99)]);
        requests.extend([Request::Invite(token), Request::Rejoin(token)]);
        requests.extend([LiveAddress::Link(code, token), LiveAddress::Seat(code, token)].map(Request::Link));
        requests.extend([Offer::TakeBack, Offer::Draw, Offer::Restart, Offer::NextRound].map(Request::Offer));
        requests.extend(Phrase::WORDS.iter().map(|known| Request::Say(known.0)));
        let mut entries = vec![Destination::Room(code)];
        for game in Game::all() {
            let last_value = |options: Options, &kind: &OptionKind| options.with(kind, kind.values().len() - 1);
            let options = game.about().options.iter().fold(Options::default(), last_value);
            requests.push(Request::Offer(Offer::Game(game, options)));
            entries.push(Destination::New(game, options, Mark::O, name.clone()));
        }
        let (token, is_hidden) = ((number > 50).then_some(token), number > 200);
        let hello = |destination| {
            ToServer::Hello(Hello { destination, secret: Secret::from_bytes(bytes), page: page.clone(), token, is_hidden })
        };
        let asks = requests.into_iter().map(|request| ToServer::Ask(stamp, request));
        for message in entries.into_iter().map(hello).chain(asks).chain([ToServer::Ping]) {
            prop_assert_eq!(ToServer::parse(&message.text()), Ok(message));
        }
    }
}
