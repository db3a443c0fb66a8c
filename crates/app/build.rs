//! Numbers the English catalogue's messages, so that neither the page nor a built catalogue need carry the keys.

#[path = "src/words/lines.rs"]
mod lines;

use std::{env, fs, io};

/// Keys that are made from an id as the page runs, and so must be known to it.
const WORKED_OUT: [&str; 3] = ["game.", "lesson.", "option."];

/// A language's catalogue is a file in each of these folders of `assets/words/`.
const FOLDERS: [&str; 4] = ["", "coach", "learn", "puzzles"];

fn main() -> io::Result<()> {
    let mut parts = Vec::new();
    for folder in FOLDERS {
        parts.push((folder, read(&format!("assets/words/{folder}/en.txt"))?));
    }
    write("parts.rs", &format!("{parts:?}"))?;
    let mut source: String = parts.into_iter().map(|(_, english)| english).collect();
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
    write("keys.rs", &code)
}

fn write(name: &str, code: &str) -> io::Result<()> {
    fs::write(format!("{}/{name}", env::var("OUT_DIR").map_err(io::Error::other)?), code)
}

fn read(path: &str) -> io::Result<String> {
    let path = format!("../../{path}");
    println!("cargo::rerun-if-changed={path}");
    fs::read_to_string(path)
}
