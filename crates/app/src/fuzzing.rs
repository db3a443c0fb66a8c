//! What the targets in `fuzz/` check of the parsers that read outside text. Each says whether it accepted its input.
//! Besides not panicking, whatever a parser accepts must survive being written and read again.

use noughts_game::address::Address;
use noughts_game::fields::check_value;

use crate::saves::arrival::Opening;
use crate::saves::preferences::seal;
use crate::saves::{Entries, Saves, backup, rounds};
use crate::screens::my_games::MyGames;
use crate::screens::play::{Act, Play};
use crate::screens::statistics::Statistics;
use crate::screens::{Input, Screen, Signal, World, apply_saves};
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
    matches!(parsed, Ok(Address::Play(_) | Address::Review(_) | Address::Retry(..)))
}

/// `name`, a tab and text. Text without a check value is given a true one, or nothing behind it would be reached.
fn member(line: &str) -> (String, String) {
    let (name, body) = line.split_once('\t').unwrap_or((line, ""));
    let text = match name {
        _ if name == "noughts" || body.starts_with("v=") => body.to_owned(),
        _ if name.starts_with("fact.") => format!("3 {} {body}", check_value(body)),
        _ => seal(body),
    };
    (name.to_owned(), text)
}

/// An entry of `localStorage`, or a record of the database.
pub fn save(input: &str) -> bool {
    let (name, text) = member(input);
    let is_record = name.starts_with("fact.");
    let mut saves = Saves::new(Entries::from_iter((!is_record).then(|| (name, text.clone()))), 1);
    if is_record {
        saves.load_record(&format!("0 {text}"));
    }
    saves.migrate();
    use_everything(&mut saves);
    let exported = backup::export(&saves);
    let is_sound = exported.iter().all(|member| !member.0.starts_with("aside."));
    assert!(exported.len() == 1 || backup::import(&Saves::new(Entries::new(), 2), exported).is_ok());
    is_sound
}

pub fn import(input: &str) -> bool {
    let mut saves = Saves::new(Entries::new(), 1);
    let Ok((changes, _)) = backup::import(&saves, input.split('\n').map(member).collect()) else {
        return false;
    };
    changes.into_iter().for_each(|change| _ = saves.apply(change));
    use_everything(&mut saves);
    true
}

fn world(saves: &Saves) -> World<'_> {
    World { saves, now: 0, date: 0, today: 20_000, is_hidden: false, entropy: 0 }
}

fn use_everything(saves: &mut Saves) {
    MyGames::default().update(Input::Signal(Signal::Wake), &world(saves));
    Statistics::default().update(Input::Signal(Signal::Wake), &world(saves));
    let saved =
        rounds::under_way(saves, saves.player()).into_iter().chain(rounds::ended(saves, saves.player()));
    let openings: Vec<Opening> = saved.filter_map(|saved| Opening::resuming(saves, saved)).collect();
    for opening in openings.into_iter().filter(|opening| opening.round.seating.room().is_none()) {
        let mut play = Play::new(opening, &world(saves));
        for act in [Act::Continue, Act::Redo, Act::NextRound, Act::Undo, Act::Restart] {
            let commands = play.update(Input::Act(act), &world(saves));
            apply_saves(&commands, saves);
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
