//! A seeded mutation fuzzer for the three parsers that read outside text.
//! Besides not panicking, whatever a parser accepts must survive being written and read again.

use std::io;
use std::panic::catch_unwind;
use std::time::{Duration, Instant};

use fastrand::Rng;

use noughts_app::saves::backup::{Backup, Members};
use noughts_app::saves::memory::MemoryStore;
use noughts_app::saves::puzzles::Progress;
use noughts_app::saves::settings::Settings;
use noughts_app::saves::{Saves, Store, seal};
use noughts_app::screens::play::{Act, Opening, Play};
use noughts_app::screens::{Input, Screen, World};
use noughts_app::words;
use noughts_game::address::Address;

/// An export of everything in each version, which seeds all three parsers.
const FIXTURES: [&str; 2] = [
    include_str!("../../../tests/fixtures/saves-v1.json"),
    include_str!("../../../tests/fixtures/saves-v2.json"),
];
const MOST_SEEDS: usize = 2000;
#[rustfmt::skip]
const FRAGMENTS: &[&str] = &[
    "&", "=", "-", "?", "/", "#", "%", "%2", "%25", "%ff", "%F0%9F", "+", ",", " ", "\n", "\t", ".", ")", "é", "–", "😀",
    "\0", "\u{feff}", "0", "1", "5", "9", "13", "255", "256", "4294967295", "4294967296", "t", "d", "-t", "-d",
    "&moves=", "&vs=perfect", "&you=o", "&clock=off", "&timed=every", "&count=once", "&by=link", "check=", "&amp;",
    "/review", "/retry", "puzzle/", "aside.", "game.", "play.", "past.", "v=3", "&round=0123abcd", "&series=2-1-0-0",
];

/// A parser under test. It says whether it accepted the input.
type Target = fn(&str) -> bool;

/// A fixture's members. Its strings have no escapes, so splitting at quotes reads it.
fn members(fixture: &str) -> Members {
    let strings: Vec<&str> = fixture.split('"').skip(1).step_by(2).collect();
    strings.chunks(2).map(|pair| (pair[0].to_owned(), pair[1].to_owned())).collect()
}

pub fn run_for(parser: &str, seconds: u64) -> io::Result<()> {
    let deadline = Instant::now() + Duration::from_secs(seconds);
    let (tried, accepted) = run(parser, seconds, |_| Instant::now() < deadline)?;
    println!("{parser}: {tried} inputs, {accepted} accepted, no fault");
    Ok(())
}

/// How many inputs were tried, and how many accepted. Accepted ones are mutated further.
fn run(parser: &str, seed: u64, go_on: impl Fn(u64) -> bool) -> io::Result<(u64, u64)> {
    let line =
        |(name, text): &(String, String)| format!("{name}\t{}", text.splitn(3, '&').last().unwrap_or(text));
    let files = FIXTURES.map(|fixture| members(fixture).iter().map(line).collect::<Vec<_>>());
    let (target, mut seeds): (Target, Vec<String>) = match parser {
        "address" => {
            let game = |line: &String| {
                Some(line.strip_prefix("game.").or(line.strip_prefix("play."))?.replace('\t', "?"))
            };
            (address, files.concat().iter().filter_map(game).collect())
        }
        "save" => (save, files.concat()),
        "import" => (import, files.map(|lines| lines.join("\n")).into()),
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
        Err(why) => assert!(words::bad_address(why).len() < 300),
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
    (name.to_owned(), if as_it_stands { body.to_owned() } else { seal(name, body) })
}

fn save(input: &str) -> bool {
    let (store, (name, text)) = (MemoryStore::default(), member(input));
    store.set(&format!("noughts.{name}"), Some(&text));
    let saves = Saves::new(Box::new(store));
    use_everything(&saves);
    let exported = saves.export();
    let is_sound = exported.iter().all(|member| !member.0.starts_with("aside."));
    assert!(Backup::check(exported).is_ok());
    is_sound
}

fn import(input: &str) -> bool {
    let store = MemoryStore::default();
    let saves = Saves::new(Box::new(store.clone()));
    let imported = Backup::check(input.split('\n').map(member).collect())
        .and_then(|backup| saves.import(&backup))
        .is_ok();
    if imported {
        use_everything(&saves);
        assert_eq!(saves.take_trouble(), None);
    } else {
        assert!(store.keys().is_empty());
    }
    imported
}

fn use_everything(saves: &Saves) {
    saves.update(|settings: &mut Settings| settings.sound ^= true);
    saves.update(|progress: &mut Progress| (progress.fail(20_000), progress.solve(20_000)).1);
    saves.adopt_version_1();
    saves.past_games(None).iter().for_each(|past| _ = saves.count(&past.round));
    let world = World { saves, now: 0, date: 0, today: 0, is_hidden: false, entropy: 0 };
    for table in saves.tables() {
        saves.save_table(&table.name, &table.round, 0);
        assert_eq!(saves.table(&table.name).as_ref(), Some(&table));
        let mut play = Play::new(Opening::Table(table), &world);
        for act in [Act::Continue, Act::Redo, Act::NextRound, Act::Undo, Act::Restart] {
            play.update(Input::Act(act), &world);
            words::remark(&play.remark());
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_short_fuzz_finds_nothing() {
        for parser in ["address", "save", "import"] {
            let (tried, accepted) = super::run(parser, 1, |tried| tried < 5_000).unwrap();
            assert!((1..tried).contains(&accepted), "{parser} accepted {accepted} of {tried}");
        }
    }
}
