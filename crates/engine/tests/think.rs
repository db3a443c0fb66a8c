//! `solve ultimate`, run as a user would run it.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use noughts_game::rules::Move;
use noughts_game::testing::play;

/// X wins with 35, and then the game is over.
const NEARLY_WON: &str = "71-15-51-17-77-75-53-33-31-13-39-95-52-27-74-43";

fn start(arguments: &str) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_solve"));
    command.args(arguments.split(' ')).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command.spawn().unwrap()
}

#[test]
fn each_line_is_answered_before_the_next_is_read() {
    let mut solve = start("ultimate --think 5");
    let (mut input, mut rows) =
        (solve.stdin.take().unwrap(), BufReader::new(solve.stdout.take().unwrap()).lines());
    let mut ask = |moves: &str| -> Vec<String> {
        writeln!(input, "{moves}").unwrap();
        rows.next().unwrap().unwrap().split('\t').map(String::from).collect()
    };
    for moves in ["-", "55", "55-51-15"] {
        let [given, chosen, estimate, playouts, microseconds] = &ask(moves)[..] else {
            panic!("five columns")
        };
        assert_eq!(given, moves);
        assert!(play("ultimate", moves).after(Move(chosen.parse().unwrap())).is_some());
        assert!(estimate.parse::<f32>().unwrap().abs() < 1.0);
        assert!(playouts.parse::<u32>().unwrap() > 0 && microseconds.parse::<u32>().unwrap() >= 5000);
    }
    assert_eq!(ask(NEARLY_WON)[1..4], ["35", "1.000", "1"]);
    assert_eq!(ask(&format!("{NEARLY_WON}-35"))[1..4], ["-", "-1.000", "0"]);
    drop(input);
    assert!(solve.wait().unwrap().success());
}

#[test]
fn a_bad_line_is_named_and_the_rest_go_on() {
    let mut solve = start("ultimate --think 1");
    solve.stdin.take().unwrap().write_all(b"55-11\n55-5t\n55\n").unwrap();
    let output = solve.wait_with_output().unwrap();
    let errors = String::from_utf8(output.stderr).unwrap();
    assert!(
        errors.starts_with("Line 1: ") && errors.contains("board 5") && errors.contains("Line 2: "),
        "{errors}"
    );
    assert!(output.stdout.starts_with(b"55\t5") && output.status.code() == Some(1));
}

#[test]
fn bad_arguments_name_their_cause() {
    for (arguments, cause) in [
        ("ultimate --think 0", "not “0”"),
        ("ultimate --think -5", "not “-5”"),
        ("ultimate --think soon", "whole milliseconds"),
        ("ultimate --outcome", "--outcome does not apply to ultimate"),
        ("ultimate --no-book", "--no-book does not apply to ultimate"),
        ("classic --think 5", "--think does not apply to classic"),
    ] {
        let output = start(arguments).wait_with_output().unwrap();
        let errors = String::from_utf8(output.stderr).unwrap();
        assert!(errors.contains(cause) && output.status.code() == Some(2), "{arguments}: {errors}");
    }
}
