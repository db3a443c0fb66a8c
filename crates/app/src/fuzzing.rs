//! What the targets in `fuzz/` check of the parsers that read outside text. Each says whether it accepted its input.
//! Besides not panicking, whatever a parser accepts must survive being written and read again.

use noughts_game::address::Address;

use crate::saves::backup::Backup;
use crate::saves::memory::MemoryStore;
use crate::saves::puzzles::Progress;
use crate::saves::settings::Settings;
use crate::saves::{Saves, Store, seal};
use crate::screens::play::{Act, Opening, Play};
use crate::screens::{Input, Screen, World};
use crate::words::{self, Numbers};

/// A catalogue's model, small enough that a fuzzer can keep to it.
const MODEL: &str = "a = A\nb = {name}\nc.one = {name}\nc.other = {count} {name}";

pub fn catalogue(input: &str) -> bool {
    let Ok(packed) = words::pack(input, MODEL) else { return false };
    assert_eq!(packed.split('\n').count(), 3, "a line for each key");
    words::speak(&packed, Numbers::PLAIN);
    assert!(!words::plain_message(0).is_empty());
    for (number, count) in [(1, 1), (2, 1), (2, 2)] {
        assert!(
            words::message(number, "count name ", &[&count, &"{count}"]).contains("{count}"),
            "a name stays as it is"
        );
    }
    true
}

pub fn address(input: &str) -> bool {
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

/// `name`, a tab and fields. Those without a check value are given a true one, or nothing behind it would be reached.
fn member(line: &str) -> (String, String) {
    let (name, body) = line.split_once('\t').unwrap_or((line, ""));
    let as_it_stands = name == "noughts" || body.starts_with("v=");
    (name.to_owned(), if as_it_stands { body.to_owned() } else { seal(name, body) })
}

pub fn save(input: &str) -> bool {
    let (store, (name, text)) = (MemoryStore::default(), member(input));
    store.set(&format!("noughts.{name}"), Some(&text));
    let saves = Saves::new(Box::new(store));
    use_everything(&saves);
    let exported = saves.export();
    let is_sound = exported.iter().all(|member| !member.0.starts_with("aside."));
    assert!(Backup::check(exported).is_ok());
    is_sound
}

pub fn import(input: &str) -> bool {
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
    saves.update(|progress: &mut Progress| {
        progress.fail(20_000);
        progress.solve(20_000);
    });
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
    use std::fs;

    type Check = fn(&str) -> bool;

    /// Whatever a fuzzer finds is added to its seeds, with a name that begins `bad-` if it is to be refused.
    #[test]
    fn every_seed_is_accepted_or_refused_as_its_name_says() {
        let checks: [(&str, Check); 4] = [
            ("address", super::address),
            ("save", super::save),
            ("import", super::import),
            ("catalogue", super::catalogue),
        ];
        for (target, check) in checks {
            for seed in
                fs::read_dir(format!("{}/../../fuzz/seeds/{target}", env!("CARGO_MANIFEST_DIR"))).unwrap()
            {
                let seed = seed.unwrap();
                let is_bad = seed.file_name().to_string_lossy().starts_with("bad-");
                assert_eq!(check(&fs::read_to_string(seed.path()).unwrap()), !is_bad, "{seed:?}");
            }
        }
    }
}
