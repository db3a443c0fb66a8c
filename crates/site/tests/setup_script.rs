//! `scripts/setup.sh`, on a computer whose tools are stand-ins.

#![cfg(unix)]

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

fn install(folder: &Path, name: &str, script: &str) {
    fs::create_dir_all(folder).unwrap();
    fs::write(folder.join(name), format!("#!/bin/sh\n{script}\n")).unwrap();
    fs::set_permissions(folder.join(name), fs::Permissions::from_mode(0o755)).unwrap();
}

/// A home with Debian's old wasm-opt on the PATH, and a micromamba that runs this script.
fn computer(name: &str, micromamba: &str) -> PathBuf {
    let home = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let _ = fs::remove_dir_all(&home);
    install(&home.join("bin"), "trunk", "");
    install(&home.join("bin"), "wasm-opt", "echo wasm-opt version 108");
    install(&home.join("bin"), "micromamba", micromamba);
    install(&home.join("package/bin"), "wasm-opt", "echo 'wasm-opt version 121 (version_121)'");
    home
}

fn after_setup(home: &Path, no_color: &str, commands: &str) -> Output {
    Command::new("bash")
        .args(["-c", &format!(". ../../scripts/setup.sh; {commands}")])
        .env_clear()
        .env("HOME", home)
        .env("NOUGHTS_TOOLS", home)
        .env("NO_COLOR", no_color)
        .env("PATH", format!("{}/bin:/usr/bin:/bin", home.display()))
        .output()
        .unwrap()
}

/// One test, because Linux refuses to run a program that another thread's child still holds open for writing.
#[test]
fn trunk_gets_a_no_color_that_it_accepts_and_a_wasm_opt_that_knows_our_flags() {
    let with_conda = computer("with-conda", r#"cp -R "$HOME/package" "$HOME/trunk""#);
    for (given, passed) in [("1", "true\n"), ("yes", "true\n"), ("", "")] {
        assert_eq!(after_setup(&with_conda, given, "printenv NO_COLOR").stdout, passed.as_bytes());
    }

    let replaced = after_setup(&with_conda, "", "need_trunk; wasm-opt --version");
    assert!(replaced.stdout.starts_with(b"wasm-opt version 121"), "{replaced:?}");

    let refused = after_setup(&computer("without-conda", "exit 1"), "", "need_trunk");
    let errors = String::from_utf8(refused.stderr).unwrap();
    assert!(!refused.status.success() && errors.contains("bin/wasm-opt is too old"), "{errors}");
}
