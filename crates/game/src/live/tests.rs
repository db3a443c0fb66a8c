use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::friends::{Inquiry, PushChange, Report, SeatInquiry, Standing, Subscription};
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

/// With every field that the first release did not have.
const WITH_FRIENDS: &str = "room=KD7M2Q&version=9&id=0123abcd&round=5&undone=1&declined=2&game=ultimate&time=3\
    &series=2-1-0-3&moves=55-51&banks=0-180000&offer=another-game&next-game=five-by-five&next-count=once&next-time=1\
    &from=o&conceded=left&cause=time&loser=x&token=000102030405060708090a0b0c0d0e0f&decliner=1&claim=7\
    &others=classic.1-0-2&new=1&watchers=2&name1=Ann&invited1=99&name2=Bo&device2=1";

#[test]
fn a_room_of_friends_reads_and_writes_as_documented() {
    let read = room(WITH_FRIENDS);
    assert_eq!(read.text(), WITH_FRIENDS);
    assert_eq!(read.referee.conceded(), Some((Mark::X, Concession::OutOfTime)));
    let scores: Vec<_> =
        read.scores().iter().map(|(game, score)| (game.id(), score.wins, score.draws)).collect();
    assert_eq!(scores, [("classic", [1, 0], 2), ("ultimate", [1, 0], 1)]);
}

#[test]
fn every_refusal_has_a_why_that_the_first_release_documented() {
    let documented = "outdated unknown-room expired-room full-room too-many-rooms too-many-codes server-full \
        too-many-connections unavailable too-large too-fast unreadable not-saved seat-taken name-too-long no-seat \
        not-your-turn illegal-move not-now";
    for &(why, _) in Refusal::WORDS {
        let text = FromServer::Refused(why).text();
        let written = Fields(&text["refused ".len()..]).get("why");
        assert!(documented.split(' ').any(|word| Some(word) == written), "{text}");
        assert_eq!(FromServer::parse(&text), Some(FromServer::Refused(why)));
    }
}

#[test]
fn the_menu_s_request_and_its_answer_read_back() {
    let (read, secret) = (room(WITH_FRIENDS), Secret::from_bytes([1; 16]));
    let seat = SeatInquiry {
        code: read.code,
        secret,
        after: 3,
        unsent: Some((read.stamp(), Request::Move(Move(5)))),
    };
    let endpoint = "https://push.example/a?b=c&d=%20\n".to_owned();
    let subscription = Subscription { endpoint: endpoint.clone(), p256dh: "k-_=".into(), auth: "a".into() };
    for push in [None, Some(PushChange::On(subscription)), Some(PushChange::Off(endpoint))] {
        let inquiry =
            Inquiry { seats: vec![seat.clone(), SeatInquiry { unsent: None, ..seat.clone() }], push };
        assert_eq!(Inquiry::parse(&inquiry.text()), Ok(inquiry));
    }
    let open =
        Standing::Open { rounds: vec![read.finished(8).unwrap()], room: read.into(), you: Player::Two };
    let rooms = vec![(seat.code, open), (Code::from_bits(1), Standing::Gone(Refusal::Removed))];
    let report = Report { now: 9, push_key: Some("BA-_".into()), rooms };
    assert_eq!(Report::parse(&(report.text() + "\nlater room=KD7M2Q")), Some(report));
    assert_eq!(Report::parse("<!doctype html>"), None);
}

#[test]
fn a_menu_s_request_that_is_malformed_or_too_long_is_refused_whole() {
    let seat = format!("seat room=KD7M2Q&secret={}", "0".repeat(32));
    let (claim, bad_count) = (format!("{seat}&unsent=claim%20at%3D1-1-0-0"), format!("{seat}&after=-1"));
    for line in ["seat room=KD7M2Q", "hello", "subscribe endpoint=a", &claim, &bad_count] {
        assert_eq!(Inquiry::parse(&format!("{seat}\n{line}")), Err(Refusal::Unreadable), "{line}");
    }
    let most = format!("{seat}&after=4000000000\r\n").repeat(friends::MOST_SEATS);
    assert!(Inquiry::parse(&most).is_ok() && most.len() < friends::LONGEST);
    assert_eq!(Inquiry::parse(&(most + &seat)), Err(Refusal::TooLarge));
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
