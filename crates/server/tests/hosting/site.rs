//! Which of the site's files are served, and the page as a chat app gets it.

use std::fs;
use std::io::read_to_string;

use flate2::read::GzDecoder;
use tempfile::TempDir;

use crate::program::{Program, command};

const PAGE: &str = r#"<meta property="og:image" content="./icons/preview.png" />"#;
const BUILT: [&str; 6] = [
    "index.html",
    "sw.js",
    "manifest.json",
    "icons/icon-192.png",
    "code-12ab/words-pt-BR.json",
    "code-12ab/streams.txt",
];

/// Its database lies in the site's folder.
async fn server() -> (Program, TempDir) {
    let site = tempfile::tempdir().unwrap();
    for name in BUILT.into_iter().chain(["index.html.br", "notes.json", "icons/old.sqlite", "private/a.js"]) {
        let path = site.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, PAGE).unwrap();
    }
    let folder = site.path().to_str().unwrap();
    (Program::spawn(&mut command(&format!("{folder}/rooms.sqlite"), &["--site", folder])).await, site)
}

#[tokio::test]
async fn only_the_build_s_files_are_served_even_with_the_database_among_them() {
    let (server, site) = server().await;
    for name in BUILT {
        assert_eq!(server.get(&format!("/{name}"), "").await.1, PAGE.as_bytes(), "{name}");
    }
    let database = ["rooms.sqlite", "rooms.sqlite-wal", "rooms.sqlite.copies"];
    for name in database.into_iter().chain(["notes.json", "icons/old.sqlite", "private/a.js"]) {
        assert!(site.path().join(name).is_file(), "{name}");
        assert!(server.get(&format!("/{name}"), "").await.0.starts_with("http/1.1 404"), "{name}");
    }
}

#[tokio::test]
async fn a_link_s_preview_gets_the_picture_s_whole_address() {
    let (server, _site) = server().await;
    for (headers, site) in [
        ("host: example.org:8080", "http://example.org:8080"),
        ("host: example.org:443\r\nrange: bytes=0-9", "https://example.org"),
        (
            "host: example.org\r\nx-forwarded-proto: https\r\nx-forwarded-prefix: /noughts/",
            "https://example.org/noughts",
        ),
        ("host: example.org\"><script>", "."),
        ("host: example.org\r\nx-forwarded-prefix: /\"><script>", "."),
    ] {
        let (_, page) =
            server.send(format!("GET /?from=chat HTTP/1.1\r\nconnection: close\r\n{headers}\r\n\r\n")).await;
        assert_eq!(String::from_utf8(page).unwrap(), PAGE.replace("./", &format!("{site}/")));
    }
    let (_, packed) = server.get("/", "accept-encoding: gzip, br\r\n").await;
    assert_eq!(read_to_string(GzDecoder::new(&packed[..])).unwrap(), PAGE.replace("./", "http://localhost/"));
}

#[tokio::test]
async fn a_browser_gets_the_page_as_the_build_compressed_it() {
    let (server, _site) = server().await;
    let (head, page) = server.get("/", "accept-encoding: gzip, br\r\nsec-fetch-dest: document\r\n").await;
    assert!(head.contains("content-encoding: br") && page == PAGE.as_bytes(), "{head}");
}
