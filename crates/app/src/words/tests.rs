use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use noughts_game::address::Address;
use noughts_game::lessons::LessonId;
use noughts_game::messages::{Advice, Answer, Assessment, Forecast, Reason};
use noughts_game::puzzle::{Aim, Standing};
use noughts_game::rules::{Cells, Mark, Move};
use noughts_game::testing::{game, record};

use super::*;
use crate::round::Who;
use crate::say;
use crate::screens::Remark;
use crate::screens::play::Act;
use crate::testing::Tab;

type Slots = BTreeSet<String>;

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let within = |path: PathBuf| if path.is_dir() { sources(&path) } else { vec![path] };
    paths
        .flat_map(within)
        .filter(|path| path.extension().is_some_and(|extension| extension == "rs"))
        .collect()
}

/// What stands in braces.
fn braced(text: &str) -> Slots {
    source::slots(text).into_iter().map(String::from).collect()
}

/// The key and slots of the call that `text` begins within, just after its `(`.
fn call(text: &str) -> (String, Slots) {
    let (mut depth, mut arguments) = (0, vec![String::new()]);
    for character in text.chars() {
        depth += i32::from("([{".contains(character)) - i32::from(")]}".contains(character));
        match character {
            _ if depth < 0 => break,
            ',' if depth == 0 => arguments.push(String::new()),
            _ => arguments.last_mut().unwrap().push(character),
        }
    }
    let slots =
        arguments[1..].iter().filter_map(|argument| Some(argument.split_once('=')?.0.trim().to_owned()));
    (arguments[0].trim().trim_matches('"').to_owned(), slots.collect())
}

/// Every key that the page can ask for, with the slots that it supplies.
fn used() -> Vec<(String, Slots)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let mut used = Vec::new();
    for path in
        ["src", "crates/app/src", "crates/site/src"].iter().flat_map(|folder| sources(&root.join(folder)))
    {
        let source = fs::read_to_string(&path).unwrap();
        let code: Vec<&str> = source.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
        used.extend(code.join("\n").split(concat!("say", "!(")).skip(1).map(call));
    }
    let mut plain = Vec::from_iter(braced(&fs::read_to_string(root.join("index.html")).unwrap()));
    plain.retain(|key| key.contains('.'));
    for game in Game::all() {
        let lessons = (1..=game.about().lessons.len()).map(|number| format!("lesson-{number}"));
        plain.extend(
            lessons
                .chain(["name", "gist", "tagline"].map(String::from))
                .map(|part| format!("game.{}.{part}", game.id())),
        );
    }
    plain.extend(LessonId::all().map(|lesson| format!("lesson.{}", lesson.name)));
    for kind in OptionKind::ALL {
        plain.push(format!("option.{}", kind.key()));
        plain.extend(kind.values().iter().map(|value| format!("option.{}.{value}", kind.key())));
    }
    used.extend(plain.into_iter().map(|key| (key, Slots::new())));
    used
}

#[test]
fn no_key_is_missing_or_unused_and_every_slot_is_filled() {
    let test_games = if cfg!(feature = "test-game") {
        include_str!("../../../../tests/fixtures/test-games.txt")
    } else {
        ""
    };
    let english = source::english();
    let lines = lines::read(&english).chain(lines::read(test_games)).flatten();
    let (used, catalogue) = (used(), BTreeMap::from_iter(lines.map(|line| (line.key, line.message))));
    for (key, mut supplied) in used.clone() {
        let mut wanted = braced(catalogue.get(key.as_str()).unwrap_or_else(|| panic!("{key} is missing")));
        // A count may only pick the plural form.
        assert!(supplied.remove("count") || !wanted.contains("count"), "{key}");
        wanted.remove("count");
        assert_eq!(supplied, wanted, "{key}");
    }
    let unused: Vec<_> = catalogue.keys().filter(|&key| used.iter().all(|(used, _)| used != key)).collect();
    assert!(unused.is_empty(), "unused: {unused:?}");
}

#[test]
fn a_count_picks_its_language_s_form_and_is_written_its_way() {
    let forms = "spoken.seconds.two = both\nspoken.seconds.other = {count}";
    let numbers = Numbers {
        plural_form: |count| if count == "2" { "two" } else { "many" }.into(),
        written: |count| format!("<{count}>"),
    };
    let english = source::english();
    speak(&pack(&format!("{}\n{forms}", english.replace("spoken.seconds", "#")), &english).unwrap(), numbers);
    assert_eq!([2, 11].map(|seconds| remark(&Remark::SecondsLeft(seconds))), ["both", "<11>"]);
}

#[test]
fn moves_are_put_into_words() {
    let report = |address| {
        let record = record(address);
        let (before, action) = record.last().unwrap();
        remark(&Remark::Played(*before, action))
    };
    assert_eq!(report("four-in-a-row?moves=44"), "O plays column 4, row 2.");
    assert_eq!(report("advanced?moves=1425976"), "X plays square 6. X’s mark in square 1 vanishes.");
    assert_eq!(
        report("advanced?moves=1425t"),
        "X loses the oldest mark, in square 1, and the turn passes to O."
    );
    assert_eq!(report("five-by-five?moves=1-6-2-7-3"), "X plays square 3. X has 1 three, O has 0.");
    let view = record("four-in-a-row?moves=44").position().view();
    assert_eq!(slot_label(&view, Move(4), None), "Column 4: X, O from the bottom");
}

#[test]
fn small_squares_say_how_their_board_stands_and_where_they_send_the_opponent() {
    let game = record("ultimate?moves=59-95-58-85-57-75");
    let report = |ply: usize| board::report(&game.positions()[ply], game.actions()[ply]);
    assert_eq!(report(4), "X plays board 5, square 7. X takes board 5. O must play in board 7.");
    assert_eq!(report(5), "O plays board 7, square 5. X may play in any open board.");
    let view = game.positions()[5].view();
    assert_eq!(
        [71, 75, 57, 11, 95].map(|chosen| slot_label(&view, Move(chosen), None)),
        [
            "Board 7, square 1: empty, sends to board 1",
            "Board 7, square 5: empty, gives a free move",
            "Board 5, square 7: X, board won by X",
            "Board 1, square 1: empty, not in play",
            "Board 9, square 5: O",
        ]
    );
}

#[test]
fn a_result_says_how_the_game_was_decided() {
    for (address, detail) in [
        ("classic?moves=14253", "X wins with three across."),
        ("four-in-a-row?moves=12121232", "O wins with four in a column."),
        ("misere?moves=14253", "X made a line, so O wins."),
        ("classic?moves=513746289", "The board is full."),
        ("advanced?moves=123486791234867912348679d", "Agreed after the position kept repeating."),
    ] {
        assert_eq!(result_detail(&Tab::new().open(address).round), detail);
    }
}

#[test]
fn bad_addresses_name_their_cause() {
    for (address, cause) in [
        ("#/classic?moves=5-1-9-5", "Move 4: square 5 is taken."),
        ("#/classic?moves=5-x", "Move 2: “x” is not a move."),
        ("#/classic?moves=1-4-2-5-3-6", "Move 6: the game is already over."),
        ("#/five-by-five?moves=26", "Move 1: there is no square 26."),
        ("#/five-by-five?moves=1314", "Move 1: “1314” is not a move."),
        ("#/ultimate?moves=52-31", "Move 2: this move must be in board 2."),
        ("#/ultimate?moves=65-56-65", "Move 3: square 5 of board 6 is taken."),
        ("#/chess", "There is no game called “chess”."),
        ("#/classic/moves", "There is no page called “classic/moves”."),
        ("#/advanced?clock=5", "Unknown clock “5”: use 10, 20, 30, 100, off."),
        ("#/advanced?moves=1-t", "Move 2: the clock is not running, so time cannot run out."),
        (
            "#/advanced?moves=1-d",
            "Move 2: a draw can be agreed only once a position has come up three times.",
        ),
    ] {
        assert_eq!(bad_address(&Address::parse(address).unwrap_err()), cause);
    }
}

fn catalogue_of(language: &str) -> String {
    let words = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets/words");
    PARTS
        .map(|(part, _)| fs::read_to_string(words.join(part).join(format!("{language}.txt"))).unwrap())
        .concat()
}

/// With Arabic's plural rules, which have every form.
fn speak_in(language: &str) {
    let plural_form = |count: &str| {
        let form = match count.parse().unwrap_or(100) {
            0 => "zero",
            1 => "one",
            2 => "two",
            3..=10 => "few",
            11..=99 => "many",
            _ => "other",
        };
        form.to_owned()
    };
    speak(
        &pack(&catalogue_of(language), &source::english()).unwrap(),
        Numbers { plural_form, ..Numbers::PLAIN },
    );
}

/// With its isolates as brackets.
fn bracketed(text: &str) -> String {
    text.replace('\u{2068}', "[").replace('\u{2069}', "]")
}

#[test]
fn whatever_is_put_into_a_message_keeps_its_own_direction() {
    let wins = |typed: &str| bracketed(&remark(&Remark::Wins(Who::Named(typed.into()))));
    assert_eq!([wins("_sam 2!"), wins("ليلى 2")], ["_sam 2! wins", "[ليلى 2] wins"]);
    speak_in("ar");
    assert_eq!(bracketed(&name(&Who::Named("_sam 2!".into()))), "[_sam 2!]");
    assert_eq!(wins("_sam 2!"), "الفوز من نصيب [_sam 2!]");
    let score = say!("puzzle.score", x = 3, o = 2, left = 8);
    assert_eq!(bracketed(&score), "الثلاثيات: [3] لـX، [2] لـO · الحركات الباقية: [8]");
}

#[test]
fn any_number_picks_a_form() {
    let start = |moves| bracketed(&remark(&Remark::Puzzle(Standing::Start(Aim::Win(moves)), Mark::X, None)));
    speak_in("ar");
    assert_eq!(
        [1, 2, 3, 11].map(start),
        ["حركة واحدة", "حركتين", "[3] حركات", "[11] حركة"].map(|end| format!("يلعب [X] ويفوز في {end}"))
    );
    speak_in("hi");
    assert_eq!([1, 2].map(start), ["X की बारी। 1 चाल में जीतें", "X की बारी। 2 चालों में जीतें"]);
    for language in ["ar", "hi"] {
        assert!(!catalogue_of(language).contains("{moves}"), "{language} has a count of moves with no forms");
    }
}

#[test]
fn a_level_in_a_sentence_has_a_noun_where_its_name_is_an_adjective() {
    let tab = Tab::new();
    let mut play = tab.begin("classic?vs=easy&moves=1-5-9-2");
    tab.act(&mut play, Act::Hint);
    let advice = Advice {
        reason: Reason::Blocks,
        chosen: Move(8),
        number: 0,
        cells: Cells::NONE,
        outlook: Assessment::Proved(Forecast::Draw),
        is_shared: false,
    };
    tab.answer(&mut play, Answer::Hint(advice));
    for (language, start) in
        [("en", "Easy is one move"), ("ar", "[الخصم «[سهل]»] على بعد"), ("es", "Tu rival Fácil ")]
    {
        speak_in(language);
        let said = bracketed(&remark(&play.remark()));
        assert!(said.starts_with(start), "{said}");
    }
}

#[test]
fn a_time_out_says_you_to_the_one_who_is() {
    for (side, said) in [
        ("x", "You lose your oldest mark, in square 1, and your turn."),
        ("o", "X loses the oldest mark, in square 1, and it is your turn."),
    ] {
        let round = Tab::new().open(&format!("advanced?vs=easy&you={side}&moves=1425")).round;
        assert_eq!(time_out(&round, round.record().position()), said);
    }
}

#[test]
fn a_time_out_calls_players_by_their_names() {
    let mut round = Tab::new().open("advanced?moves=1425").round;
    round.names = ["Ann", "Bo"].map(String::from);
    assert_eq!(
        time_out(&round, round.record().position()),
        "Ann loses the oldest mark, in square 1, and the turn passes to Bo."
    );
}

#[test]
fn an_option_is_summed_up_in_words_that_stand_alone() {
    let summary = |kind, address| option_summary(kind, record(address).options());
    assert_eq!(summary(OptionKind::Clock, "advanced?clock=off"), "No clock");
    assert_eq!(summary(OptionKind::Count, "five-by-five?count=once"), "Each mark counts once");
    assert_eq!(summary(OptionKind::Count, "five-by-five?count=overlap"), "Threes can overlap");
    let in_force =
        crate::screens::choices::options_in_force(game("advanced"), record("advanced?clock=off").options());
    assert_eq!(Vec::from_iter(in_force), [OptionKind::Clock]);
}

#[test]
fn the_key_has_every_kind_of_symbol_that_the_squares_show() {
    let mut play = Tab::new().open("ultimate?vs=friend");
    let mut key_after = |value| {
        play.turn.coaching.values.push((Move(11), value));
        game_remark(&play, &Remark::EstimatesKey)
    };
    assert!(!key_after(Assessment::Estimated(1)).contains('▲'));
    let mixed = key_after(Assessment::Proved(Forecast::Draw));
    assert!("▲=▼↑≈↓".chars().all(|symbol| mixed.contains(symbol)), "{mixed}");
}

#[test]
fn the_lesson_on_winning_a_small_board_shows_its_three_and_the_next_shows_it_closed() {
    let ultimate = game("ultimate");
    let [three, closed] = [1, 2]
        .map(|index| crate::art::miniature(&crate::art::sample(ultimate, ultimate.about().lessons[index])));
    let lit = three.split("tile x lit").nth(1).and_then(|rest| rest.split_once("/>")).unwrap().0;
    assert_eq!((lit.matches('M').count(), closed.contains("lit")), (3, false));
}
