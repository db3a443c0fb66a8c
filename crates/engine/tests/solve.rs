//! The command-line solver, run as a user would run it.

use std::io::Write;
use std::process::{Command, Stdio};

/// The first three columns of each row, the error output and the exit status.
fn solve(arguments: &str, input: &[u8]) -> (Vec<String>, String, i32) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_solve"));
    command
        .args(arguments.split_whitespace())
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    // With bad arguments it exits without reading.
    let _ = child.stdin.take().unwrap().write_all(input);
    let output = child.wait_with_output().unwrap();
    let row = |line: &str| {
        let columns: Vec<&str> = line.split('\t').collect();
        assert!(
            columns.len() == 5 && columns[3..].iter().all(|count| count.parse::<u64>().is_ok()),
            "{line}"
        );
        columns[..3].join(" ")
    };
    let rows = String::from_utf8(output.stdout).unwrap().lines().map(row).collect();
    (rows, String::from_utf8(output.stderr).unwrap(), output.status.code().unwrap())
}

#[test]
fn each_game_has_its_own_scale() {
    assert_eq!(solve("pyramid", b"-\n7\n1\n").0, ["- win 7", "7 loss -6", "1 draw 0"]);
    assert_eq!(solve("advanced", b"-\n1-4-2-5-t\n").0, ["- win 13", "1-4-2-5-t win 1"]);
    assert_eq!(
        solve("four-in-a-row --no-book", b"112233\n44335\n1122334\n").0,
        ["112233 win 18", "44335 loss -18", "1122334 loss -18"]
    );
    assert_eq!(solve("four-in-a-row --outcome", b"-\n").0, ["- win -"]);
}

#[test]
fn five_by_five_counts_either_way() {
    let board = b"2-1-4-3-6-7-10-8-12-9-13-11-14-15-16-17-18-19-20-21-22-23-24-25";
    assert!(solve("five-by-five", board).0[0].ends_with(" draw 0"));
    assert!(solve("five-by-five --count once", board).0[0].ends_with(" loss -1"));
}

#[test]
fn input_works_as_editors_save_it() {
    assert_eq!(
        solve("classic", "\u{feff}5 a note\r\n\r\n  1-2\r\n".as_bytes()),
        (vec!["5 draw 0".into(), "1-2 win 5".into()], String::new(), 0)
    );
}

#[test]
fn a_spreadsheets_row_is_read_whatever_divides_its_cells() {
    for delimiter in ["\t", ",", ", ", ";", " | "] {
        for (cells, expected) in [
            (&["1-2", "5"][..], "1-2 win 5"),
            (&["12", "5"], "12 win 5"),
            (&["1-2-5", "-4"], "1-2-5 loss -4"),
            (&["5", "0"], "5 draw 0"),
            (&["5", "-1"], "5 draw 0"),
            (&["-", "7"], "- draw 0"),
            (&["1 2", "5"], "1 2 win 5"),
            (&["1 2 5", "4"], "1 2 5 loss -4"),
            (&["\"1-2\"", "\"5\""], "1-2 win 5"),
            (&["\"1,2\"", "5", "\"a \"\"note\"\", too\""], "1,2 win 5"),
            (&["\"5\"", "3"], "5 draw 0"),
            (&["5", "", "3"], "5 draw 0"),
            (&["", "1-2", "5", "", ""], "1-2 win 5"),
        ] {
            let input = format!("{}\n{delimiter}{delimiter}\n\"\"{delimiter}\"\"\n", cells.join(delimiter));
            assert_eq!(
                solve("classic", input.as_bytes()),
                (vec![expected.into()], String::new(), 0),
                "{input}"
            );
        }
    }
}

#[test]
fn commas_still_divide_moves_and_a_doubt_is_named() {
    let (rows, errors, status) = solve("classic", b"1,2,5\n1,2\t5\n1,2;5\n1,2 5\n1,2\n1-2,5-9\n");
    assert_eq!(rows, ["1,2,5 loss -4", "1,2 win 5", "1,2 win 5", "1,2 win 5", "1,2 win 5", "1-2 win 5"]);
    let doubts: Vec<&str> = errors.lines().map(|line| line.split(';').next().unwrap()).collect();
    assert_eq!(doubts, ["Line 5: “1,2” was read as moves", "Line 6: only “1-2” was read as the position"]);
    assert_eq!(status, 0);
}

#[test]
fn a_score_beside_an_empty_cell_is_not_taken_for_a_move() {
    for line in [",7", "\t7", "\"\";7", ",win,7"] {
        let (rows, errors, status) = solve("pyramid", line.as_bytes());
        assert!(rows.is_empty() && status == 1 && errors.contains("is empty"), "{line}: {errors}");
    }
}

#[test]
fn a_bad_line_is_reported_and_the_rest_go_on() {
    let input = [b"55\n\xff\n", "1".repeat(200_000).as_bytes(), b"\n5\n"].concat();
    let (rows, errors, status) = solve("classic", &input);
    assert_eq!((rows, status), (vec!["5 draw 0".into()], 1));
    let expected = [
        "Line 1: Move 2: cell 5 is taken",
        "Line 2: Move 1: “\u{fffd}” is not a move",
        "Line 3: the line is over 100,000 bytes long",
    ];
    assert_eq!(errors.lines().collect::<Vec<_>>(), expected);
}

#[test]
fn bad_arguments_are_named() {
    for (arguments, cause) in [
        ("", "Name a game"),
        ("chess", "“chess”"),
        ("classic --fast", "“--fast”"),
        ("classic --count once", "does not apply"),
    ] {
        let (_, errors, status) = solve(arguments, b"");
        assert!(status == 2 && errors.contains(cause), "{errors}");
    }
}

#[test]
fn moves_may_be_listed_with_spaces() {
    let (rows, errors, status) =
        solve("four-in-a-row", b"4 5 4 5 4 5\n4, 5, 4, 5, 4, 5\n4 5 4 5 4 5 a note\n");
    assert_eq!(rows, ["4 5 4 5 4 5 win 18", "4, 5, 4, 5, 4, 5 win 18", "4 5 4 5 4 5 win 18"]);
    assert_eq!((errors.as_str(), status), ("", 0));
}

#[test]
fn a_score_may_follow_and_a_doubt_is_named() {
    let (rows, errors, status) =
        solve("four-in-a-row --outcome", b"4453 -2\n454545 18\n4 -1\n4 5\n45 45 45\n");
    assert_eq!(rows[..3], ["4453 loss -", "454545 win -", "4 loss -"]);
    let doubts: Vec<&str> = errors.lines().map(|line| line.split(" was read").next().unwrap()).collect();
    assert_eq!((doubts, rows.len(), status), (vec!["Line 4: only “4”", "Line 5: only “45”"], 5, 0));
}

#[test]
fn another_notation_is_not_taken_for_a_draw() {
    for game in ["four-in-a-row", "advanced"] {
        let (_, errors, status) = solve(game, b"d1d2\n");
        assert!(status == 1 && errors.contains("notation") && !errors.contains("draw"), "{errors}");
    }
    assert!(solve("advanced", b"1-2-d\n").1.contains("a draw can be agreed only"));
}

#[test]
fn a_line_may_be_exactly_as_long_as_the_limit() {
    for ending in ["\n", "\r\n", ""] {
        let line = |length: usize| format!("5 {}{ending}", "x".repeat(length - 2));
        assert_eq!(solve("classic", line(100_000).as_bytes()), (vec!["5 draw 0".into()], String::new(), 0));
        assert!(solve("classic", line(100_001).as_bytes()).1.contains("over 100,000"));
    }
    let input = format!("5 {}\n1\n", "x".repeat(99_999));
    assert_eq!(solve("classic", input.as_bytes()).0, ["1 draw 0"]);
}

#[test]
fn help_names_the_games() {
    let output = Command::new(env!("CARGO_BIN_EXE_solve")).args(["classic", "--help"]).output().unwrap();
    assert!(
        output.status.success() && String::from_utf8(output.stdout).unwrap().contains("Games: classic, ")
    );
}
