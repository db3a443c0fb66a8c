//! Runs Binaryen's programs on the staged wasm.

use std::io::{self, ErrorKind};
use std::path::Path;
use std::process::Command;

const FEATURES: [&str; 7] = [
    "bulk-memory",
    "multivalue",
    "mutable-globals",
    "nontrapping-float-to-int",
    "reference-types",
    "sign-ext",
    "simd",
];

/// Where Trunk has fetched wasm-opt by itself, none of them is on PATH. The site then works, but is larger.
pub fn run(program: &str, wasm: &Path, arguments: &[&std::ffi::OsStr]) -> io::Result<()> {
    let features = FEATURES.map(|feature| format!("--enable-{feature}"));
    match Command::new(program).args(features).arg(wasm).args(arguments).status() {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(io::Error::other(format!("{program} failed: {status}"))),
        Err(why) if why.kind() == ErrorKind::NotFound => {
            eprintln!("Binaryen's {program} is not on PATH, so the page will have more to load");
            Ok(())
        }
        Err(why) => Err(why),
    }
}

/// Drops dead code. Larger functions are not inlined, which would undo the marks that `split` looks for.
pub fn tidy(wasm: &Path, level: &str) -> io::Result<()> {
    let flags = ["--one-caller-inline-max-function-size=20", level, "-o"].map(AsRef::as_ref);
    run("wasm-opt", wasm, &[&flags[..], &[wasm.as_os_str()]].concat())
}
