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
        solve("classic", "\u{feff}5 a note\r\n\r\n  1,2\r\n".as_bytes()),
        (vec!["5 draw 0".into(), "1,2 win 5".into()], String::new(), 0)
    );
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
