//! Keeping, restoring, sharing and erasing a copy.

use futures_util::future::join_all;
use noughts_progress::Fact;
use noughts_progress::copy::{Answer, Changes, CopyRefusal, Request};

use crate::browser::{Browser, note, round};
use crate::database::{Database, on_both_stores};
use crate::peer::PATIENCE;
use crate::program::Program;

on_both_stores! {
    a_visit_that_earns_nothing_stores_nothing,
    a_cookie_brings_everything_back_after_a_kill,
    facts_merge_in_any_order_and_only_news_comes_back,
    a_large_copy_comes_in_few_answers_and_a_round_costs_no_more,
    devices_end_equal_though_requests_are_lost_and_repeated,
    an_invitation_is_good_once_and_for_ten_minutes,
    erasing_tells_each_other_device_once,
    forgetting_leaves_the_copy_to_the_others,
    a_restored_backup_makes_devices_send_everything_again,
    a_damaged_row_spoils_no_other,
    a_copy_goes_400_days_after_its_last_use,
    a_dump_holds_no_name_key_or_secret,
}

const DAY: i64 = 24 * 3_600_000;
const BAD_LINK: Answer = Answer::Refused(CopyRefusal::BadLink);
const ERASED: Answer = Answer::Refused(CopyRefusal::Erased);

async fn total(database: &Database) -> i64 {
    database.number("SELECT bytes FROM noughts_copy_total").await
}

async fn a_visit_that_earns_nothing_stores_nothing(database: Database) {
    let server = Program::start(&database, &[]).await;
    let mut browser = Browser::default();
    assert_eq!(browser.send(&server, &[]).await, Changes::default());
    for request in [Request::Erase, Request::Forget] {
        assert_eq!(browser.ask(&server, request).await, Answer::Done);
    }
    assert_eq!((browser.cookie, database.rows().await), (None, [0; 4]));
}

async fn a_cookie_brings_everything_back_after_a_kill(database: Database) {
    let server = Program::start(&database, &[]).await;
    let browser = Browser::with(&server, &[round(1, 1), note("star", 1, "")]).await;
    Browser::with(&server, &[round(1, 9), round(2, 1)]).await;
    server.kill().await;
    let mut again = browser.emptied();
    again.catch_up(&Program::start(&database, &[]).await).await;
    assert_eq!((again.facts.len(), again.cursor), (2, browser.cursor));
    assert_eq!(again.facts, browser.facts);
}

async fn facts_merge_in_any_order_and_only_news_comes_back(database: Database) {
    let server = Program::start(&database, &[]).await;
    let mut phone = Browser::with(&server, &[round(1, 3), round(1, 2)]).await;
    let mut laptop = phone.companion(&server).await;
    let changes = laptop.send(&server, &[round(1, 1), round(2, 1)]).await;
    assert_eq!((changes.lines, changes.devices), (vec![round(1, 3).to_string()], 2));
    let cursor = laptop.cursor;
    let repeated = laptop.send(&server, &[round(1, 1), round(2, 1)]).await;
    assert_eq!((repeated.cursor, repeated.lines.len()), (cursor, 0));
    let Fact::Round(mut deleted) = round(1, 1) else { panic!() };
    deleted.delete();
    phone.send(&server, &[Fact::Round(deleted)]).await;
    let lines = laptop.send(&server, &[round(1, 4)]).await.lines;
    assert!(
        matches!(&lines[..], [line] if line.contains("ended 4") && !line.contains("Annabel")),
        "{lines:?}"
    );
}

async fn a_large_copy_comes_in_few_answers_and_a_round_costs_no_more(database: Database) {
    let server = Program::start(&database, &[]).await;
    let rounds: Vec<Fact> = (0..6_000).map(|number| round(number, 1)).collect();
    let mut browser = Browser::with(&server, &rounds[..2_000]).await;
    let mut restored = browser.emptied();
    assert_eq!((restored.catch_up(&server).await, restored.facts.len()), (1, 2_000));
    assert!(restored.bytes_received < 50_000, "{}", restored.bytes_received);
    for batch in rounds[2_000..].chunks(2_000) {
        browser.send(&server, batch).await;
    }
    browser.send(&server, &[round(6_000, 1)]).await;
    assert!(browser.bytes_received < 50, "{}", browser.bytes_received);
    let mut restored = browser.emptied();
    assert_eq!(restored.catch_up(&server).await, 2);
    assert!(restored.facts == browser.facts);

    let mut browser = Browser::default();
    for number in 0..7 {
        browser.send(&server, &[note(&format!("long{number}"), 1, &"x".repeat(200_000))]).await;
    }
    let mut restored = browser.emptied();
    assert_eq!(restored.catch_up(&server).await, 2);
    assert!(restored.facts == browser.facts);
}

/// Four devices write to the same few rounds at once. With PostgreSQL, each request goes to either of two servers.
async fn devices_end_equal_though_requests_are_lost_and_repeated(database: Database) {
    let mut servers = vec![Program::start(&database, &[]).await];
    if !database.is_sqlite() {
        servers.push(Program::start(&database, &[]).await);
    }
    let mut browsers = vec![Browser::default()];
    for _ in 0..3 {
        let companion = browsers[0].companion(&servers[0]).await;
        browsers.push(companion);
    }
    let play = async |(seed, browser): (u64, &mut Browser)| {
        let (mut rng, mut made) = (fastrand::Rng::with_seed(seed), Vec::new());
        for _ in 0..30 {
            let facts = [(); 3].map(|()| round(rng.u32(..25), rng.u32(1..1000)));
            while rng.u8(..3) == 0 {
                browser.offer(&servers[rng.usize(..servers.len())], &facts).await;
            }
            browser.send(&servers[rng.usize(..servers.len())], &facts).await;
            made.extend(facts);
        }
        made
    };
    let mut expected = Browser::default();
    expected.keep(join_all((0..).zip(&mut browsers).map(play)).await.concat());
    browsers.push(browsers[0].emptied());
    for browser in &mut browsers {
        browser.catch_up(&servers[0]).await;
        assert_eq!(browser.facts, expected.facts);
    }
    let counted = "SELECT 1000 + CAST(sum(100 + length(sealed)) AS BIGINT) FROM noughts_facts";
    assert_eq!(total(&database).await, database.number(counted).await);
}

async fn an_invitation_is_good_once_and_for_ten_minutes(database: Database) {
    let server = Program::start(&database, &[]).await;
    let mut phone = Browser::with(&server, &[round(1, 1)]).await;
    let mut laptop = Browser::with(&server, &[round(2, 1)]).await;
    let join = Request::Join(phone.invite(&server).await);
    assert_eq!(phone.ask(&server, join.clone()).await, Answer::Done, "its own link is not used up");
    database.execute_on_copies("UPDATE noughts_invitations SET expires_at = expires_at - 540000").await;
    // The first answer is lost.
    assert_eq!(laptop.clone().ask(&server, join.clone()).await, Answer::Done);
    assert_eq!(laptop.ask(&server, join.clone()).await, Answer::Done);
    assert_eq!(database.rows().await, [1, 1, 2, 1], "the copy that the laptop left has gone");
    assert_eq!(laptop.send(&server, &[round(2, 1)]).await.lines, [round(1, 1).to_string()]);
    assert_eq!(phone.send(&server, &[]).await.lines, [round(2, 1).to_string()]);

    let late = Request::Join(phone.invite(&server).await);
    let mut stranger = Browser::default();
    for request in [join, Request::Join("0".repeat(32)), Request::Join("short".into())] {
        assert_eq!(stranger.ask(&server, request).await, BAD_LINK);
    }
    database.execute_on_copies("UPDATE noughts_invitations SET expires_at = expires_at - 600000").await;
    assert_eq!((stranger.ask(&server, late).await, stranger.cookie), (BAD_LINK, None));
}

async fn erasing_tells_each_other_device_once(database: Database) {
    let server = Program::start(&database, &[]).await;
    let mut phone = Browser::with(&server, &[round(1, 1)]).await;
    let (mut laptop, mut old_tab) = (phone.companion(&server).await, phone.clone());
    let unused = Request::Join(laptop.invite(&server).await);
    assert_eq!((phone.ask(&server, Request::Erase).await, phone.cookie), (Answer::Done, None));
    assert_eq!(old_tab.offer(&server, &[round(2, 1)]).await, ERASED, "a late request makes no new copy");
    assert_eq!(Browser::default().ask(&server, unused).await, BAD_LINK);
    // The first answer is lost.
    assert_eq!(laptop.clone().offer(&server, &[]).await, ERASED);
    assert_eq!(laptop.offer(&server, &[round(2, 1)]).await, ERASED);
    assert_eq!((database.rows().await, total(&database).await), ([0, 0, 2, 0], 0));
    assert_eq!(database.number("SELECT count(*) FROM noughts_devices WHERE length(sealed_key) > 0").await, 0);
    assert_eq!(laptop.send(&server, &[]).await, Changes::default());
}

async fn forgetting_leaves_the_copy_to_the_others(database: Database) {
    let server = Program::start(&database, &[]).await;
    let mut tablet = Browser::with(&server, &[round(1, 1)]).await;
    let (mut phone, mut old_cookie) = (tablet.companion(&server).await, tablet.emptied());
    let on_its_screen = Request::Join(tablet.invite(&server).await);
    assert_eq!((tablet.ask(&server, Request::Forget).await, tablet.cookie), (Answer::Done, None));
    assert_eq!(Browser::default().ask(&server, on_its_screen).await, BAD_LINK);
    assert_eq!(old_cookie.clone().ask(&server, Request::Erase).await, Answer::Done);
    assert_eq!(old_cookie.offer(&server, &[]).await, ERASED);
    let changes = phone.send(&server, &[]).await;
    assert_eq!((changes.lines, changes.devices), (vec![round(1, 1).to_string()], 1));
    phone.ask(&server, Request::Forget).await;
    assert_eq!((database.rows().await, total(&database).await), ([0, 0, 2, 0], 0));
}

async fn a_restored_backup_makes_devices_send_everything_again(database: Database) {
    let server = Program::start(&database, &[]).await;
    let mut phone = Browser::with(&server, &[round(1, 1)]).await;
    let mut laptop = phone.companion(&server).await;
    let for_each_table = async |sql: &str| {
        for table in ["copies", "facts", "devices", "copy_total"] {
            database.execute_on_copies(&sql.replace("NAME", table)).await;
        }
    };
    for_each_table("CREATE TABLE backup_NAME AS SELECT * FROM noughts_NAME").await;
    phone.send(&server, &[round(2, 1)]).await;
    for_each_table("DELETE FROM noughts_NAME; INSERT INTO noughts_NAME SELECT * FROM backup_NAME").await;
    // The laptop takes the copy past the phone's revision before the phone comes back.
    laptop.send(&server, &[round(3, 1), round(4, 1)]).await;
    let old_number = phone.cursor.copy;
    let changes = phone.send(&server, &[]).await;
    assert!(changes.cursor.copy != old_number && changes.lines.len() == 3, "{changes:?}");
    assert_eq!(laptop.send(&server, &[]).await.cursor, changes.cursor);
}

async fn a_damaged_row_spoils_no_other(database: Database) {
    let server = Program::start(&database, &[]).await;
    let mut browser = Browser::with(&server, &[round(1, 1), round(2, 1)]).await;
    let move_a_row = "UPDATE noughts_facts SET sealed = (SELECT sealed FROM noughts_facts WHERE revision = 2) WHERE revision = 1";
    database.execute_on_copies(move_a_row).await;
    assert_eq!(browser.emptied().send(&server, &[]).await.lines, [round(2, 1).to_string()]);
    browser.send(&server, &[round(1, 1)]).await;
    assert_eq!(browser.emptied().send(&server, &[]).await.lines.len(), 2);
}

async fn a_copy_goes_400_days_after_its_last_use(database: Database) {
    let server = Program::start(&database, &["--sweep-every", "50ms"]).await;
    let mut visiting = Browser::with(&server, &[round(1, 1)]).await;
    visiting.companion(&server).await;
    let mut absent = Browser::with(&server, &[round(2, 1), round(3, 1)]).await;
    let pass = async |days: i64| {
        let time = days * DAY;
        let sql = format!(
            "UPDATE noughts_devices SET used_at = used_at - {time};
             UPDATE noughts_invitations SET expires_at = expires_at - {time}"
        );
        database.execute_on_copies(&sql).await;
    };
    let until = async |rows| {
        let wait = async { while database.rows().await != rows {} };
        tokio::time::timeout(PATIENCE, wait).await.unwrap();
    };
    pass(399).await;
    until([2, 3, 3, 0]).await;
    visiting.send(&server, &[]).await;
    pass(1).await;
    until([1, 1, 1, 0]).await;
    assert_eq!(absent.send(&server, &[]).await, Changes::default());
    assert_eq!(visiting.emptied().send(&server, &[]).await.lines.len(), 1);
}

async fn a_dump_holds_no_name_key_or_secret(database: Database) {
    let server = Program::start(&database, &["--log", "debug"]).await;
    let seat = crate::peer::secret(5);
    let mut phone = Browser::with(&server, &[round(0x12345678, 1), note("seat.KD7M2Q", 1, &seat)]).await;
    let token = phone.invite(&server).await;
    let cookie = phone.cookie.unwrap().split_once('=').unwrap().1.to_owned();
    let control =
        "CREATE TABLE control (a BYTEA, b TEXT); INSERT INTO control VALUES ('in the clear', 'legible')";
    database.execute_on_copies(control).await;
    let dump = [database.dump(), server.stop().await.1.into_bytes()].concat();
    // `pg_dump` writes bytes in hexadecimal.
    let holds = |bytes: &[u8]| {
        let hexadecimal: String = bytes.iter().map(|byte| format!("{byte:02x}")).collect();
        [bytes, hexadecimal.as_bytes()].iter().any(|form| dump.windows(form.len()).any(|part| part == *form))
    };
    assert!(holds(b"in the clear") && holds(b"legible"), "the search must be able to find something");
    let round_key = round(0x12345678, 1).key().to_string();
    let round_id = round_key.split(' ').nth(2).unwrap();
    for text in ["Annabel", "1-4-2-5-3", "classic", "KD7M2Q", round_id, &seat, &token, &cookie] {
        assert!(!holds(text.as_bytes()), "{text}");
    }
    for secret in [token, cookie] {
        assert!(!holds(&u128::from_str_radix(&secret, 16).unwrap().to_be_bytes()));
    }
}
