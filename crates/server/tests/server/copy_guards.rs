//! The cookie of a copy, and all that is refused.

use noughts_progress::Fact;
use noughts_progress::copy::{Answer, CopyRefusal, Cursor, MOST_BYTES, Request};

use crate::browser::{Browser, note, round, set_cookie};
use crate::database::{Database, on_both_stores};
use crate::peer::{play, seated};
use crate::program::Program;

on_both_stores! {
    a_full_copy_or_server_refuses_growth_and_changes_nothing,
    a_failure_of_the_database_changes_nothing,
    live_play_goes_on_while_the_copies_are_locked,
}

fn long(name: &str) -> Fact {
    note(name, 1, &"x".repeat(240_000))
}

fn first_request() -> String {
    Request::Exchange(Cursor::default(), vec![round(1, 1)]).text()
}

async fn a_full_copy_or_server_refuses_growth_and_changes_nothing(database: Database) {
    let server = Program::start(&database, &["--max-copy", "1", "--max-all-copies", "2"]).await;
    let mut browsers = [Browser::default(), Browser::default()];
    for browser in &mut browsers {
        for name in ["a", "b", "c", "d"] {
            browser.send(&server, &[long(name)]).await;
        }
    }
    let mut late = Browser::default();
    assert_eq!(
        browsers[0].offer(&server, &[round(1, 1), long("e")]).await,
        Answer::Refused(CopyRefusal::CopyFull)
    );
    assert_eq!(late.offer(&server, &[long("a")]).await, Answer::Refused(CopyRefusal::ServerFull));
    assert_eq!((&late.cookie, database.rows().await), (&None, [2, 8, 2, 0]));
    browsers[0].send(&server, &[note("a", 2, "")]).await;
    late.send(&server, &[long("a")]).await;
}

async fn a_failure_of_the_database_changes_nothing(database: Database) {
    let server = Program::start(&database, &[]).await;
    database.execute_on_copies("ALTER TABLE noughts_facts RENAME TO hidden").await;
    let mut browser = Browser::default();
    assert_eq!(browser.offer(&server, &[round(1, 1)]).await, Answer::Refused(CopyRefusal::Unavailable));
    database.execute_on_copies("ALTER TABLE hidden RENAME TO noughts_facts").await;
    assert_eq!((&browser.cookie, database.rows().await), (&None, [0; 4]));
    assert_eq!(browser.send(&server, &[round(1, 1)]).await.cursor.since, 1);
}

async fn live_play_goes_on_while_the_copies_are_locked(database: Database) {
    let server = Program::start(&database, &[]).await;
    let (mut browser, facts) = (Browser::default(), [round(1, 1)]);
    let _lock = database.lock_copies().await;
    let game = async { play(&mut seated([&server; 2], "classic").await, &[1, 4, 2, 5, 3]).await };
    let (answer, ()) = tokio::join!(browser.offer(&server, &facts), game);
    assert_eq!(answer, Answer::Refused(CopyRefusal::Unavailable));
}

#[tokio::test]
async fn the_cookie_is_guarded_and_is_renewed_only_by_a_navigation() {
    let (site, database) = (tempfile::tempdir().unwrap(), Database::sqlite());
    std::fs::write(site.path().join("index.html"), "page").unwrap();
    let server = Program::start(&database, &["--site", site.path().to_str().unwrap()]).await;
    let navigation = "accept: text/html,*/*\r\n";
    assert_eq!(set_cookie(&server.get("/", navigation).await.0), None);
    for (scheme, name, secure) in
        [("http", "noughts-copy", ""), ("https", "__Secure-noughts-copy", "; secure")]
    {
        let origin = format!("origin: {scheme}://localhost\r\n");
        let (head, _) = server.post("/copy", &origin, &first_request()).await;
        let given = set_cookie(&head).unwrap();
        let value = &given[name.len() + 1..][..32];
        let expected =
            format!("{}={value}; max-age=34560000; httponly; samesite=lax{secure}", name.to_lowercase());
        assert_eq!(given, expected);
        let cookie = format!("cookie: {name}={value}\r\n");
        let (head, _) = server.get("/?from=mail", &format!("{navigation}{cookie}")).await;
        assert!(set_cookie(&head) == Some(given) && head.contains("private, no-cache"), "{head}");
        assert_eq!(set_cookie(&server.get("/index.html", &cookie).await.0), None);
        assert_eq!(
            set_cookie(&server.post("/copy", &format!("{origin}{cookie}"), &first_request()).await.0),
            None
        );
    }
}

#[tokio::test]
async fn a_cookie_that_we_did_not_make_is_replaced() {
    let database = Database::sqlite();
    let server = Program::start(&database, &[]).await;
    for value in ["0".repeat(32), "nonsense".into(), String::new()] {
        let cookie = Some(format!("noughts-copy={value}"));
        let mut browser = Browser { cookie: cookie.clone(), ..Browser::default() };
        browser.send(&server, &[round(1, 1)]).await;
        assert_ne!(browser.cookie, cookie);
    }
}

#[tokio::test]
async fn another_site_s_page_is_refused() {
    let database = Database::sqlite();
    let server = Program::start(&database, &["--allow-origin", "https://example.org"]).await;
    let cookie = Browser::with(&server, &[round(1, 1)]).await.cookie.unwrap();
    for origin in
        ["", "origin: null\r\n", "origin: https://example.org\r\n", "origin: http://localhost:81\r\n"]
    {
        let (head, _) = server.post("/copy-erase", &format!("{origin}cookie: {cookie}\r\n"), "").await;
        assert!(head.starts_with("http/1.1 403") && set_cookie(&head).is_none(), "{head}");
    }
    assert!(server.get("/copy-erase", &format!("cookie: {cookie}\r\n")).await.0.starts_with("http/1.1 405"));
    assert_eq!(database.rows().await, [1, 1, 1, 0]);
}

#[tokio::test]
async fn a_damaged_or_oversized_request_is_refused_whole() {
    let database = Database::sqlite();
    let server = Program::start(&database, &[]).await;
    let (mut browser, good) = (Browser::default(), first_request());
    for (path, text, why) in [
        ("copy", String::new(), CopyRefusal::Unreadable),
        ("copy", format!("{good}\n{}x", round(2, 1)), CopyRefusal::Unreadable),
        ("copy", good.replace("\n3", "\n4"), CopyRefusal::Unreadable),
        ("copy-invite", "page=javascript://a/&player=0".into(), CopyRefusal::Unreadable),
        ("copy", format!("{good}\n{}", note("a", 1, &"x".repeat(MOST_BYTES))), CopyRefusal::TooLarge),
    ] {
        assert_eq!(browser.post(&server, path, &text).await, Answer::Refused(why), "{text:.100}");
    }
    let head = "POST /copy HTTP/1.1\r\nhost: localhost\r\norigin: http://localhost\r\nconnection: close\r\n";
    let chunks = format!("2710\r\n{}\r\n", "x".repeat(10_000)).repeat(26);
    let (_, body) = server.send(format!("{head}transfer-encoding: chunked\r\n\r\n{chunks}0\r\n\r\n")).await;
    assert_eq!(body, b"refused=too-large");
    assert_eq!((browser.cookie, database.rows().await), (None, [0; 4]));
}

#[tokio::test]
async fn a_class_gets_its_copies_at_once_and_an_address_only_so_many() {
    let database = Database::sqlite();
    let server = Program::start(&database, &["--proxy-header", "x-forwarded-for"]).await;
    let (facts, mut browsers) = ([round(1, 1)], Vec::new());
    for _ in 0..4 {
        browsers = futures_util::future::join_all((0..30).map(|_| Browser::with(&server, &facts))).await;
    }
    let mut late = Browser::default();
    assert_eq!(late.offer(&server, &facts).await, Answer::Refused(CopyRefusal::TooManyCopies));
    assert_eq!(database.rows().await, [120, 120, 120, 0]);
    browsers[0].send(&server, &[round(2, 1)]).await;
    late.headers = "x-forwarded-for: 192.0.2.1\r\n".into();
    late.send(&server, &facts).await;
}

#[tokio::test]
async fn a_copy_is_shared_by_a_hundred_devices_at_most() {
    let database = Database::sqlite();
    let server = Program::start(&database, &[]).await;
    let mut first = Browser::default();
    for _ in 1..100 {
        first.companion(&server).await;
    }
    let join = Request::Join(first.invite(&server).await);
    assert_eq!(Browser::default().ask(&server, join).await, Answer::Refused(CopyRefusal::CopyFull));
}

#[tokio::test]
async fn too_many_requests_or_bytes_are_refused() {
    for flags in [["--copy-requests-per-minute", "5"], ["--copy-traffic-per-hour", "1"]] {
        let database = Database::sqlite();
        let server = Program::start(&database, &flags).await;
        let mut browser = Browser::default();
        for name in ["a", "b", "c", "d", "e"] {
            browser.send(&server, &[long(name)]).await;
        }
        assert_eq!(browser.offer(&server, &[round(1, 1)]).await, Answer::Refused(CopyRefusal::TooFast));
        assert_eq!(database.rows().await, [1, 5, 1, 0]);
    }
}

#[tokio::test]
async fn with_copies_off_nothing_is_stored_but_what_was_can_be_erased() {
    let database = Database::sqlite();
    let mut earlier = Browser::with(&Program::start(&database, &[]).await, &[round(1, 1)]).await;
    let server = Program::start(&database, &["--copies", "off"]).await;
    let mut browser = Browser::default();
    for request in [
        Request::Exchange(Cursor::default(), vec![round(2, 1)]),
        Request::Invite { page: "http://localhost/".into(), player: 0 },
        Request::Join("0".repeat(32)),
    ] {
        assert_eq!(browser.ask(&server, request).await, Answer::Refused(CopyRefusal::Off));
    }
    let navigation = format!("accept: text/html\r\ncookie: {}\r\n", earlier.cookie.as_ref().unwrap());
    assert_eq!((browser.cookie, set_cookie(&server.get("/", &navigation).await.0)), (None, None));
    assert_eq!(earlier.ask(&server, Request::Erase).await, Answer::Done);
    assert_eq!(database.rows().await, [0, 0, 1, 0]);
}
