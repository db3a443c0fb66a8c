//! Numbers the English catalogue's messages, so that neither the page nor a built catalogue need carry the keys.

#[path = "src/words/lines.rs"]
mod lines;

use std::{env, fs, io};

/// Keys that are made from an id as the page runs, and so must be known to it.
const WORKED_OUT: [&str; 3] = ["game.", "lesson.", "option."];

fn main() -> io::Result<()> {
    // In the order of `words::PARTS`.
    let parts = ["", "coach", "learn", "puzzles"].map(|part| read(&format!("assets/words/{part}/en.txt")));
    let mut source = parts.into_iter().collect::<io::Result<String>>()?;
    if env::var_os("CARGO_FEATURE_TEST_GAME").is_some() {
        source += &read("tests/fixtures/test-games.txt")?;
    }
    let mut keys: Vec<&str> = lines::read(&source).flatten().map(|line| line.key).collect();
    keys.dedup();
    let if_worked_out =
        |&key| if WORKED_OUT.iter().any(|prefix| str::starts_with(key, prefix)) { key } else { "" };
    let worked_out = keys.iter().map(if_worked_out).collect::<Vec<_>>().join(" ");
    let mut sorted: Vec<(&str, usize)> = keys.into_iter().zip(0..).collect();
    sorted.sort_unstable();
    let code =
        format!("const NUMBERS: &[(&str, usize)] = &{sorted:?};\nconst WORKED_OUT: &str = {worked_out:?};\n");
    fs::write(env::var("OUT_DIR").map_err(io::Error::other)? + "/keys.rs", code)
}

fn read(path: &str) -> io::Result<String> {
    let path = format!("../../{path}");
    println!("cargo::rerun-if-changed={path}");
    fs::read_to_string(path)
}
