//! A seeded mutation fuzzer for the three parsers that read outside text.
//! Besides not panicking, whatever a parser accepts must survive being written and read again.

use std::io;
use std::panic::catch_unwind;
use std::time::{Duration, Instant};

use fastrand::Rng;

use crate::record::address::Address;
use crate::rules::Game;
use crate::saves::memory::MemoryStore;
use crate::saves::puzzles::Progress;
use crate::saves::results::Results;
use crate::saves::settings::Settings;
use crate::saves::{Saves, Store, seal};
use crate::session::Event;

/// An export of everything, which seeds all three parsers.
const FIXTURE: &str = include_str!("../../tests/fixtures/saves-v1.json");
const MOST_SEEDS: usize = 2000;
#[rustfmt::skip]
const FRAGMENTS: &[&str] = &[
    "&", "=", "-", "?", "/", "#", "%", "%2", "%25", "%ff", "%F0%9F", "+", ",", " ", "\n", "\t", ".", ")", "é", "–", "😀",
    "\0", "\u{feff}", "0", "1", "5", "9", "13", "255", "256", "4294967295", "4294967296", "t", "d", "-t", "-d",
    "&moves=", "&vs=perfect", "&you=o", "&clock=off", "&timed=every", "&count=once", "&by=link", "check=", "&amp;",
    "/review", "/retry", "puzzle/", "aside.", "game.", "v=2",
];

/// A parser under test. It says whether it accepted the input.
type Target = fn(&str) -> bool;

/// The fixture's members. Its strings have no escapes, so splitting at quotes reads it.
pub(crate) fn fixture_members() -> Vec<(String, String)> {
    let strings: Vec<&str> = FIXTURE.split('"').skip(1).step_by(2).collect();
    strings.chunks(2).map(|pair| (pair[0].to_owned(), pair[1].to_owned())).collect()
}

pub(super) fn run_for(parser: &str, seconds: u64) -> io::Result<()> {
    let deadline = Instant::now() + Duration::from_secs(seconds);
    let (tried, accepted) = run(parser, seconds, |_| Instant::now() < deadline)?;
    println!("{parser}: {tried} inputs, {accepted} accepted, no fault");
    Ok(())
}

/// How many inputs were tried, and how many accepted. Accepted ones are mutated further.
pub(crate) fn run(parser: &str, seed: u64, go_on: impl Fn(u64) -> bool) -> io::Result<(u64, u64)> {
    let members = fixture_members();
    let line =
        |(name, text): &(String, String)| format!("{name}\t{}", text.splitn(3, '&').last().unwrap_or(text));
    let (target, mut seeds): (Target, Vec<String>) = match parser {
        "address" => {
            let games = members
                .iter()
                .map(line)
                .filter_map(|line| Some(line.strip_prefix("game.")?.replace('\t', "?")));
            (address, games.collect())
        }
        "save" => (save, members.iter().map(line).collect()),
        "import" => (import, vec![members.iter().map(line).collect::<Vec<_>>().join("\n")]),
        _ => return Err(io::Error::other("The parsers are address, save and import")),
    };
    let (originals, mut rng, mut tried, mut accepted) = (seeds.len(), Rng::with_seed(seed), 0, 0);
    while go_on(tried) {
        let input = mutate(&seeds, &mut rng);
        tried += 1;
        if catch_unwind(|| target(&input))
            .map_err(|_| io::Error::other(format!("{parser} fails on {input:?}")))?
        {
            accepted += 1;
            if seeds.len() == MOST_SEEDS {
                seeds.swap_remove(rng.usize(originals..MOST_SEEDS));
            }
            seeds.push(input);
        }
    }
    Ok((tried, accepted))
}

fn mutate(seeds: &[String], rng: &mut Rng) -> String {
    let mut bytes = seeds[rng.usize(..seeds.len())].clone().into_bytes();
    for _ in 0..rng.usize(1..4) {
        let start = rng.usize(..=bytes.len());
        let end = (start + rng.usize(..4)).min(bytes.len());
        let donor = seeds[rng.usize(..seeds.len())].as_bytes();
        let from = rng.usize(..=donor.len());
        match rng.u8(..8) {
            0 => bytes.truncate(start),
            1 => _ = bytes.splice(start..end, [rng.u8(..)]),
            2 => _ = bytes.drain(start..end),
            3 => _ = bytes.splice(start..end, donor[from..].iter().copied().take(rng.usize(..40))),
            _ => _ = bytes.splice(start..end, FRAGMENTS[rng.usize(..FRAGMENTS.len())].bytes()),
        }
    }
    bytes.truncate(4000);
    String::from_utf8_lossy(&bytes).into_owned()
}

fn address(input: &str) -> bool {
    let parsed = Address::parse(input);
    match &parsed {
        Ok(address) => assert_eq!(Address::parse(&address.text()), parsed),
        Err(why) => assert!(why.to_string().len() < 300),
    }
    if let Ok(Address::Play(played)) = &parsed {
        assert_eq!(Address::parse(&played.link()), parsed);
    }
    matches!(parsed, Ok(Address::Play(_) | Address::Review(_) | Address::Retry(_)))
}

/// `name`, a tab and fields. Most are given a true check value, or nothing behind it would be reached.
fn member(line: &str) -> (String, String) {
    let (name, body) = line.split_once('\t').unwrap_or((line, ""));
    let as_it_stands = name == "noughts" || body.len() % 16 == 0;
    (name.to_owned(), if as_it_stands { body.to_owned() } else { seal(body) })
}

fn save(input: &str) -> bool {
    let (store, (name, text)) = (MemoryStore::default(), member(input));
    store.set(&format!("noughts.{name}"), Some(&text));
    let saves = Saves::new(Box::new(store));
    use_everything(&saves);
    saves.trouble().is_none() && saves.export().iter().any(|member| member.0 == name)
}

fn import(input: &str) -> bool {
    let store = MemoryStore::default();
    let saves = Saves::new(Box::new(store.clone()));
    let imported = saves.import(&input.split('\n').map(member).collect()).is_ok();
    if imported {
        use_everything(&saves);
        assert_eq!(saves.trouble(), None);
    } else {
        assert!(store.keys().is_empty());
    }
    imported
}

fn use_everything(saves: &Saves) {
    saves.update(|settings: &mut Settings| settings.sound ^= true);
    saves.update(|progress: &mut Progress| (progress.fail(20_000), progress.solve(20_000)).1);
    for mut session in Game::all().filter_map(|game| saves.session(game)) {
        saves.save_session(&session, 0, None);
        assert_eq!(saves.session(session.record().game()).as_ref(), Some(&session));
        saves.update(|results: &mut Results| results.add(&session, crate::rules::Outcome::Draw));
        for event in
            [Event::Pause(false), Event::Continue, Event::Redo, Event::Wake, Event::Undo, Event::SwapSides]
        {
            session.apply(event, 0);
        }
    }
}
