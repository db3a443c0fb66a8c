use super::arrival::{Arrival, arrive};
use super::backup::BadBackup;
use super::memory::MemoryStore;
use super::puzzles::Progress;
use super::results::{Results, Totals};
use super::settings::Settings;
use super::*;
use crate::record::setup::{Level, Opponent};
use crate::rules::{Mark, Outcome};
use crate::testing::{game, played};
use crate::tools::fuzz::{self, fixture_members};

const CLASSIC: &str = "noughts.game.classic";

fn empty() -> (Saves, MemoryStore) {
    let store = MemoryStore::default();
    (Saves::new(Box::new(store.clone())), store)
}

fn session(address: &str) -> Session {
    Session::new(played(address))
}

#[test]
fn version_1_opens_whole() {
    let (saves, _) = empty();
    saves.import(&fixture_members()).unwrap();
    assert_eq!(saves.load::<Settings>(), Settings { sound: false, vibration: true, values: false, theme: 2 });
    let totals = Totals { wins: 3, helped_wins: 1, draws: 2, losses: 4, streak: 1, best_streak: 2 };
    assert_eq!(saves.load::<Results>().get(game("classic"), Opponent::Computer(Level::Easy)), Some(totals));
    let progress = saves.load::<Progress>();
    assert_eq!((progress.streak(20_808), progress.best_streak, progress.tries(20_807)), (3, 5, 3));
    let [classic, advanced] = ["classic", "advanced"].map(|id| saves.session(game(id)).unwrap());
    assert_eq!((classic.undone.len(), classic.tally(), classic.helped), (2, [3, 4, 2], true));
    assert_eq!(advanced.clock.left(0), Some(6_500));
    for address in [
        "classic?vs=easy&moves=5-1",
        "advanced?clock=20&timed=every&moves=1-2-4-3-t-7-9",
        "four-in-a-row?by=link&moves=1122334",
        "pyramid?vs=perfect&you=o&moves=7",
        "five-by-five?vs=hard&count=once&moves=13-7-12-14",
    ] {
        assert_eq!(saves.session(played(address).record.game()).unwrap().played, played(address));
    }
    assert_eq!(saves.trouble(), None);
}

#[test]
fn unreadable_saves_are_set_aside_before_they_are_replaced() {
    let sound = seal(&game::write(&session("classic?moves=5-1"), 0));
    let illegal = seal(&game::write(&session("classic?moves=5-1"), 0).replace("5-1", "5-5"));
    let cuts = (0..sound.len()).map(|length| (sound[..length].to_owned(), Trouble::Damaged));
    for (text, why) in
        cuts.chain([(illegal, Trouble::Damaged), ("v=2&anything".into(), Trouble::FromLaterVersion)])
    {
        let (saves, store) = empty();
        store.set(CLASSIC, Some(&text));
        saves.save_session(&session("classic?moves=9"), 0, None);
        assert_eq!(saves.trouble(), Some(why));
        assert!(
            store
                .entries
                .borrow()
                .iter()
                .any(|(key, kept)| key.starts_with("noughts.aside.") && *kept == text)
        );
        assert_eq!(saves.session(game("classic")), Some(session("classic?moves=9")));
    }
}

#[test]
fn with_no_room_for_a_copy_the_original_stays_and_play_goes_on() {
    let (saves, store) = empty();
    store.set(CLASSIC, Some("v=2&later"));
    store.room.set(Some(1));
    assert!(!saves.save_session(&session("classic?moves=9"), 0, None));
    assert_eq!(
        (store.get(CLASSIC).as_deref(), saves.trouble()),
        (Some("v=2&later"), Some(Trouble::CannotWrite))
    );
    assert_eq!(saves.session(game("classic")), Some(session("classic?moves=9")));
}

#[test]
fn an_export_imports_the_same_and_keeps_what_was_unreadable() {
    let ((saves, store), (other, other_store)) = (empty(), empty());
    saves.import(&fixture_members()).unwrap();
    store.set(CLASSIC, Some("torn"));
    other.import(&saves.export()).unwrap();
    assert_eq!(other.session(game("advanced")), saves.session(game("advanced")));
    assert!(other_store.entries.borrow().values().any(|text| text == "torn"));
}

#[test]
fn a_refused_import_changes_nothing() {
    let edited = |name: &str, text: &str| {
        let mut members = fixture_members();
        members.iter_mut().find(|member| member.0 == name).unwrap().1 = text.into();
        members
    };
    for (members, room, why) in [
        (vec![], None, BadBackup::NotOurs),
        (edited("noughts", "2"), None, BadBackup::FromLaterVersion),
        (edited("game.pyramid", "v=1&"), None, BadBackup::Damaged("game.pyramid".into())),
        (fixture_members(), Some(6), BadBackup::CannotWrite),
    ] {
        let (saves, store) = empty();
        saves.save_session(&session("classic?moves=9"), 0, None);
        let before = store.entries.borrow().clone();
        store.room.set(room);
        assert_eq!(saves.import(&members), Err(why));
        assert_eq!(*store.entries.borrow(), before);
    }
}

#[test]
fn helped_wins_are_counted_apart_and_end_a_streak() {
    let (mut results, mut session) = (Results::default(), session("classic?vs=hard&you=o"));
    for (helped, winner) in
        [(false, Mark::O), (false, Mark::O), (true, Mark::O), (false, Mark::X), (false, Mark::O)]
    {
        session.helped = helped;
        results.add(&session, Outcome::Won(winner));
    }
    let totals = Totals { wins: 3, helped_wins: 1, draws: 0, losses: 1, streak: 1, best_streak: 2 };
    assert_eq!(results.get(game("classic"), session.setup().opponent), Some(totals));
}

#[test]
fn a_puzzle_streak_counts_each_day_once_and_ends_on_a_missed_day() {
    let mut progress = Progress::default();
    [100, 101, 101, 100, 102].into_iter().for_each(|day| progress.solve(day));
    assert_eq!([102, 103, 104].map(|today| progress.streak(today)), [3, 3, 0]);
    progress.solve(104);
    assert_eq!((progress.streak(104), progress.best_streak), (1, 3));
}

#[test]
fn a_link_never_silently_discards_an_unfinished_game() {
    let saved = session("classic?moves=1-4");
    let open = |address, revisited| arrive(&played(address), Some(saved.clone()), revisited);
    assert_eq!(open("classic?moves=1-4-2", false), Arrival::Play(session("classic?moves=1-4-2")));
    assert_eq!(open("classic?moves=1", true), Arrival::Play(saved.clone()));
    assert_eq!(open("classic?moves=5-1-2-4-8", false), Arrival::Visit(session("classic?moves=5-1-2-4-8")));
    for other in ["classic?moves=1", "classic?moves=5", "classic?vs=easy&moves=1-4-2"] {
        assert_eq!(open(other, false), Arrival::Conflict(saved.clone()));
    }
}

#[test]
fn a_short_fuzz_finds_nothing() {
    for parser in ["address", "save", "import"] {
        let (tried, accepted) = fuzz::run(parser, 1, |tried| tried < 5_000).unwrap();
        assert!((1..tried).contains(&accepted), "{parser} accepted {accepted} of {tried}");
    }
}
