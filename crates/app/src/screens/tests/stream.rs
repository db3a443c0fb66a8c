use noughts_game::messages::{Forecast, Question};
use noughts_game::puzzle::{Aim, Standing, StreamPuzzle, Wish};
use noughts_game::rules::Move;
use noughts_game::testing::game;

use super::*;
use crate::saves::streams::History;
use crate::screens::puzzle::home::Home;
use crate::screens::puzzle::solving::Act::{Hint, PlayAgain, Press, TryAgain};
use crate::screens::puzzle::stream::{Act, Stream};
use crate::screens::statistics::Statistics;

/// O holds the draw with cell 3.
fn puzzle(key: &str) -> Answer {
    let setting = record("classic?moves=1-5-2");
    Answer::Stream(Some(StreamPuzzle { key: key.into(), setting, aim: Aim::Draw, difficulty: 800 }))
}

/// Opens the screen, and gives what it asks for.
fn open(tab: &Tab) -> (Stream, Wish) {
    let mut stream = tab.with_world(|world| Stream::new(game("classic"), world));
    let wish = wish(&tab.signal(&mut stream, Signal::Wake));
    (stream, wish)
}

fn wish(commands: &[Command]) -> Wish {
    let Some(Question::Stream(wish)) = asked(commands) else { panic!("{commands:?}") };
    wish.clone()
}

fn play(tab: &mut Tab, stream: &mut Stream, is_right: bool) {
    let (chosen, reply, forecast) =
        if is_right { (3, 7, Forecast::Draw) } else { (9, 3, Forecast::Win(Some(1))) };
    tab.act(stream, Act::Solve(Press(Move(chosen))));
    tab.answer(stream, Answer::Defence(Move(reply), forecast));
    tab.wait(stream, 600);
}

/// A minute later, tries the puzzle with that key once.
fn try_once(tab: &mut Tab, key: &str, is_right: bool) -> Stream {
    tab.date += 60;
    let mut stream = open(tab).0;
    tab.answer(&mut stream, puzzle(key));
    play(tab, &mut stream, is_right);
    stream
}

fn history(tab: &Tab) -> History {
    History::of(&tab.saves(), game("classic"))
}

#[test]
fn a_solve_raises_the_rating_and_the_next_puzzle_is_harder_and_unseen() {
    let mut tab = Tab::new();
    let first = open(&tab).1;
    let mut stream = try_once(&mut tab, "a", true);
    assert_eq!((stream.solving.standing(), stream.result), (Standing::Solved, Some(true)));
    assert!(stream.rating > stream.rating_before);
    let next = wish(&tab.act(&mut stream, Act::Next));
    assert!(next.difficulty > first.difficulty && next.seen == ["a"] && next.named.is_empty());
}

#[test]
fn a_wrong_move_or_a_nudge_is_one_miss_whatever_follows() {
    for is_helped in [false, true] {
        let mut tab = Tab::new();
        let mut stream = open(&tab).0;
        tab.answer(&mut stream, puzzle("a"));
        assert_eq!(asked(&tab.act(&mut stream, Act::Next)), None, "it cannot be skipped");
        if is_helped {
            drop(tab.act(&mut stream, Act::Solve(Hint)))
        } else {
            play(&mut tab, &mut stream, false)
        }
        let lowered = stream.rating;
        assert!(lowered < stream.rating_before);

        let (mut reloaded, wish) = open(&tab);
        assert_eq!(wish.named, ["a"]);
        tab.answer(&mut reloaded, puzzle("a"));
        play(&mut tab, &mut reloaded, false);
        tab.act(&mut reloaded, Act::Solve(TryAgain));
        play(&mut tab, &mut reloaded, true);
        assert_eq!((reloaded.solving.standing(), reloaded.rating), (Standing::Solved, lowered));
        assert_eq!(history(&tab).misses(&tab.saves()), ["a"]);
        assert!(open(&tab).1.named.is_empty());
    }
}

#[test]
fn a_reload_does_not_dodge_a_wrong_move_and_playing_again_is_not_rated() {
    let mut tab = Tab::new();
    let mut stream = open(&tab).0;
    tab.answer(&mut stream, puzzle("a"));
    tab.act(&mut stream, Act::Solve(Press(Move(9))));
    let mut reloaded = open(&tab).0;
    assert!(matches!(asked(&tab.answer(&mut reloaded, puzzle("a"))), Some(Question::Defence(_))));

    let mut stream = try_once(&mut tab, "b", true);
    let rating = stream.rating;
    tab.act(&mut stream, Act::Solve(PlayAgain));
    play(&mut tab, &mut stream, false);
    assert_eq!((stream.rating, history(&tab).solved()), (rating, 1));
}

#[test]
fn a_stream_that_runs_out_offers_the_oldest_misses() {
    let mut tab = Tab::new();
    try_once(&mut tab, "z", false);
    try_once(&mut tab, "m", true);
    let mut stream = try_once(&mut tab, "a", false);
    let rating = stream.rating;
    tab.act(&mut stream, Act::Next);
    tab.answer(&mut stream, Answer::Stream(None));
    assert_eq!(stream.misses_left, Some(2));
    assert_eq!(wish(&tab.act(&mut stream, Act::RepeatMisses)).named, ["z", "a"]);
    for (key, is_right, left) in [("z", false, &["a", "z"][..]), ("a", true, &["z"]), ("z", true, &[])] {
        tab.answer(&mut stream, puzzle(key));
        assert!(stream.is_repeat);
        play(&mut tab, &mut stream, is_right);
        assert_eq!(wish(&tab.act(&mut stream, Act::Next)).named, left);
    }
    tab.answer(&mut stream, Answer::Stream(None));
    assert_eq!((stream.misses_left, stream.rating), (Some(0), rating));
}

#[test]
fn two_devices_come_to_one_rating_that_counts_each_puzzles_earliest_try() {
    let (mut phone, mut laptop) = (Tab::new(), Tab::new());
    try_once(&mut phone, "a", true);
    try_once(&mut phone, "b", false);
    laptop.date += 3_600;
    try_once(&mut laptop, "a", false);
    try_once(&mut laptop, "c", true);
    let (from_phone, from_laptop) = (phone.export(), laptop.export());
    for _ in 0..2 {
        phone.import(from_laptop.clone()).unwrap();
        laptop.import(from_phone.clone()).unwrap();
    }
    let mut alone = Tab::new();
    for (key, is_right) in [("a", true), ("b", false), ("c", true)] {
        try_once(&mut alone, key, is_right);
    }
    assert_eq!([&phone, &laptop].map(|tab| history(tab).rating()), [history(&alone).rating(); 2]);
}

#[test]
fn the_home_shows_each_rating_and_what_the_week_has_added() {
    let mut tab = Tab::new();
    let [.., before] = ["a", "b", "c", "d"].map(|key| try_once(&mut tab, key, true).rating);
    assert!(
        tab.make(Home::new).streams.iter().all(|stream| stream.rating.is_none()),
        "four tries are too few"
    );
    tab.date += 8 * 24 * 3_600;
    let after = try_once(&mut tab, "e", true).rating;
    let mut rated = tab.make(Home::new).streams;
    rated.retain(|stream| stream.rating.is_some());
    let [stream] = rated[..] else { panic!("{rated:?}") };
    assert_eq!((stream.game, stream.rating, stream.solved), (game("classic"), Some(after), 5));
    assert_eq!(stream.gain_this_week, Some(after - before));
}

#[test]
fn progress_counts_the_puzzles_solved_at_the_first_try() {
    let mut tab = Tab::new();
    try_once(&mut tab, "a", false);
    assert!(tab.show(Statistics::default()).is_empty());
    try_once(&mut tab, "b", true);
    let statistics = tab.show(Statistics::default());
    assert_eq!((statistics.puzzles_solved, statistics.is_empty()), (1, false));
}

#[test]
fn a_stream_that_does_not_exist_is_named_among_those_that_do() {
    let route::Route::Puzzles(Some(why)) = Tab::new().route("#/puzzles/chess", false) else {
        panic!("opened")
    };
    assert_eq!(words::bad_address(&why), "There is no page called “puzzles/chess”.");
}

#[test]
fn a_press_on_the_board_takes_a_wrong_move_back() {
    let mut tab = Tab::new();
    let mut stream = try_once(&mut tab, "a", false);
    tab.act(&mut stream, Act::Solve(Press(Move(4))));
    assert_eq!(stream.solving.standing(), Standing::Start(Aim::Draw));
}
