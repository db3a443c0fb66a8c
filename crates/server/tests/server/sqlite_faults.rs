//! SQLite's files: who may read them, and what happens when they are full, locked, damaged or gone.

use std::fs;
use std::os::unix::fs::{FileExt, PermissionsExt};
use std::path::Path;

use noughts_game::live::{Refusal, Request};
use noughts_game::rules::Move;
use noughts_progress::copy::{Answer, CopyRefusal};
use noughts_server::store::backup;
use rusqlite::config::DbConfig;

use crate::browser::{Browser, round};
use crate::database::Database;
use crate::peer::{Peer, play, seated};
use crate::program::{Program, command, failure};

/// The move is refused, `/health` fails, and the log names the file and the remedy.
async fn is_refused(server: &mut Program, mover: &mut Peer, remedy: &str) {
    mover.ask(Request::Move(Move(5))).await;
    assert_eq!((mover.refusal().await, mover.moves()), (Refusal::NotSaved, String::new()));
    server.wait_for_health(false).await;
    let line = server.wait_for_log(remedy).await;
    assert!(line.contains("rooms.sqlite"), "{line}");
}

/// By a limit on the size of its files, which needs no root.
#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_full_disk_is_refused_until_there_is_room() {
    let database = Database::sqlite();
    let mut shell = tokio::process::Command::new("sh");
    shell.args(["-c", "trap '' XFSZ; exec \"$0\" \"$@\"", env!("CARGO_BIN_EXE_noughts-server")]);
    shell.args(["--port", "0", "--database", &database.address]);
    let mut server = Program::spawn(shell.stderr(std::process::Stdio::piped()).kill_on_drop(true)).await;
    let mut peers = seated([&server; 2], "classic").await;
    let id = server.id().try_into().unwrap();
    let limit =
        |bytes| rlimit::prlimit(id, rlimit::Resource::FSIZE, Some((bytes, rlimit::INFINITY)), None).unwrap();
    limit(0);
    is_refused(&mut server, &mut peers[0], "has room").await;
    assert_eq!(
        Browser::default().offer(&server, &[round(1, 1)]).await,
        Answer::Refused(CopyRefusal::Unavailable)
    );
    limit(rlimit::INFINITY);
    play(&mut peers, &[5]).await;
    server.wait_for_health(true).await;
    Browser::with(&server, &[round(1, 1)]).await;
}

#[tokio::test]
async fn a_locked_file_fails_the_health_check_though_nobody_moves() {
    let database = Database::sqlite();
    let mut server = Program::start(&database, &[]).await;
    let mut peers = seated([&server; 2], "classic").await;
    let other = rusqlite::Connection::open(&database.address).unwrap();
    other.execute_batch("BEGIN IMMEDIATE").unwrap();
    server.wait_for_health(false).await;
    is_refused(&mut server, &mut peers[0], "holds its lock").await;
    drop(other);
    // The silent player may have been dropped by now.
    let code = peers[0].room().code;
    server.wait_for_health(true).await;
    play(&mut [Peer::enter(&server, 1, code).await, Peer::enter(&server, 2, code).await], &[5]).await;
}

#[tokio::test]
async fn nothing_is_confirmed_into_a_file_that_is_gone() {
    for ending in ["", "-wal"] {
        let database = Database::sqlite();
        let mut server = Program::start(&database, &[]).await;
        let mut peers = seated([&server; 2], "classic").await;
        let (file, elsewhere) =
            (format!("{}{ending}", database.address), format!("{}.moved", database.address));
        fs::rename(&file, &elsewhere).unwrap();
        is_refused(&mut server, &mut peers[0], "restore a backup").await;
        fs::rename(&elsewhere, &file).unwrap();
        play(&mut peers, &[5]).await;
        fs::remove_file(format!("{}.copies{ending}", database.address)).unwrap();
        let answer = Browser::default().offer(&server, &[round(1, 1)]).await;
        assert_eq!(answer, Answer::Refused(CopyRefusal::Unavailable));
        server.wait_for_log(&format!("rooms.sqlite.copies{ending} has been deleted")).await;
    }
}

#[tokio::test]
async fn a_damaged_file_fails_the_health_check() {
    let database = Database::sqlite();
    Program::start(&database, &[]).await.stop().await;
    let mut server = Program::start(&database, &[]).await;
    let file = fs::OpenOptions::new().write(true).open(&database.address).unwrap();
    file.write_all_at(&vec![0xA5; file.metadata().unwrap().len() as usize], 0).unwrap();
    let line = server.wait_for_log("it is damaged").await;
    assert!(line.contains(&database.address) && line.contains("restore a backup"), "{line}");
    server.wait_for_health(false).await;
}

#[tokio::test]
async fn nothing_is_confirmed_into_a_file_that_was_overwritten_or_has_lost_its_lock() {
    type Mishap = fn(&str, &Path) -> std::io::Result<()>;
    let mishaps: [(Mishap, &str); 3] = [
        (|file, backup| fs::copy(backup, file).map(drop), "has been overwritten"),
        (|file, _| fs::write(file, ""), "has been overwritten"),
        (|file, _| fs::remove_file(format!("{file}.lock")), "another server may have started"),
    ];
    for (mishap, cause) in mishaps {
        let database = Database::sqlite();
        let (mut server, copy) =
            (Program::start(&database, &[]).await, format!("{}.backup", database.address));
        let mut peers = seated([&server; 2], "classic").await;
        backup(&database.address, copy.as_ref()).unwrap();
        mishap(&database.address, copy.as_ref()).unwrap();
        is_refused(&mut server, &mut peers[0], cause).await;
    }
}

#[tokio::test]
async fn a_log_that_has_lost_its_file_stops_the_start_and_is_kept() {
    let database = Database::sqlite();
    let [moved, copy] = ["moved", "backup"].map(|ending| format!("{}.{ending}", database.address));
    let server = Program::start(&database, &[]).await;
    let mut peers = seated([&server; 2], "classic").await;
    backup(&database.address, copy.as_ref()).unwrap();
    // A reader of the log keeps the server from emptying it.
    let reader = rusqlite::Connection::open(&database.address).unwrap();
    reader.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true).unwrap();
    reader.execute_batch("BEGIN; SELECT count(*) FROM noughts_rooms").unwrap();
    play(&mut peers, &[5]).await;
    server.kill().await;
    drop(reader);
    fs::rename(&database.address, &moved).unwrap();
    let refuses = async || {
        let log = failure(&mut command(&database.address, &[])).await;
        assert!(log.contains("rooms.sqlite-wal holds the latest moves"), "{log}");
    };
    refuses().await;
    fs::copy(&copy, &database.address).unwrap();
    refuses().await;
    fs::rename(&moved, &database.address).unwrap();
    let server = Program::start(&database, &[]).await;
    assert_eq!(Peer::enter(&server, 1, peers[0].room().code).await.moves(), "5");
}

#[tokio::test]
async fn a_second_server_refuses_the_file_by_any_name() {
    let database = Database::sqlite();
    let _first = Program::start(&database, &[]).await;
    let link = format!("{}.link", database.address);
    std::os::unix::fs::symlink(&database.address, &link).unwrap();
    let log = failure(&mut command(&link, &[])).await;
    assert!(log.contains("another server is using") && log.contains("PostgreSQL"), "{log}");
}

#[tokio::test]
async fn a_database_that_would_vanish_or_show_a_password_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    for (value, cause) in [
        ("", "is empty"),
        (" ", "is empty"),
        (":memory:", "outlast a restart"),
        ("file:hunter2?mode=memory", "outlast a restart"),
        ("host=localhost password=hunter2", "mistyped address"),
        ("Password = hunter2://", "mistyped address"),
        ("postgres:/ann:hunter2@localhost/rooms", "mistyped address"),
        ("ann:hunter2@localhost/rooms", "mistyped address"),
        ("localhost:5432/hunter2", "mistyped address"),
        ("hunter2@localhost/rooms", "mistyped address"),
        ("sqlite:rooms.db", "mistyped address"),
        ("~/rooms.sqlite", "no shell has replaced"),
        ("$DATABASE_URL", "no shell has replaced"),
        (".", "is a folder"),
        ("postgres://ann:hunter2@localhost:port/rooms", "cannot read the PostgreSQL address"),
        ("postgres://ann:hunter2@localhost/rooms?sslmode=yes", "sslmode must be"),
    ] {
        let log = failure(command(value, &[]).current_dir(folder.path())).await;
        assert!(log.contains(cause) && !log.contains("hunter2"), "{value}: {log}");
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[tokio::test]
async fn serving_a_backup_restores_rooms_and_copies_and_every_file_is_private() {
    let (database, restored) = (Database::sqlite(), Database::sqlite());
    let server = Program::start(&database, &[]).await;
    let browser = Browser::with(&server, &[round(1, 1)]).await;
    let mut peers = seated([&server; 2], "classic").await;
    play(&mut peers, &[1, 4]).await;
    let link = format!("{}.link", database.address);
    std::os::unix::fs::symlink(&database.address, &link).unwrap();
    backup(&link, restored.address.as_ref()).unwrap();
    fs::remove_file(link).unwrap();
    play(&mut peers, &[2]).await;
    for (from, to, cause) in [
        (&database.address, &restored.address, "is there already"),
        (&format!("{}.typo", database.address), &format!("{}.new", restored.address), "there is no database"),
        (&"postgres://localhost/rooms".into(), &restored.address, "pg_dump"),
    ] {
        let why = backup(from, to.as_ref()).unwrap_err().to_string();
        assert!(why.contains(cause), "{why}");
    }
    let mode = |path: &Path| path.metadata().unwrap().permissions().mode() & 0o777;
    for (database, files) in [(&database, 8), (&restored, 2)] {
        let folder = Path::new(&database.address).parent().unwrap();
        let modes: Vec<u32> = fs::read_dir(folder).unwrap().map(|file| mode(&file.unwrap().path())).collect();
        assert_eq!((mode(folder), modes), (0o700, vec![0o600; files]));
    }
    let server = Program::start(&restored, &[]).await;
    assert_eq!(Peer::enter(&server, 1, peers[0].room().code).await.moves(), "1-4");
    assert_eq!(browser.emptied().send(&server, &[]).await.lines, [round(1, 1).to_string()]);
}
