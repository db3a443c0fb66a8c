//! Servers killed under load.

use std::time::Duration;

use anyhow::{Context, ensure};
use noughts_game::rules::{OptionKind, Options};
use tokio::time::{Instant, sleep};

use crate::crowd;
use crate::load::Load;
use crate::pair::Setup;
use crate::process::{Kind, Process, fresh_database, scratch_database};

const GAME: &str = "four-in-a-row";
const KILLS: u32 = 100;

pub async fn with_sqlite() -> anyhow::Result<()> {
    let (folder, database) = scratch_database()?;
    let mut server = Process::start(&database).await?;
    let load = Load::start(Setup::of(GAME), &[server.port]).await?;
    for _ in 0..KILLS {
        load.random_moment().await?;
        server.kill()?;
        server.restart()?;
    }
    let report = load.finish().await?;
    println!("{KILLS} kills: {report}");
    ensure!(report.broken == 0, "moves were lost or doubled");

    // The ledger must be able to fail: this really loses the latest commits.
    let load = Load::start(Setup::of(GAME), &[server.port]).await?;
    load.random_moment().await?;
    server.kill()?;
    let files = ["rooms.sqlite", "rooms.sqlite-wal"].map(|name| folder.path().join(name));
    let copies = [std::fs::read(&files[0])?, std::fs::read(&files[1])?];
    server.restart()?;
    load.random_moment().await?;
    server.kill()?;
    files.iter().zip(copies).try_for_each(|(file, copy)| std::fs::write(file, copy))?;
    server.restart()?;
    let report = load.finish().await?;
    println!("control, with the database put back to an older copy: {report}");
    ensure!(report.broken > 0, "the ledger missed a real loss");
    Ok(())
}

pub async fn with_postgres() -> anyhow::Result<()> {
    let (_, database) = fresh_database(Kind::Postgres).await?;
    let mut servers = [Process::start(&database).await?, Process::start(&database).await?];
    let ports = [servers[0].port, servers[1].port];
    let outcome = crowd::measure(&servers[0], &ports, 1_000, Duration::from_secs(15)).await?;
    println!("1000 games, opponents on different servers (processor time is one server's): {outcome}");
    let load = Load::start(Setup::of(GAME), &ports).await?;
    for kill in 1..=KILLS {
        load.random_moment().await?;
        let server = &mut servers[kill as usize % 2];
        server.kill()?;
        if kill < KILLS {
            server.restart()?;
        }
    }
    let report = load.finish().await?;
    println!("{KILLS} kills of each server in turn, the last for good: {report}");
    ensure!(report.broken == 0, "moves were lost or doubled");
    Ok(())
}

/// The server stays down for a while each time, and no clock may pay for that.
pub async fn in_timed_rounds(kind: Kind) -> anyhow::Result<()> {
    let (_folder, database) = fresh_database(kind).await?;
    let mut server = Process::start(&database).await?;
    let one_minute = OptionKind::Time.choice_named("1").context("no such time")?;
    let setup = Setup { options: Options::default().with(OptionKind::Time, one_minute), ..Setup::of(GAME) };
    let load = Load::start(setup, &[server.port]).await?;
    for _ in 0..KILLS {
        load.random_moment().await?;
        server.kill()?;
        let killed_at = Instant::now();
        sleep(Duration::from_millis(100)).await;
        load.ledger().outages.push([killed_at, Instant::now()]);
        server.restart()?;
    }
    let report = load.finish().await?;
    let (cut, overcharged) = (report.cut_turns, report.overcharged_turns);
    println!("{KILLS} kills: {report}; {cut} turns were cut into, and {overcharged} paid for it");
    ensure!(report.broken == 0 && overcharged == 0, "moves or time were lost");
    Ok(())
}
