//! The site's files, the health address, and starting up.

use std::fs;
use std::time::{Duration, SystemTime};

use tempfile::TempDir;

use crate::database::Database;
use crate::peer::PATIENCE;
use crate::program::{Program, command};

fn code() -> Vec<u8> {
    b"some code, ".repeat(500)
}

async fn site() -> (Program, TempDir, Database) {
    let (folder, database) = (tempfile::tempdir().unwrap(), Database::sqlite());
    let site = folder.path().join("site");
    fs::create_dir_all(site.join("code-12ab")).unwrap();
    fs::write(site.join("index.html"), "first").unwrap();
    fs::write(site.join("code-12ab/page_bg.wasm"), code()).unwrap();
    for ending in ["br", "gz"] {
        fs::write(site.join(format!("code-12ab/page_bg.wasm.{ending}")), ending).unwrap();
    }
    for outside in [folder.path().join("private"), site.join(".private")] {
        fs::write(outside, "private").unwrap();
    }
    (Program::start(&database, &["--site", site.to_str().unwrap()]).await, folder, database)
}

#[tokio::test]
async fn code_is_compressed_and_cached_for_ever() {
    let (server, _folder, _database) = site().await;
    let get = async |accepted| {
        server.get("/code-12ab/page_bg.wasm", &format!("accept-encoding: {accepted}\r\n")).await
    };
    let (head, body) = get("gzip;q=0").await;
    assert!(head.contains("application/wasm") && head.contains("immutable") && body == code(), "{head}");
    assert!(head.contains("nosniff") && head.contains("vary: accept-encoding"), "{head}");
    for (accepted, encoding, file) in [("gzip", "gzip", "gz"), ("gzip, deflate, br, zstd", "br", "br")] {
        let (head, body) = get(accepted).await;
        assert!(head.contains(&format!("content-encoding: {encoding}")), "{head}");
        assert!(head.contains("application/wasm") && body == file.as_bytes(), "{head}");
    }
    let (head, _) = server.get("/code-34cd/page_bg.wasm", "").await;
    assert!(head.starts_with("http/1.1 404") && !head.contains("immutable"), "it may yet arrive: {head}");
}

#[tokio::test]
async fn the_page_is_revalidated_and_follows_a_new_build() {
    let (server, folder, _database) = site().await;
    let (head, _) = server.get("/?from=mail", "").await;
    assert!(head.contains("no-cache") && head.contains("text/html; charset=utf-8"), "{head}");
    let tag = head.lines().find_map(|line| line.strip_prefix("etag: ")).unwrap();
    let revalidate = format!("if-none-match: {tag}\r\n");
    let (head, _) = server.get("/", &revalidate).await;
    assert!(head.starts_with("http/1.1 304") && head.contains("no-cache"), "{head}");
    let page = folder.path().join("site/index.html");
    fs::write(&page, "second").unwrap();
    fs::File::open(page).unwrap().set_modified(SystemTime::now() + Duration::from_secs(5)).unwrap();
    assert_eq!(server.get("/", &revalidate).await.1, b"second");
}

#[tokio::test]
async fn only_the_site_s_own_files_are_served() {
    let (server, folder, _database) = site().await;
    let absolute = format!("/{}/private", folder.path().display());
    for path in [
        "/../private",
        "/%2e%2e/private",
        "/code-12ab/../../private",
        "/.private",
        "/%2eprivate",
        "/code-12ab",
        "/code-12ab/",
        &absolute,
    ] {
        assert!(server.get(path, "").await.0.starts_with("http/1.1 404"), "{path}");
    }
    assert_eq!(server.get("/health", "").await.1, b"ok\n");
}

#[tokio::test]
#[ignore = "needs PostgreSQL, which scripts/test starts"]
async fn health_follows_the_database() {
    let database = Database::postgres().await;
    let server = Program::start(&database, &[]).await;
    let name = database.address.rsplit_once('/').unwrap().1;
    let other = Database::postgres().await;
    let becomes = async |status| while !server.get("/health", "").await.0.contains(status) {};
    other.execute(&format!("ALTER DATABASE {name} ALLOW_CONNECTIONS false")).await;
    other
        .execute(&format!("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '{name}'"))
        .await;
    tokio::time::timeout(PATIENCE, becomes("503 service")).await.unwrap();
    other.execute(&format!("ALTER DATABASE {name} ALLOW_CONNECTIONS true")).await;
    tokio::time::timeout(PATIENCE, becomes("200 ok")).await.unwrap();
}

#[tokio::test]
async fn a_start_that_fails_names_the_cause() {
    let (server, folder, database) = site().await;
    let not_a_database = folder.path().join("site/code-12ab/page_bg.wasm");
    for (database, flags, cause) in [
        (database.address.as_str(), &["--port", &server.port.to_string()][..], "cannot listen at 127.0.0.1"),
        (not_a_database.to_str().unwrap(), &[], "not a database"),
        ("mysql://127.0.0.1/", &[], "not mysql://"),
        (&database.address, &["--keep", "soon"], "--keep"),
    ] {
        let output = command(database, flags).output().await.unwrap();
        let log = String::from_utf8(output.stderr).unwrap();
        assert!(!output.status.success() && log.contains(cause), "{log}");
    }
}
