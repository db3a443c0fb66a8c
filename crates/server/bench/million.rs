//! A server with a million stored rooms: a sweep of a fifth of them, and the menu's request.

use std::time::Duration;

use anyhow::{Context, ensure};
use noughts_game::live::Code;
use noughts_game::live::friends::{Inquiry, SeatInquiry, Standing};
use noughts_game::referee::{Millis, Player};
use noughts_server::store::Store;
use tokio::time::{Instant, sleep, sleep_until};

use crate::crowd::{Crowd, PACE, percentiles};
use crate::pair::Setup;
use crate::phone::inquire;
use crate::process::{Kind, Process, execute, finds_a_row, fresh_database};
use crate::stored::{Model, secret};

const ROOMS: usize = 1_000_000;
/// Each room with a number that this divides also has its two past rounds stored, and expires in the sweep.
const FIFTH: usize = 5;
/// What those rooms' times of expiry lie below, until the sweep is about to begin.
const MARKED: Millis = 1_000;
const LONGEST_SWEEP: Duration = Duration::from_secs(600);
const FLAGS: [&str; 2] = ["--max-rooms", "2000000"];

/// Gives the rooms' codes.
async fn fill(database: &str, expires: bool) -> anyhow::Result<Vec<Code>> {
    let (store, _) = Store::open(database).await?;
    let mut model = Model::joined("four-in-a-row", store.look_up(&[]).await?.1.now)?;
    for _ in 0..2 {
        model.play(20)?;
        model.next_round()?;
    }
    model.play(12)?;
    let stencil = model.stencil();
    // Spread over all codes, and in the index's order, which is much the quickest to write.
    let mut codes: Vec<Code> = (0..ROOMS as u64).map(|number| Code::from_bits(number * 31)).collect();
    codes.sort();
    for batch in codes.chunks(5_000) {
        let write = |(number, &code): (usize, &Code)| {
            let mut write = stencil.write(code, number % FIFTH == 0);
            if expires && number % FIFTH == 0 {
                write.row.expires_at = fastrand::u64(..MARKED);
            }
            write
        };
        store.save(batch.iter().enumerate().map(write).collect()).await?;
    }
    Ok(codes)
}

/// So that the run does not pay for the writing that came before it.
async fn settle(kind: Kind, database: &str) -> anyhow::Result<()> {
    if let Kind::Postgres = kind {
        execute(database, "VACUUM ANALYZE").await?;
        execute(database, "CHECKPOINT").await?;
    }
    Ok(())
}

pub async fn sweep(kind: Kind) -> anyhow::Result<()> {
    let (_folder, database) = fresh_database(kind).await?;
    fill(&database, true).await?;
    // Time enough to start the server and seat the games.
    let wait = Duration::from_secs(50);
    let (begins_at, time) = (Instant::now() + wait, (std::time::UNIX_EPOCH.elapsed()? + wait).as_millis());
    let mark = format!(
        "UPDATE noughts_rooms SET expires_at = expires_at + {time} WHERE stage = 3 AND expires_at < {MARKED}"
    );
    execute(&database, &mark).await?;
    settle(kind, &database).await?;
    let started_at = Instant::now();
    // The default would leave the sweep until the run was over.
    let mut server = Process::with_flags(&database, &[&FLAGS[..], &["--sweep-every", "5s"]].concat()).await?;
    println!("ready in {:.2?}", started_at.elapsed());
    let crowd =
        Crowd::seat(5_000, Setup { warm_up: 8, ..Setup::of("four-in-a-row") }, &[server.port]).await?;
    ensure!(Instant::now() < begins_at - PACE, "the rooms expired before the games were seated");
    sleep_until(begins_at - PACE).await;
    let unswept = format!(
        "SELECT code FROM noughts_rooms WHERE stage = 3 AND expires_at < {time} + {MARKED} ORDER BY expires_at LIMIT 1"
    );
    let until_swept = async || {
        while finds_a_row(&database, &unswept).await? {
            ensure!(begins_at.elapsed() < LONGEST_SWEEP, "the sweep did not end");
            sleep(Duration::from_secs(2)).await;
        }
        // For what the server does as a sweep ends: it counts the rooms, and empties SQLite's log.
        sleep(Duration::from_secs(2)).await;
        Ok(())
    };
    let outcome = crowd.measure_during(&server, until_swept).await?;
    server.kill()?;
    let swept = ROOMS as u64 + 5_000 - Store::open(&database).await?.0.count_rooms().await?;
    println!("5000 games for {:.0?}, while {swept} of {ROOMS} rooms were swept: {outcome}", outcome.length);
    Ok(())
}

/// Each request names 50 rooms at random, and has missed the last round of about ten.
pub async fn menu(kind: Kind) -> anyhow::Result<()> {
    let (_folder, database) = fresh_database(kind).await?;
    let codes = fill(&database, false).await?;
    settle(kind, &database).await?;
    let server = Process::with_flags(&database, &FLAGS).await?;
    let crowd = Crowd::seat(1_000, Setup::of("four-in-a-row"), &[server.port]).await?;
    let ask = async {
        let mut times = Vec::new();
        for _ in 0..1_000 {
            let seat = |number: usize| {
                let after = if number.is_multiple_of(FIFTH) { 1 } else { 2 };
                SeatInquiry { code: codes[number], secret: secret(Player::One), after, unsent: None }
            };
            let span = ROOMS / 50;
            let seats: Vec<_> = (0..50).map(|part| seat(part * span + fastrand::usize(..span))).collect();
            let missed = seats.iter().filter(|seat| seat.after == 1).count();
            let (report, took) = inquire(server.port, &Inquiry { seats, push: None }).await?;
            let rounds = |(_, standing): &(Code, Standing)| match standing {
                Standing::Open { rounds, .. } => Some(rounds.len()),
                Standing::Gone(_) => None,
            };
            let sent: usize = report.rooms.iter().map(rounds).sum::<Option<_>>().context("a room is gone")?;
            ensure!((report.rooms.len(), sent) == (50, missed), "the report is not whole");
            times.push(took);
            sleep(Duration::from_millis(8)).await;
        }
        Ok(times)
    };
    let (mut times, outcome) = tokio::try_join!(ask, crowd.measure(&server, Duration::from_secs(9)))?;
    times.sort();
    let [median, p99, worst] = percentiles(&times);
    println!(
        "50 friends among {ROOMS} rooms: median {median:.1?}, p99 {p99:.1?}, worst {worst:.1?} (1000 requests)"
    );
    println!("1000 games beside them: {outcome}");
    Ok(())
}
