use fastrand::Rng;
use noughts_game::referee::RoundId;

use crate::copy::{Answer, Changes, CopyRefusal, Cursor, Request};
use crate::*;

fn text(rng: &mut Rng) -> String {
    ["moves=1", "moves=1-2", "name1=Ann:%20"][rng.usize(..3)].to_owned()
}

/// Drawn from so few values that ties are common.
fn round(rng: &mut Rng) -> Fact {
    let mut round = RoundFact::new(RoundKey { player: PlayerId(7), id: RoundId::from_bits(99), seat: 1 });
    round.ending = rng.bool().then(|| Ending {
        revision: rng.u32(1..3),
        order: rng.u32(1..3),
        pairing: "classic.easy".into(),
        fate: Fate::ALL.get(rng.usize(..5)).copied(),
        text: text(rng),
    });
    for _ in 0..rng.usize(..3) {
        let revision = rng.u32(1..3);
        let open = Line { revision, is_closed: false, follows: rng.u32(..2), text: text(rng) };
        round.lines.insert(DeviceId(rng.u32(..3)), if rng.bool() { open } else { Line::closed(revision) });
    }
    if rng.u8(..5) == 0 {
        round.delete();
    }
    Fact::Round(round)
}

fn note(rng: &mut Rng) -> Fact {
    let text = if rng.bool() { text(rng) } else { String::new() };
    Fact::Note(Note { player: PlayerId::FIRST, name: "player".into(), revision: rng.u32(..3), text })
}

#[test]
fn order_and_repetition_make_no_difference_to_a_merge() {
    let mut rng = Rng::with_seed(1);
    for kind in [round, note].repeat(2000) {
        let [a, b, c] = [(); 3].map(|()| kind(&mut rng));
        let merged = |first: &Fact, second: &Fact| first.clone().merged(second.clone());
        assert_eq!(merged(&a, &a), a);
        assert_eq!(merged(&a, &b), merged(&b, &a));
        assert_eq!(merged(&merged(&a, &b), &c), merged(&a, &merged(&b, &c)));
    }
}

#[test]
fn a_deletion_sticks_and_leaves_only_the_result() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..200 {
        let (Fact::Round(mut deleted), Fact::Round(other)) = (round(&mut rng), round(&mut rng)) else {
            panic!()
        };
        deleted.delete();
        let merged = Fact::Round(other.clone()).merged(Fact::Round(deleted)).to_string();
        assert!(merged.ends_with("deleted") && !merged.contains('='), "{merged}");
        assert!(other.ending.is_none() || merged.contains("classic.easy"));
    }
}

#[test]
fn a_fact_reads_as_it_was_written_and_not_at_all_once_damaged() {
    let mut rng = Rng::with_seed(3);
    for kind in [round, note].repeat(200) {
        let fact = kind(&mut rng);
        let line = fact.to_string();
        assert_eq!(Fact::parse(&line), Ok(fact));
        assert_eq!(Fact::parse(&line[..rng.usize(..line.len())]), Err(BadFact::Damaged));
        assert_eq!(Fact::parse(&line.replacen('3', "4", 1)), Err(BadFact::FromLaterVersion));
    }
}

#[test]
fn requests_and_answers_read_as_they_were_written() {
    let (mut rng, cursor) = (Rng::with_seed(4), Cursor { copy: 5, since: 9 });
    for request in [
        Request::Exchange(cursor, vec![round(&mut rng), note(&mut rng)]),
        Request::Exchange(Cursor::default(), Vec::new()),
        Request::Erase,
        Request::Forget,
        Request::Invite { page: "https://example.org/a b/?c=d&e".into(), player: 3 },
        Request::Join("abc".into()),
    ] {
        assert_eq!(Request::parse(request.path(), &request.text()), Some(request));
    }
    for answer in [
        Answer::Changes(Changes {
            cursor,
            has_more: true,
            devices: 2,
            lines: vec![note(&mut rng).to_string()],
        }),
        Answer::Invitation {
            link: "https://example.org/#/device/abc-0".into(),
            size: 29,
            path: "M0 0h1".into(),
        },
        Answer::Done,
        Answer::Refused(CopyRefusal::CopyFull),
    ] {
        assert_eq!(Answer::parse(&answer.text()), Some(answer));
    }
    assert_eq!(Request::parse("copy", "copy=0&since=0\nnot a fact"), None);
    assert_eq!(Answer::parse("<!DOCTYPE html>"), None);
}
