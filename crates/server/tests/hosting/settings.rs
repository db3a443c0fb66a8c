//! Settings from flags and from the environment, good and bad.

use std::net::TcpListener;
use std::process::Stdio;

use noughts_game::live::Refusal;
use tokio::process::Command;

use crate::database::Database;
use crate::peer::{Peer, play, seated};
use crate::program::{Program, command, failure};

fn with_variables(variables: &[(&str, &str)]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_noughts-server"));
    command.env_clear().envs(variables.iter().copied()).stderr(Stdio::piped()).kill_on_drop(true);
    command
}

#[tokio::test]
async fn every_flag_has_a_variable_whose_value_the_help_keeps_to_itself() {
    let mut command =
        with_variables(&[("NOUGHTS_DATABASE", "postgres://ann:sesame@db/x"), ("NOUGHTS_PORT", "1")]);
    let help = String::from_utf8(command.arg("--help").output().await.unwrap().stdout).unwrap();
    let flags: Vec<&str> =
        help.lines().filter_map(|line| line.trim().strip_prefix("--")?.split(' ').next()).collect();
    assert!(flags.contains(&"max-rooms") && flags.contains(&"copies") && !help.contains("sesame"), "{help}");
    for flag in flags {
        assert!(
            help.contains(&format!("[env: NOUGHTS_{}]", flag.to_uppercase().replace('-', "_"))),
            "{flag}"
        );
    }
}

#[tokio::test]
async fn variables_are_obeyed_unless_a_flag_says_otherwise() {
    let database = Database::sqlite();
    let mut command = with_variables(&[
        ("PORT", "0"),
        ("NOUGHTS_DATABASE", &database.address),
        ("NOUGHTS_ALLOW_ORIGIN", "https://one.test, https://two.test"),
        ("NOUGHTS_MAX_NAME", "3"),
        ("NOUGHTS_MAX_MESSAGE", "1"),
    ]);
    let server = Program::spawn(command.args(["--max-message", "500"])).await;
    assert!(Peer::connect_with(&server, &[("origin", "https://two.test")]).await.is_ok());
    let refusal = Peer::hello(&server, 1, "game=classic&you=x&name=Anna").await.dismissal().await;
    assert_eq!(refusal, Refusal::NameTooLong);
}

#[tokio::test]
async fn the_port_is_the_platform_s_unless_ours_is_given() {
    let (database, taken) = (Database::sqlite(), TcpListener::bind("127.0.0.1:0").unwrap());
    let port = taken.local_addr().unwrap().port().to_string();
    let mut command = with_variables(&[("PORT", &port), ("NOUGHTS_DATABASE", &database.address)]);
    let said = failure(&mut command).await;
    assert!(said.contains(&format!("127.0.0.1:{port}")) && said.contains("another --port"), "{said}");
    Program::spawn(command.env("NOUGHTS_PORT", "0")).await;
}

#[tokio::test]
async fn variables_that_are_empty_or_kubernetes_own_are_passed_over_and_mistyped_ones_are_named() {
    let home = tempfile::tempdir().unwrap();
    let mut command = with_variables(&[
        ("HOME", home.path().to_str().unwrap()),
        ("PORT", "0"),
        ("NOUGHTS_PORT", "tcp://10.0.0.1:8080"),
        ("NOUGHTS_PORT_8080_TCP_PORT", "8080"),
        ("NOUGHTS_METRICS_PORT", ""),
        ("NOUGHTS_ALLOW_ORIGIN", ""),
        ("NOUGHTS_DATABSE", "postgres://ann:sesame@db/x"),
        ("DATABASE_URL", "postgres://ann:sesame@db/x"),
    ]);
    let log = Program::spawn(&mut command).await.start_log;
    assert!(
        log.contains("NOUGHTS_DATABSE is not a setting") && log.contains("DATABASE_URL is ignored"),
        "{log}"
    );
    assert!(log.matches("ignored").count() == 2 && !log.contains("sesame"), "{log}");
    failure(command.env("NOUGHTS_DATABASE", "")).await;
}

#[cfg(all(unix, feature = "postgres"))]
#[tokio::test]
async fn a_server_that_waits_for_its_database_can_be_stopped() {
    let silent = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let mut server =
        command(&format!("postgres://ann@{}/x", silent.local_addr().unwrap()), &[]).spawn().unwrap();
    let _connection = silent.accept().await.unwrap();
    Command::new("sh").args(["-c", &format!("kill {}", server.id().unwrap())]).status().await.unwrap();
    assert!(server.wait().await.unwrap().success(), "it gave up on the database instead");
}

#[tokio::test]
async fn a_bad_setting_is_named_with_its_remedy() {
    let (database, taken) = (Database::sqlite(), TcpListener::bind("127.0.0.1:0").unwrap());
    let port = taken.local_addr().unwrap().port().to_string();
    for (name, value, advice) in [
        ("NOUGHTS_KEEP", "soon", "NOUGHTS_KEEP"),
        ("NOUGHTS_COPIES", "no", "on, off"),
        ("NOUGHTS_KEEP_ALIVE", "0s", "the least is 1s"),
        ("NOUGHTS_SITE", "no/such/folder", "scripts/build"),
        ("NOUGHTS_ALLOW_ORIGIN", "example.org", "looks like https://example.org"),
        ("NOUGHTS_PROXY_HOPS", "2", "--proxy-header"),
        ("NOUGHTS_PUSH_HOST", "http://example.org", "looks like push.example.org"),
        ("NOUGHTS_PUSH_CONTACT", "me", "looks like you@example.org"),
        ("NOUGHTS_METRICS_PORT", &port, "give --metrics-port another"),
    ] {
        let said = failure(command(&database.address, &[]).env(name, value)).await;
        assert!(said.contains(advice), "{name}: {said}");
    }
}

#[tokio::test]
async fn a_password_in_the_wrong_place_is_not_repeated() {
    let (database, address) = (Database::sqlite(), "postgres://ann:sesame@127.0.0.1/x");
    for flags in [
        &[address][..],
        &["password=sesame"],
        &["--port", address],
        &["--site", address],
        &["--keep", address],
        &["--allow-origin", address],
        &["backup", "file", address],
    ] {
        let said = failure(&mut command(&database.address, flags)).await;
        assert!(!said.contains("sesame") && said.contains("NOUGHTS_DATABASE"), "{said}");
    }
}

#[tokio::test]
async fn a_backup_taken_during_a_game_can_be_served() {
    let ((server, database), folder) = (crate::server(&[]).await, tempfile::tempdir().unwrap());
    let mut peers = seated([&server; 2], "classic").await;
    play(&mut peers, &[5, 1]).await;
    let files = ["by-flag", "by-variable"].map(|name| folder.path().join(name).display().to_string());
    let mut by_flag = with_variables(&[]);
    by_flag.args(["backup", &files[0], "--database", &database.address]);
    let mut by_variable = with_variables(&[("NOUGHTS_DATABASE", &database.address)]);
    by_variable.args(["backup", &files[1]]);
    for (mut backup, file) in [by_flag, by_variable].into_iter().zip(files) {
        let output = backup.output().await.unwrap();
        assert!(output.status.success(), "{output:?}");
        let restored = Program::spawn(&mut command(&file, &[])).await;
        assert_eq!(Peer::enter(&restored, 1, peers[0].room().code).await.moves(), "5-1");
    }
}
